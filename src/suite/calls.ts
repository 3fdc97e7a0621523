import type { Frame } from '../runtime/run.js'
import type { FailureRecord, RunRecord } from '../record/record.js'
import type { Exchange } from './shim/exchange.js'

/** Brings the records of a suite's shimmed calls into the record of the run. */
export class Calls {
  private unrecovered: FailureRecord[] = []
  private readonly noticed = new Set<string>()

  constructor(
    private readonly frame: Pick<Frame, 'journal' | 'secrets' | 'cancel'>,
    private readonly exchange: Exchange,
  ) {}

  collect(): void {
    for (const { record, secrets, addresses = [] } of this.exchange.receive()) {
      this.frame.secrets.add(secrets)
      for (const address of addresses) this.frame.secrets.addresses.add(address)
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
    const { journal } = this.frame
    journal.facts.engine = engine ?? journal.facts.engine
    Object.assign(journal.facts.providers, providers)
    for (const failure of failures) {
      const entry = {
        ...failure,
        evidence: [`Terraform ran in ${workingDirectory}.`, ...failure.evidence],
        // Test frameworks often work on a copy, which no annotation can point at.
        location: failure.location?.file.startsWith('../') ? null : failure.location,
      }
      // No test can have expected what an interrupt left, such as unsaved state.
      const isCut = stop?.kind === 'cancelled' && this.frame.cancel.aborted
      if (entry.status === 'recovered' || isCut) journal.failures.push(entry)
      else this.unrecovered.push(entry)
    }
    for (const { level, text } of notices) {
      // The shim leaves outputs to the suite.
      if (this.noticed.has(text) || text.startsWith('The output "')) continue
      this.noticed.add(text)
      journal.notice(level, text)
    }
  }
}
