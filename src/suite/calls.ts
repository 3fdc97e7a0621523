import type { Run } from '../runtime/runtime.js'
import type { FailureRecord, RunRecord } from '../record/record.js'
import type { Exchange } from './shim/exchange.js'

/** Brings the records of a suite's shimmed calls into the record of the run. */
export class Calls {
  private unrecovered: FailureRecord[] = []
  private readonly noticed = new Set<string>()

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
  takeUnrecovered(): FailureRecord[] {
    this.collect()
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
      if (this.noticed.has(text)) continue
      this.noticed.add(text)
      ledger.notice(level, text)
    }
  }
}
