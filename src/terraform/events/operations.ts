import { uniq } from 'es-toolkit/array'
import { cached } from '../../support/lazy.js'
import { typeOf } from '../address.js'
import { keyOfInvocation, type Invocation } from '../invocation.js'
import type { UiEvent } from './events.js'

/** An operation counts as `errored` from its start until an event says that it completed. */
type Outcome = 'complete' | 'errored'

/** One create, update or delete that an apply started. Times are in epoch milliseconds. */
export interface Operation {
  address: string
  action: string
  started: number
  /** `Infinity` until an event reports the end. */
  ended: number
  outcome: Outcome
  /** The object's `id`, if the operation completed and the resource type has one. */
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
  return uniq(operations.filter(({ outcome }) => outcome === 'errored').map((one) => one.address))
}

/** Pairs up the starts and the ends in one apply. */
export class Operations {
  readonly all: Operation[] = []
  readonly invoked: Invoked[] = []
  private readonly running = new Map<string, (Operation | Invoked)[]>()

  observe(event: WorkEvent): void {
    const { address } = event
    const key = 'action' in event ? `${event.action} ${address}` : keyOfInvocation(event)
    const running = cached(this.running, key, () => [])
    if (event.type === 'operation-begun') {
      const { action, at: started } = event
      const one: Operation = { address, action, started, ended: Infinity, outcome: 'errored' }
      this.all.push(one)
      running.push(one)
    } else if (event.type === 'action-begun') {
      const one: Invoked = { address, trigger: event.trigger, outcome: 'errored' }
      this.invoked.push(one)
      running.push(one)
    } else {
      const details = event.type === 'operation-ended' ? { ended: event.at, id: event.id } : {}
      Object.assign(running.shift() ?? {}, details, { outcome: event.outcome })
    }
  }

  /** Whether all running work is resource operations, on types that `isWanted` accepts. */
  areAllOf(isWanted: (type: string) => boolean): boolean {
    const running = [...this.running.values()].flat()
    return running.every((one) => 'action' in one && isWanted(typeOf(one.address)))
  }
}
