import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { childrenOf } from '../../support/json.js'
import { quote } from '../address.js'
import { assignmentOf } from '../cli/arguments.js'
import { automaticVariableFiles } from '../cli/read-once.js'
import { spell } from './json-syntax.js'
import { tolerant, type Module } from './module.js'
import type { Hcl } from './parser.js'

/**
 * The expressions that root variables are given, by name, in Terraform's order of precedence: the
 * last one counts. `args` are `-var=` and `-var-file=` arguments.
 */
export function givenVariables(
  hcl: Hcl,
  root: Module,
  { directory, env, args }: { directory: string; env: NodeJS.ProcessEnv; args: string[] },
): Map<string, string[]> {
  const fromText = (name: string, text: string): [string, string] => {
    const type = root.block('variable', name)?.attributes.get('type')
    const isExpression = type !== undefined && !/^"?(string|number|bool)"?$/.test(type)
    const expression = isExpression && hcl.parse(`x = ${text}\n`).attributes.get('x')
    return [name, expression || quote(text)]
  }
  const fromFile = (name: string): [string, string][] => {
    const file = path.resolve(directory, name)
    if (!existsSync(file)) return []
    const text = readFileSync(file, 'utf8')
    if (!name.endsWith('.json')) return [...hcl.parse(text).attributes]
    return childrenOf(tolerant(text)).map(([key, value]) => [String(key), spell(value)])
  }
  const assignments = [
    ...Object.entries(env).flatMap(([name, text = '']) =>
      name.startsWith('TF_VAR_') ? [fromText(name.slice('TF_VAR_'.length), text)] : [],
    ),
    ...automaticVariableFiles(directory).flatMap(fromFile),
    ...args.flatMap((arg) => {
      const [name, text = ''] = assignmentOf(arg)
      return name === undefined ? fromFile(arg.replace(/^-var-file=/, '')) : [fromText(name, text)]
    }),
  ]
  const given = new Map<string, string[]>()
  for (const [name, expression] of assignments) {
    given.set(name, [...(given.get(name) ?? []), expression])
  }
  return given
}
