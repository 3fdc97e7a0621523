import { fingerprint } from '../diagnose/fingerprint.js'
import { isProvisionerError } from '../diagnose/message.js'
import { curedByWaiting } from '../diagnose/types.js'
import { reason, type Reason } from '../messages/reasons.js'
import { step } from '../messages/steps.js'
import type { FailureRef } from '../record/events.js'
import { failureStop, refusalOf } from '../record/ledger.js'
import { openFailures } from '../record/open-failures.js'
import { Halt, type Run } from '../runtime/runtime.js'
import { formatDuration } from '../support/text.js'
import { isCurable, type TestFailure } from './test-failure.js'

/** A failure of the tests that is in the ledger. */
export type Noted = TestFailure & FailureRef

const isOfProvisioner = ({ message }: TestFailure) => isProvisionerError({ summary: message })

/** The failures of a command whose only recovery is to wait and run it again. */
export class Reruns {
  /** The latest occurrence of each failure. A failure that recurs keeps its `id`. */
  private readonly known = new Map<string, Noted>()
  /** The failures that the current attempt is retrying. */
  private retried: readonly Noted[] = []

  constructor(
    private readonly run: Run,
    /** What is run again, as in "Ran the suite again". */
    private readonly subject: string,
  ) {}

  /** Makes one attempt, whose time is charged to the failures that called for it. */
  async attempt<T>(work: () => Promise<T>): Promise<T> {
    const { ledger } = this.run
    const { clock, log, cancel } = this.run.runtime
    cancel.throwIfAborted()
    ledger.append({ type: 'command-started', phase: 'test' })
    log.group(`Attempt ${ledger.runsOf('test')}`)
    const started = clock.now()
    const result = await work()
    this.charge(clock.now() - started)
    return result
  }

  /** Records one attempt's failures in the ledger. */
  note(failures: readonly TestFailure[]): Noted[] {
    const { ledger } = this.run
    // The key includes the class: one error can get two, and a flake must not replace the other.
    const keyOf = (one: TestFailure) =>
      `${one.test ?? one.stack ?? ''} ${one.class} ${fingerprint(one)}`
    const ofScripts = [...this.known.values()].filter(isOfProvisioner).map(({ address }) => address)
    return [...new Map(failures.map((one) => [keyOf(one), one]))].map(([key, failure]) => {
      const id = this.known.get(key)?.id ?? ledger.nextFailureId
      const noted = { ...failure, id, phase: 'test' as const }
      // A provisioner is run once more at most.
      if (isOfProvisioner(noted) && ofScripts.includes(noted.address)) noted.forbidsRerun = true
      this.known.set(key, noted)
      const { test, stack, resourceType, rule, reason, message, location } = noted
      const { evidence, nextStep, lastingFix } = noted
      const found = { class: noted.class, reason }
      ledger.about(noted, { type: 'failure-seen', ...found, resourceType, rule, message, location })
      ledger.about(noted, { type: 'failure-judged', ...found, evidence, lastingFix, nextStep })
      if (stack !== undefined) ledger.about(noted, { type: 'stack-named', stack })
      if (test !== undefined) ledger.about(noted, { type: 'test-named', test })
      return noted
    })
  }

  /** Notes as recovered the failures of the tests that have now passed. */
  passed(hasPassed: (test: string) => boolean): void {
    for (const failure of this.known.values()) {
      if (failure.test === undefined || !hasPassed(failure.test)) continue
      this.run.ledger.about(failure, { type: 'failure-recovered' })
    }
  }

  /** Pauses before the next attempt, or halts if these failures allow none or there is a `hazard`. */
  async prepare(failures: readonly Noted[], hazard?: Reason): Promise<void> {
    const { settings, budget, ledger } = this.run
    const { clock, log, cancel } = this.run.runtime
    const attempt = ledger.runsOf('test')
    cancel.throwIfAborted()
    if (failures.length === 0 || !failures.every(isCurable)) {
      this.refuse(failures, hazard)
      throw this.halt()
    }
    const obstacle = hazard ?? this.obstacle(attempt)
    if (obstacle) {
      for (const failure of failures) this.stop(failure, obstacle, hazard !== undefined)
      throw this.halt()
    }
    const ms = budget.nextPauseMs(settings.maxAttempts - attempt)
    const pause = formatDuration(ms / 1000)
    log.endGroup()
    for (const { address, class: kind, reason } of failures) {
      log.info(`${address ?? 'test'}: ${kind}. ${reason}`, address)
    }
    log.info(`Waiting ${pause} for the fault to pass, then running ${this.subject} again.`)
    await budget.spend(cancel, (signal) => clock.sleep(ms, signal))
    cancel.throwIfAborted()

    for (const failure of failures) {
      ledger.about(failure, { type: 'recovery-begun', recovery: 'wait' })
      ledger.did(failure, step('reran', ms, this.subject), true)
    }
    this.retried = failures
    this.charge(ms)
  }

  private charge(ms: number): void {
    const { retried, run } = this
    const seconds = ms / 1000 / retried.length
    for (const failure of retried) run.ledger.about(failure, { type: 'time-spent', seconds })
  }

  /** Marks all these failures as final, because waiting does not cure at least one of them. */
  refuse(failures: readonly Noted[], hazard: Reason = reason('rerun-unproven')): void {
    const barred = refusalOf(reason('rerun-barred-by-another'))
    for (const failure of failures) {
      if (isCurable(failure)) this.run.ledger.about(failure, { type: 'failure-left', ...barred })
      else if (curedByWaiting(failure.class)) this.stop(failure, hazard, true)
      else this.stop(failure, reason('rerun-is-no-cure'))
    }
  }

  /** The `Halt` for a failed run. It names a flake as the cause only if nothing worse happened. */
  halt(): Halt {
    const { ledger } = this.run
    const ids = new Set(openFailures(ledger).flatMap((one) => (one.isStopped ? one.id : [])))
    const stopped = [...this.known.values()].filter(({ id }) => ids.has(id))
    const first =
      stopped.find((failure) => failure.class === 'state-unsaved') ??
      stopped.find((failure) => !isCurable(failure)) ??
      stopped[0]
    const stopOf = ledger.all('failure-stopped').findLast(({ id }) => id === first?.id)
    if (!first || !stopOf)
      return new Halt(failureStop('unknown', reason('command-failed', 'It failed.')))
    const subject = first.test ?? first.address
    const message = [subject && `${subject}:`, first.reason, stopOf.refusal]
      .filter(Boolean)
      .join(' ')
    return new Halt({ kind: 'failure', class: first.class, code: stopOf.refusalCode, message })
  }

  private stop(failure: Noted, why: Reason, isHazard = false): void {
    const { ledger } = this.run
    const { forbidsRerun, nextStep } = failure
    if (isHazard || forbidsRerun) ledger.about(failure, { type: 'rerun-forbidden' })
    ledger.about(failure, { type: 'failure-stopped', ...refusalOf(why), nextStep })
  }

  private obstacle(attempt: number): Reason | undefined {
    const { settings, budget } = this.run
    if (!settings.recover.includes('wait')) return reason('recovery-not-allowed', 'wait')
    if (attempt >= settings.maxAttempts) return reason('out-of-attempts', attempt)
    return budget.remainingMs > 0 ? undefined : reason('rerun-out-of-time')
  }
}
