// Terragrunt hands a sensitive output to other units with no mark, so its own unit says what it is.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { StackRun } from '../engine/stack-run.js'
import type { Run } from '../runtime/runtime.js'
import { scalarsOf, tryParseJson } from '../support/json.js'

const FILE = 'sensitive-outputs'

export async function noteSensitiveOutputs({ stack, runtime }: StackRun, exchange: string) {
  const outputs = await stack.outputs().then(
    (all) => Object.values(all),
    () => [],
  )
  const values = outputs.flatMap(({ sensitive, value }) => (sensitive ? scalarsOf(value) : []))
  runtime.secrets.add(values)
  const lines = values.map((value) => `${JSON.stringify(value)}\n`)
  appendFileSync(path.join(exchange, FILE), lines.join(''), { mode: 0o600 })
}

/** Learns those that are among this unit's inputs. */
export function learnHandedSecrets({ runtime: { secrets, env } }: Run, exchange: string): void {
  const file = path.join(exchange, FILE)
  if (!existsSync(file)) return
  const inputs = Object.entries(env).flatMap(([name, text = '']) =>
    name.startsWith('TF_VAR_') ? [text, ...scalarsOf(tryParseJson(text))] : [],
  )
  const known = readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line) => scalarsOf(tryParseJson(line)))
  secrets.addCredentials(known.filter((secret) => inputs.some((text) => text.includes(secret))))
}
