// The secrets with spaces that a suite's calls have learnt. The run hides them in its log, but would
// not know one that a later call had wrapped over two lines.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { tryParseJson } from '../../support/json.js'
import { Redactor } from '../../support/redactor.js'

const FILE = 'spaced-secrets'

export function noteSpacedSecrets(exchange: string, secrets: readonly string[]): void {
  const lines = secrets.flatMap((one) => (/[^\S\r\n]/.test(one) ? `${JSON.stringify(one)}\n` : []))
  if (lines.length > 0) appendFileSync(path.join(exchange, FILE), lines.join(''), { mode: 0o600 })
}

export function holdsSpacedSecret(exchange: string, text: string): boolean {
  const file = path.join(exchange, FILE)
  if (!existsSync(file)) return false
  const known = new Redactor()
  for (const secret of readFileSync(file, 'utf8').split('\n').map(tryParseJson)) {
    if (typeof secret === 'string') known.add(secret)
  }
  return known.finds(text)
}
