// What a suite has asked to have rebuilt, for its later calls to see.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import path from 'node:path'

const FILE = 'rebuilds'

export function noteRebuilds(exchange: string, directory: string, addresses: string[]): void {
  const lines = addresses.map((address) => `${directory}\0${address}\n`)
  // The run may have been killed, and the suite must still get Terraform's own result.
  if (existsSync(exchange)) appendFileSync(path.join(exchange, FILE), lines.join(''))
}

export function rebuildsIn(exchange: string, directory: string): string[] {
  const file = path.join(exchange, FILE)
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []
  const prefix = `${directory}\0`
  return lines.flatMap((line) => (line.startsWith(prefix) ? line.slice(prefix.length) : []))
}
