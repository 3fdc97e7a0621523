// A ledger as a file: one JSON event a line, each written before the run goes on.
import { appendFileSync, readFileSync } from 'node:fs'
import { parseJson, stringifyJson, valueAt } from '../support/json.js'
import { LEDGER_VERSION, type LedgerEvent } from './events.js'
import type { Ledger } from './ledger.js'
import { redactEvent, type Redacting } from './redact.js'

/** Keeps `file` up to date. If a write fails the file ends there, and the run goes on. */
export function keepInFile(ledger: Ledger, file: string, secrets: Redacting): void {
  let isWhole = true
  ledger.follow((event) => {
    if (!isWhole) return
    const line = `${stringifyJson(redactEvent(event, secrets))}\n`
    try {
      appendFileSync(file, line, { mode: 0o600 })
    } catch {
      isWhole = false
    }
  })
}

/** The events in a file. A last line that was cut short is left out. */
export function readLedgerFile(file: string): LedgerEvent[] {
  const events = readFileSync(file, 'utf8').split('\n').slice(0, -1).map(parseJson)
  if (valueAt(events, 0, 'version') !== LEDGER_VERSION) {
    throw new Error(`${file} is not a ledger of version ${LEDGER_VERSION}.`)
  }
  return events as LedgerEvent[]
}
