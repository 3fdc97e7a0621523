import { fingerprint } from '../diagnose/fingerprint.js'
import { curedByWaiting } from '../diagnose/types.js'
import { Halt } from '../engine/stack-run.js'
import type { Frame } from '../runtime/run.js'
import type { FailureRecord } from '../record/record.js'
import { cached } from '../support/lazy.js'
import { formatDuration, plural } from '../support/text.js'
import type { Finding } from './test-failure.js'

type Tools = Pick<Frame, 'settings' | 'journal' | 'budget' | 'clock' | 'log' | 'cancel'>

export const isCurable = (failure: Pick<Finding, 'class'>) => curedByWaiting(failure.class)

/** The failures of a command whose only recovery is to wait and run it again. */
export class Reruns {
  private readonly entries = new Map<string, FailureRecord>()
  private readonly tests = new Map<FailureRecord, string | undefined>()

  constructor(
    private readonly tools: Tools,
    private readonly phase: FailureRecord['phase'],
    /** What is run again, as in "Ran the suite again". */
    private readonly subject: string,
  ) {}

  /** Records what one attempt ended with. A failure that comes back keeps its entry. */
  note(findings: readonly Finding[]): FailureRecord[] {
    const entries = new Set<FailureRecord>()
    for (const { test, ...finding } of findings) {
      // Evidence can give one error different classes, and a flake must not overwrite the other.
      const key = `${test ?? ''} ${finding.class} ${fingerprint(finding)}`
      const entry = cached(this.entries, key, () =>
        this.tools.journal.open({ ...finding, phase: this.phase }),
      )
      const evidence = [...(test ? [`It failed in ${test}.`] : []), ...finding.evidence]
      entries.add(Object.assign(entry, finding, { evidence, status: 'left' }))
      this.tests.set(entry, test)
    }
    for (const entry of entries) entry.occurrences++
    return [...entries]
  }

  /** Marks as recovered the failures of the tests that have now passed. */
  passed(hasPassed: (test: string) => boolean): void {
    for (const [entry, test] of this.tests) {
      if (test !== undefined && hasPassed(test)) entry.status = 'recovered'
    }
  }

  /** Pauses before the next attempt, or halts if these failures allow none. */
  async prepare(entries: readonly FailureRecord[], attempt: number): Promise<void> {
    const { settings, budget, clock, log, cancel } = this.tools
    cancel.throwIfAborted()
    if (entries.length === 0 || !entries.every(isCurable)) {
      this.refuse(entries)
      throw this.halt()
    }
    const obstacle = this.obstacle(attempt)
    if (obstacle) {
      for (const entry of entries) stop(entry, obstacle)
      throw this.halt()
    }
    const ms = budget.nextPauseMs(settings.maxAttempts - attempt)
    const pause = formatDuration(ms / 1000)
    log.endGroup()
    for (const { address, class: kind, reason } of entries) {
      log.info(`${address ?? this.phase}: ${kind}. ${reason}`, address)
    }
    log.info(`Waiting ${pause} for the fault to pass, then running ${this.subject} again.`)
    await budget.spend(cancel, (signal) => clock.sleep(ms, signal))
    cancel.throwIfAborted()
    for (const entry of entries) {
      entry.recovery = 'wait'
      entry.actions.push(`Paused ${pause}, then ran ${this.subject} again.`)
    }
    this.charge(entries, ms)
  }

  /** Shares out time that these failures cost together. */
  charge(entries: readonly FailureRecord[], ms: number): void {
    for (const entry of entries) entry.seconds += ms / 1000 / entries.length
  }

  /** Marks failures as final, because of those among them that waiting does not cure. */
  refuse(entries: readonly FailureRecord[]): void {
    for (const entry of entries) {
      if (!isCurable(entry)) stop(entry, 'Only what waiting cures is run again.')
      else {
        entry.refusal = 'It was not run again, because of a failure that waiting does not cure.'
        entry.nextStep = null
      }
    }
  }

  /** The end of a run that has failed. A flake is named only if nothing worse happened. */
  halt(): Halt {
    const stopped = [...this.entries.values()].filter(({ status }) => status === 'stopped')
    const first =
      stopped.find((entry) => entry.class === 'state-unsaved') ??
      stopped.find((entry) => !isCurable(entry)) ??
      stopped[0]
    if (!first) return new Halt({ kind: 'failure', class: 'unknown', message: 'It failed.' })
    const subject = this.tests.get(first) ?? first.address
    const message = [subject && `${subject}:`, first.reason, first.refusal]
      .filter(Boolean)
      .join(' ')
    return new Halt({ kind: 'failure', class: first.class, message })
  }

  private obstacle(attempt: number): string | undefined {
    const { settings, budget } = this.tools
    if (!settings.recover.includes('wait')) return 'It needs wait, which "recover" does not allow.'
    if (attempt >= settings.maxAttempts) {
      return `It failed on the last of the ${plural(attempt, 'attempt')} that "max-attempts" allows.`
    }
    return budget.remainingMs > 0 ? undefined : 'The "recovery-timeout" is used up.'
  }
}

function stop(entry: FailureRecord, refusal: string): void {
  Object.assign(entry, { status: 'stopped', refusal })
  if (entry.lastingFix?.text === entry.nextStep?.text) entry.lastingFix = null
}
