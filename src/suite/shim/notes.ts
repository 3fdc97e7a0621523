// What a suite's call has done in a directory, for its later calls to see.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import path from 'node:path'

/** The addresses that it has asked to have rebuilt, and the flags by which it has picked a backend. */
type Topic = 'rebuilds' | 'backend'

export function note(exchange: string, topic: Topic, directory: string, values: string[]): void {
  const lines = values.map((value) => `${directory}\0${value}\n`)
  // The run may have been killed, and the suite must still get Terraform's own result.
  if (existsSync(exchange)) appendFileSync(path.join(exchange, topic), lines.join(''))
}

export function notesOn(exchange: string, topic: Topic, directory: string): string[] {
  const file = path.join(exchange, topic)
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []
  const prefix = `${directory}\0`
  return lines.flatMap((line) => (line.startsWith(prefix) ? line.slice(prefix.length) : []))
}
