// A controller or a webhook may write to a field that the resource declares. Each provider then has
// an argument that lets it.
import { advice } from '../../../messages/advice.js'
import { formatPath, scalarsOf, valueAt, type Path } from '../../../support/json.js'
import { quote } from '../../../terraform/address.js'
import type { Rewritten } from '../../observation.js'
import type { Subject } from '../../target.js'
import type { Declaration } from './declaration.js'

/** `computed_fields` has these until it is set. */
const COMPUTED_BY_DEFAULT = ['metadata.annotations', 'metadata.labels']
const INCONSISTENT =
  /\.object((?:\.[\w-]+|\[(?:\d+|"(?:[^"\\]|\\.)*")\])+): (?:was |new element|element |inconsistent|wrong)/g

/** The fields that Terraform's error says came back with other values. */
export function rewrittenByError({ message, values }: Subject, { style }: Declaration) {
  if (style !== 'manifest' || !message.startsWith('Provider produced inconsistent result')) {
    return undefined
  }
  const found = message.replace(/\s+/g, ' ').matchAll(INCONSISTENT)
  // Terraform's order is chance.
  const fields = [...found].map(([, field = '']) => field.slice(1)).sort()
  return rewritten(style, fields, values)
}

/** Those among the declared fields that differ, and that the resource does not let differ. */
export function rewrittenAmong(paths: readonly Path[], { style }: Declaration, values: unknown) {
  if (style !== 'manifest' && style !== 'kubectl') return undefined
  const spell = (path: Path) => (style === 'kubectl' ? path.join('.') : formatPath(path))
  const free = freeFields(style, values)
  const isFree = (path: Path) => path.some((_, end) => free.includes(spell(path.slice(0, end + 1))))
  return rewritten(style, paths.filter((path) => !isFree(path)).map(spell), values)
}

function argumentOf(style: Declaration['style']): string {
  return style === 'kubectl' ? 'ignore_fields' : 'computed_fields'
}

function freeFields(style: Declaration['style'], values: unknown): string[] {
  const given = scalarsOf(valueAt(values, argumentOf(style)))
  return given.length > 0 || style === 'kubectl' ? given : COMPUTED_BY_DEFAULT
}

function rewritten(
  style: Declaration['style'],
  fields: string[],
  values: unknown,
): Rewritten | undefined {
  if (fields.length === 0) return undefined
  const all = [...new Set([...freeFields(style, values), ...fields])]
  const argument = `${argumentOf(style)} = [${all.map(quote).join(', ')}]`
  return { fields: [...new Set(fields)], advice: advice('allow-rewritten-fields', argument) }
}
