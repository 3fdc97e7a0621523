import path from 'node:path'
import type { FailureRef } from '../record/events.js'
import { INTERRUPT_RULE, type FailureRecord } from '../record/record.js'
import type { Caller } from './exchange/caller.js'
import type { CallReport } from './exchange/messages.js'
import { ofStack, Relay } from './exchange/relay.js'
import { interrupted, type CallFailure } from './test-failure.js'
import { Traces } from './traces.js'

/** Brings the records of a suite's shimmed calls into the record of the run. */
export class Calls extends Relay {
  /** Set if any call came from a test binary that stops at its first failure (`-failfast`). */
  failsFast = false
  /** The failures recorded since the last `endAttempt`, which assigns them to their tests. */
  private readonly relayed: { failure: FailureRef; caller: Caller }[] = []
  private readonly unrecovered: { failure: CallFailure; caller: Caller }[] = []

  /**
   * Returns the calls' unrecovered failures since the last attempt. A test may have expected them.
   * `tests` maps a call's `id` to the test that the suite's output attributes it to.
   */
  endAttempt(tests?: ReadonlyMap<string, string>): { unrecovered: CallFailure[]; traces: Traces } {
    const traces = new Traces(this.traces.splice(0))
    const testOf = ({ id, test, likelyTest }: Caller) => test ?? tests?.get(id) ?? likelyTest
    for (const { failure, caller } of this.relayed.splice(0)) {
      const test = testOf(caller)
      if (test !== undefined) this.run.ledger.about(failure, { type: 'test-named', test })
    }
    const unrecovered = this.unrecovered.splice(0).map(({ failure, caller }) => ({
      ...failure,
      forbidsRerun: traces.isUndone(caller.id, failure.address) ? undefined : failure.forbidsRerun,
      test: testOf(caller),
      goPackage: caller.goPackage,
    }))
    return { unrecovered, traces }
  }

  protected onReport(report: CallReport): void {
    const { record, caller, state, failedEarlier } = report
    const { failures, workingDirectory: directory, stop } = record
    const { ledger } = this.run
    if (caller.goPackage !== undefined) ledger.append({ type: 'tests-seen' })
    this.failsFast ||= caller.failsFast === true
    const place = `Terraform ran in ${directory}.`
    const wasInterrupted = stop?.kind === 'cancelled'
    // If the run itself was cancelled, no test expected the result, so record failures at once.
    const isCut = wasInterrupted && this.run.runtime.cancel.aborted
    const isEffect = (one: FailureRecord) => wasInterrupted && isOfInterrupt(one, failedEarlier)

    for (const failure of failures.filter((one) => !isEffect(one))) {
      // Test frameworks often work on a copy, which no annotation can point at.
      const inCopy = failure.location?.file.startsWith('../') ? failure.location : undefined
      const line =
        inCopy &&
        `The error is at ${path.posix.relative(directory, inCopy.file)}:${inCopy.line} there.`
      const entry = {
        ...failure,
        ...ofStack(report),
        evidence: [place, ...(line ? [line] : []), ...failure.evidence],
        location: inCopy ? null : failure.location,
      }
      if (entry.status === 'recovered' || isCut) {
        this.relayed.push({ failure: this.enterFailure(entry), caller })
      } else {
        const evidence = [...entry.evidence, ...entry.actions, entry.refusal ?? []].flat()
        this.unrecovered.push({ failure: { ...entry, evidence, directory }, caller })
      }
    }
    if (wasInterrupted && !isCut) {
      const effects = [...failures.filter(isEffect), { address: null, message: stop.message }]
      const failure = { ...interrupted(), evidence: [place], directory, effects }
      this.unrecovered.push({ failure, caller })
    }
    if (state) {
      const test = caller.test ?? caller.likelyTest
      const { lineage, addresses } = state
      ledger.append({ type: 'stack-left', directory, test, wasInterrupted, lineage, addresses })
    }
  }
}

/** Whether the interrupt alone caused this failure of an interrupted call. */
function isOfInterrupt(failure: FailureRecord, failedEarlier: readonly string[] = []): boolean {
  const { address, status, recovery } = failure
  if (status === 'recovered' || recovery !== null || failure.class === 'state-unsaved') return false
  return failure.rule === INTERRUPT_RULE || address === null || !failedEarlier.includes(address)
}
