import { existsSync } from 'node:fs'
import path from 'node:path'
import { readText } from '../../support/encoding.js'
import { listsByKey } from '../../support/groups.js'
import { childrenOf } from '../../support/json.js'
import { quote } from '../address.js'
import { assignmentOf } from '../arguments/arguments.js'
import { automaticVariableFiles } from '../arguments/read-once.js'
import { spell } from './json-syntax.js'
import { tolerant, type Module } from './module.js'
import type { Hcl } from './parser.js'

/** The sources of a root variable's value, from lowest precedence to highest. */
export const VARIABLE_SOURCES = [
  'default',
  'environment',
  'automatic-file',
  'file',
  'flag',
] as const

/** The file by which a run hands a reviewed plan's values to later plans. */
export const REVIEWED_VARIABLES = 'reviewed.tfvars.json'

export interface Assignment {
  source: (typeof VARIABLE_SOURCES)[number]
  /** As `-var-file` names it, but relative to the root module. */
  file?: string
  expression: string
}

/**
 * The assignments to each root variable, in Terraform's order of precedence: the last one wins.
 * `args` are `-var=` and `-var-file=` arguments.
 */
export function givenVariables(
  hcl: Hcl,
  root: Module,
  { directory, env, args }: { directory: string; env: NodeJS.ProcessEnv; args: string[] },
): Map<string, Assignment[]> {
  type Entry = [string, Assignment]
  const fromText = (source: Assignment['source'], name: string, text: string): Entry => {
    const type = root.block('variable', name)?.attributes.get('type')
    const isExpression = type !== undefined && !/^"?(string|number|bool)"?$/.test(type)
    const expression = isExpression && hcl.parse(`x = ${text}\n`).attributes.get('x')
    return [name, { source, expression: expression || quote(text) }]
  }
  const fromFile = (name: string) => [...(assignmentsIn(hcl, directory, name) ?? [])]
  const exported = Object.entries(env).filter(([name]) => name.startsWith('TF_VAR_'))
  return listsByKey([
    ...exported.map(([name, text = '']) =>
      fromText('environment', name.slice('TF_VAR_'.length), text),
    ),
    ...automaticVariableFiles(directory)
      .flatMap(fromFile)
      .map(([name, { expression }]): Entry => [name, { source: 'automatic-file', expression }]),
    ...args.flatMap((arg) => {
      const [name, text = ''] = assignmentOf(arg)
      return name === undefined ? fromFile(fileOf(arg)) : [fromText('flag', name, text)]
    }),
  ])
}

export function fileOf(arg: string): string {
  return arg.replace(/^-var-file=/, '')
}

/** Undefined if there is no such file. */
export function assignmentsIn(hcl: Hcl, directory: string, name: string) {
  const absolute = path.resolve(directory, name)
  if (!existsSync(absolute)) return undefined
  const text = readText(absolute)
  const expressions = name.endsWith('.json')
    ? childrenOf(tolerant(text)).map(([key, value]) => [String(key), spell(value)] as const)
    : [...hcl.parse(text).attributes]
  const file = path.relative(directory, absolute)
  return new Map<string, Assignment>(
    expressions.map(([key, expression]) => [key, { source: 'file', file, expression }]),
  )
}
