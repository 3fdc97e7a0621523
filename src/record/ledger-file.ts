// A ledger as a file: one JSON event a line, each written before the run goes on.
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { parseJson, stringifyJson, valueAt } from '../support/json.js'
import { LEDGER_VERSION, type LedgerEvent } from './events.js'
import type { Ledger } from './ledger.js'
import { redactEvent, type Redacting } from './redact.js'

export function ledgerFileIn(directory: string): string {
  return path.join(directory, 'ledger.jsonl')
}

/** Writes the ledger to `file`, then each new event. A failed write ends only the copying. */
export function keepInFile(ledger: Ledger, file: string, secrets: Redacting): void {
  let isWhole = true
  const write = (events: readonly LedgerEvent[], flag: 'w' | 'a') => {
    if (!isWhole) return
    const lines = events.map((event) => `${stringifyJson(redactEvent(event, secrets))}\n`)
    try {
      writeFileSync(file, lines.join(''), { mode: 0o600, flag })
    } catch {
      isWhole = false
    }
  }
  write(ledger.events, 'w')
  ledger.follow((event) => write([event], 'a'))
}

/** The events in a file. A last line that was cut short is left out. */
export function readLedgerFile(file: string): LedgerEvent[] {
  const events = readFileSync(file, 'utf8').split('\n').slice(0, -1).map(parseJson)
  if (valueAt(events, 0, 'version') !== LEDGER_VERSION) {
    throw new Error(`${file} is not a ledger of version ${LEDGER_VERSION}.`)
  }
  return events as LedgerEvent[]
}
