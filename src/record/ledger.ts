// What a run has found and done. The ledger is the only recovery state that changes, and it only
// grows. The report, and what a later plan may do, are both worked out from it.
import type { FailureClass } from '../diagnose/types.js'
import { wordReason, type Reason } from '../messages/reasons.js'
import { wordStep, type Step } from '../messages/steps.js'
import { cached } from '../support/lazy.js'
import type { EventOf, FailureEvent, FailureRef, LedgerEvent } from './events.js'
import type { Notice, Stop } from './record.js'

type Listener = (event: LedgerEvent) => void

/** The events of one run, in order. Nothing in them is redacted. */
export class Ledger {
  private readonly inOrder: LedgerEvent[] = []
  private readonly byType = new Map<string, LedgerEvent[]>()
  private readonly listeners: Listener[] = []

  get events(): readonly LedgerEvent[] {
    return this.inOrder
  }

  append(event: LedgerEvent): void {
    this.inOrder.push(event)
    cached(this.byType, event.type, () => []).push(event)
    for (const listener of this.listeners) listener(event)
  }

  /** Calls the listener with each event from now on. */
  follow(listener: Listener): void {
    this.listeners.push(listener)
  }

  all<T extends LedgerEvent['type']>(type: T): readonly EventOf<T>[] {
    return (this.byType.get(type) ?? []) as EventOf<T>[]
  }

  has(type: LedgerEvent['type']): boolean {
    return this.byType.has(type)
  }

  /** The addresses that the events of this type are about. */
  addressesIn(type: Extract<LedgerEvent, { address: string | null }>['type']): (string | null)[] {
    return this.all(type).map(({ address }) => address)
  }

  /** How many times a command has run. */
  runsOf(phase: FailureRef['phase']): number {
    return runsIn([...this.all('command-started'), ...this.all('plan-overtaken')], phase)
  }

  /** An `id` that no failure has yet. */
  get nextFailureId(): number {
    return this.all('failure-seen').length + this.all('failure-relayed').length + 1
  }

  about({ id, address, phase }: FailureRef, event: FailureEvent): void {
    this.append({ ...event, id, address, phase })
  }

  did(failure: FailureRef, taken: Step, isQuiet?: boolean): void {
    const text = wordStep(taken)
    this.about(failure, { type: 'step-taken', actionCode: taken.code, text, isQuiet })
  }

  notice(level: Notice['level'], text: string): void {
    this.append({ type: 'notice', level, text })
  }
}

export function runsIn(events: readonly LedgerEvent[], phase: FailureRef['phase']): number {
  const started = events.filter((one) => one.type === 'command-started' && one.phase === phase)
  const withdrawn = events.filter(({ type }) => type === 'plan-overtaken' && phase === 'apply')
  return started.length - withdrawn.length
}

/** A reason as the ledger and the report have it. */
export function refusalOf(why: Reason) {
  return { refusalCode: why.code, refusal: wordReason(why) }
}

/** The end of a run that has failed for this reason. */
export function failureStop(found: FailureClass, why: Reason, message = wordReason(why)): Stop {
  return { kind: 'failure', class: found, code: why.code, message }
}
