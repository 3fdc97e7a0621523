// What a run takes from the record of a shimmed call, whoever has made the call.
import { existsSync } from 'node:fs'
import { isUnsaved, notePushed, offerUnsaved } from '../engine/backend/export-unsaved.js'
import type { OfStack } from '../record/record.js'
import type { Run } from '../runtime/runtime.js'
import type { CallReport, Exchange } from './shim/exchange.js'
import { handedSecrets } from './shim/handed-secrets.js'

export class Relay {
  /** The files of state that calls could not save. A later call may have pushed one. */
  private readonly unsaved = new Set<string>()
  private handed = 0

  constructor(
    private readonly run: Run,
    private readonly exchange: Exchange,
  ) {}

  /** Enters all but the failures of the reports that have come since the last time, and returns those. */
  receive(): CallReport[] {
    const { ledger, runtime } = this.run
    const handed = handedSecrets(this.exchange.directory, this.handed)
    this.handed = handed.end
    if (handed.values.length > 0) runtime.secrets.add(handed.values)
    // A stack is sent after its report, whose secrets it may hold.
    const stacks = this.exchange.receiveStacks()
    const reports = this.exchange.receive()
    for (const report of reports) {
      runtime.secrets.add(report.secrets)
      for (const address of report.addresses ?? []) runtime.secrets.addresses.add(address)
      this.enter(report)
    }
    for (const stack of stacks) ledger.append({ type: 'stack-reported', stack })
    return reports
  }

  /** Makes the state that is still unsaved the run's own `unsaved-state`. */
  async offerUnsaved(): Promise<void> {
    const { ledger } = this.run
    const files = [...this.unsaved].filter((one) => existsSync(one))
    if (files.length < this.unsaved.size && isUnsaved(ledger)) notePushed(ledger)
    this.unsaved.clear()
    for (const file of files) {
      this.unsaved.add(file)
      await offerUnsaved(this.run, file)
    }
  }

  private enter(report: CallReport): void {
    const { engine, providers, notices, predictions, warnings, inFlight, unsavedState } =
      report.record
    const { ledger } = this.run
    const of = ofStack(report)
    if (engine) ledger.append({ type: 'engine-found', engine })
    ledger.append({ type: 'providers-found', providers })
    for (const { level, text } of notices) {
      const said = of.stack === undefined ? text : `${of.stack}: ${text}`
      if (ledger.all('notice').every((one) => one.text !== said)) ledger.notice(level, said)
    }
    for (const one of predictions)
      ledger.append({ type: 'conflict-predicted', prediction: { ...one, ...of } })
    for (const one of warnings)
      ledger.append({ type: 'warning-relayed', warning: { ...one, ...of } })
    if (unsavedState) this.unsaved.add(unsavedState)
    if (inFlight.length > 0) {
      ledger.append({
        type: 'left-in-flight',
        operations: inFlight.map((one) => ({ ...one, ...of })),
      })
    }
  }
}

/** Nothing for the run's own directory, nor for a test's, which the test's name says more of. */
export function ofStack({ stack, caller }: Pick<CallReport, 'stack' | 'caller'>): OfStack {
  const isOfTest = stack.startsWith('/') || (caller.test ?? caller.goPackage) !== undefined
  return stack === '.' || isOfTest ? {} : { stack }
}
