import { existsSync } from 'node:fs'
import { isUnsaved, notePushed, offerUnsaved } from '../engine/state/rescue.js'
import type { Run } from '../runtime/runtime.js'
import type { FailureRecord, RunRecord } from '../record/record.js'
import type { Exchange } from './shim/exchange.js'

/** Brings the records of a suite's shimmed calls into the record of the run. */
export class Calls {
  private unrecovered: FailureRecord[] = []
  /** The files of state that calls could not save. A later call may have pushed one. */
  private readonly unsaved: string[] = []

  constructor(
    private readonly run: Run,
    private readonly exchange: Exchange,
  ) {}

  collect(): void {
    for (const { record, secrets, addresses = [] } of this.exchange.receive()) {
      this.run.runtime.secrets.add(secrets)
      for (const address of addresses) this.run.runtime.secrets.addresses.add(address)
      this.add(record)
    }
  }

  /** The failures that calls have ended with since the last time. A test may have expected them. */
  async settle(): Promise<FailureRecord[]> {
    this.collect()
    const file = this.unsaved.findLast((one) => existsSync(one))
    if (file !== undefined) await offerUnsaved(this.run, file)
    else if (isUnsaved(this.run.ledger)) notePushed(this.run.ledger)
    return this.unrecovered.splice(0)
  }

  private add(record: RunRecord): void {
    const { engine, providers, failures, notices, workingDirectory, stop } = record
    const { ledger } = this.run
    if (engine) ledger.append({ type: 'engine-found', engine })
    ledger.append({ type: 'providers-found', providers })
    for (const failure of failures) {
      const entry = {
        ...failure,
        evidence: [`Terraform ran in ${workingDirectory}.`, ...failure.evidence],
        // Test frameworks often work on a copy, which no annotation can point at.
        location: failure.location?.file.startsWith('../') ? null : failure.location,
      }
      // No test can have expected what an interrupt left, such as unsaved state.
      const isCut = stop?.kind === 'cancelled' && this.run.runtime.cancel.aborted
      if (entry.status === 'recovered' || isCut) {
        ledger.append({ type: 'failure-relayed', id: ledger.nextFailureId, entry })
      } else this.unrecovered.push(entry)
    }
    for (const { level, text } of notices) {
      if (ledger.all('notice').every((one) => one.text !== text)) ledger.notice(level, text)
    }
    if (record.unsavedState) this.unsaved.push(record.unsavedState)
    if (record.inFlight.length > 0) {
      ledger.append({ type: 'left-in-flight', operations: record.inFlight })
    }
  }
}
