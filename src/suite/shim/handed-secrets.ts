// Terragrunt hands a dependency's sensitive outputs to other units with no mark. It reads them
// through the shim, which notes them for the run and for the later calls.
import { execFile } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { childrenOf, scalarsOf, tryParseJson, valueAt } from '../../support/json.js'
import { withoutCliArgs } from '../../terraform/cli/flags.js'
import type { Exit } from '../../terraform/cli/process.js'
import { passThrough, type Request } from './pass-through.js'

const FILE = 'sensitive-outputs'

/** Passes an `output` call straight to Terraform. */
export async function captureOutputs(request: Request): Promise<Exit> {
  const chunks: Buffer[] = []
  const exit = await passThrough(request, { overhear: (chunk) => chunks.push(chunk) })
  const isRaw = exit === 0 && request.args.includes('-raw')
  const printed = isRaw ? await allOutputs(request) : Buffer.concat(chunks).toString()
  // A warning may stand before or after it.
  const outputs = childrenOf(tryParseJson(/^\{$[^]*^\}$/m.exec(printed)?.[0] ?? printed))
  const values = outputs.flatMap(([, output]) =>
    valueAt(output, 'sensitive') === true ? scalarsOf(valueAt(output, 'value')) : [],
  )
  noteSecrets(request.exchange, values)
  return exit
}

export function noteSecrets(exchange: string, values: readonly string[]): void {
  if (values.length === 0 || !existsSync(exchange)) return
  appendFileSync(path.join(exchange, FILE), `${JSON.stringify(values)}\n`, { mode: 0o600 })
}

/** A script hands one on by `-raw`, which does not say whether it is sensitive. */
async function allOutputs({ file, args, env }: Request): Promise<string> {
  const words = [...args.slice(0, args.indexOf('output') + 1), '-json']
  const options = { env: withoutCliArgs(env), maxBuffer: Infinity }
  return promisify(execFile)(file, words, options).then(
    ({ stdout }) => stdout,
    () => '',
  )
}

/** Those that were noted after the first `from` bytes, and where the next will start. */
export function handedSecrets(exchange: string, from = 0): { values: string[]; end: number } {
  const file = path.join(exchange, FILE)
  const isNews = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > from
  const content = isNews ? readFileSync(file) : Buffer.alloc(0)
  const end = Math.max(from, content.lastIndexOf('\n') + 1)
  const lines = content.toString('utf8', from, end).split('\n')
  return { values: lines.flatMap((line) => scalarsOf(tryParseJson(line))), end }
}
