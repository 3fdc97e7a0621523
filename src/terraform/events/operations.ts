import { cached } from '../../support/lazy.js'
import { typeOf } from '../address.js'
import type { UiEvent } from './events.js'
import { keyOfInvocation, type Invocation } from '../invocation.js'

/** Until it is heard of again, what has started has not succeeded. */
type Outcome = 'complete' | 'errored'

/** One create, update or delete that an apply started. Times are in epoch milliseconds. */
export interface Operation {
  address: string
  action: string
  started: number
  /** `Infinity` until it is heard of again. */
  ended: number
  outcome: Outcome
  /** The `id` of the object that it made, if it completed and the type has one. */
  id?: string
}

/** One action that an apply started. */
export interface Invoked extends Invocation {
  outcome: Outcome
}

/** The start or the end of an operation or an action. */
export type WorkEvent =
  | { type: 'operation-begun'; address: string; action: string; at: number }
  | ({ type: 'operation-ended'; at: number } & Omit<Operation, 'started' | 'ended'>)
  | ({ type: 'action-begun' } & Invocation)
  | ({ type: 'action-ended' } & Invoked)

export function isWorkEvent({ type }: { type: string }): boolean {
  return /^(operation|action)-(begun|ended)$/.test(type)
}

export function workOf(event: UiEvent): WorkEvent | undefined {
  const outcome = event.type.endsWith('_complete') ? 'complete' : 'errored'
  switch (event.type) {
    case 'apply_start':
    case 'apply_complete':
    case 'apply_errored': {
      const what = { address: event.address, action: event.action, at: event.time }
      if (event.type === 'apply_start') return { type: 'operation-begun', ...what }
      return { type: 'operation-ended', ...what, outcome, id: event.id }
    }
    case 'action_start':
      return { type: 'action-begun', address: event.address, trigger: event.trigger }
    case 'action_complete':
    case 'action_errored':
      return { type: 'action-ended', address: event.address, trigger: event.trigger, outcome }
    default:
      return undefined
  }
}

/** The addresses with an operation that did not complete. */
export function failedIn(operations: readonly Operation[]): string[] {
  const failed = operations.filter(({ outcome }) => outcome === 'errored')
  return [...new Set(failed.map(({ address }) => address))]
}

/** Pairs up the starts and the ends in one apply. */
export class Operations {
  readonly all: Operation[] = []
  readonly invoked: Invoked[] = []
  private readonly running = new Map<string, Operation[]>()
  private readonly invoking = new Map<string, Invoked[]>()

  observe(event: WorkEvent): void {
    switch (event.type) {
      case 'operation-begun': {
        const { address, action, at: started } = event
        const one: Operation = { address, action, started, ended: Infinity, outcome: 'errored' }
        this.all.push(one)
        cached(this.running, `${action} ${address}`, () => []).push(one)
        break
      }
      case 'operation-ended': {
        const one = this.running.get(`${event.action} ${event.address}`)?.shift()
        if (one) Object.assign(one, { ended: event.at, outcome: event.outcome, id: event.id })
        break
      }
      case 'action-begun': {
        const one: Invoked = { address: event.address, trigger: event.trigger, outcome: 'errored' }
        this.invoked.push(one)
        cached(this.invoking, keyOfInvocation(one), () => []).push(one)
        break
      }
      case 'action-ended': {
        const one = this.invoking.get(keyOfInvocation(event))?.shift()
        if (one) one.outcome = event.outcome
      }
    }
  }

  /** Whether all that is running is an operation on a type of resource that `isWanted` picks. */
  areAllOf(isWanted: (type: string) => boolean): boolean {
    if ([...this.invoking.values()].flat().length > 0) return false
    return [...this.running.values()].flat().every(({ address }) => isWanted(typeOf(address)))
  }
}
