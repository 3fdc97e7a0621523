// A controller or a webhook may write to a field that the resource declares. Each provider then has
// an argument that lets it, and a server-side apply says whose field it is.
import { union, uniq } from 'es-toolkit/array'
import { advice } from '../../../messages/advice.js'
import { formatPath, scalarsOf, valueAt, type Path } from '../../../support/json.js'
import { quote } from '../../../terraform/address.js'
import type { Rewritten } from '../../observation.js'
import type { Subject } from '../../target.js'
import type { Declaration } from './declaration.js'

/** The argument that lists the fields which may differ, and what it has until it is set. */
const ALLOWANCES = {
  manifest: { argument: 'computed_fields', usual: ['metadata.annotations', 'metadata.labels'] },
  kubectl: { argument: 'ignore_fields', usual: [] },
}
type Style = keyof typeof ALLOWANCES

const INCONSISTENT =
  /\.object((?:\.[\w-]+|\[(?:\d+|"(?:[^"\\]|\\.)*")\])+): (?:was |new element|element |inconsistent|wrong)/g

/** The fields that Terraform's error says came back with other values. */
export function rewrittenByError({ message, values }: Subject, { style }: Declaration) {
  const isInconsistent = message.startsWith('Provider produced inconsistent result')
  if (style !== 'manifest' || !isInconsistent) return undefined
  const found = distinctCaptures(message.replace(/\s+/g, ' '), INCONSISTENT)
  // Terraform reports them in no fixed order.
  return rewritten(style, found.map((field) => field.slice(1)).sort(), values)
}

/** Those among the declared fields that differ, and that the resource does not let differ. */
export function rewrittenAmong(paths: readonly Path[], { style }: Declaration, values: unknown) {
  if (style !== 'manifest' && style !== 'kubectl') return undefined
  const spell = (path: Path) => (style === 'kubectl' ? path.join('.') : formatPath(path))
  const free = freeFields(style, values)
  const isFree = (path: Path) => path.some((_, end) => free.includes(spell(path.slice(0, end + 1))))
  return rewritten(style, paths.filter((path) => !isFree(path)).map(spell), values)
}

function freeFields(style: Style, values: unknown): string[] {
  const given = scalarsOf(valueAt(values, ALLOWANCES[style].argument))
  return given.length > 0 ? given : ALLOWANCES[style].usual
}

function rewritten(style: Style, fields: string[], values: unknown): Rewritten | undefined {
  if (fields.length === 0) return undefined
  const all = union(freeFields(style, values), fields)
  const argument = `${ALLOWANCES[style].argument} = [${all.map(quote).join(', ')}]`
  return { fields: uniq(fields), advice: advice('allow-rewritten-fields', argument) }
}

/** The managers that a server-side apply conflict names. */
export function managersInConflict(message: string): string[] {
  return distinctCaptures(message, /conflicts? with \\?"([^"\\]+)\\?"/g)
}

/** The fields that a server-side apply conflict names: after the manager, or listed below it. */
export function fieldsInConflict(message: string): string[] {
  return distinctCaptures(message, /(?:^- |: )(\.[^\s["\\]+(?:\[[^\]]*\][^\s["\\]*)*)/gm)
}

function distinctCaptures(text: string, pattern: RegExp): string[] {
  return uniq([...text.matchAll(pattern)].map(([, captured = '']) => captured))
}
