import { cached } from '../../support/lazy.js'
import { tryParseAddress } from '../address.js'
import type { UiEvent } from './events.js'
import { keyOfInvocation, type Invocation } from '../plan/invocation.js'

/** Until it is heard of again, what has started has not succeeded. */
type Outcome = 'complete' | 'errored'

/** One create, update or delete that an apply started. Times are in epoch milliseconds. */
export interface Operation {
  address: string
  action: string
  started: number
  ended: number
  outcome: Outcome
}

/** One action that an apply started. */
export interface Invoked extends Invocation {
  outcome: Outcome
}

/** Pairs up the events in which an apply starts and ends each operation and each action. */
export class Operations {
  readonly all: Operation[] = []
  readonly invoked: Invoked[] = []
  private readonly running = new Map<string, Operation[]>()
  private readonly invoking = new Map<string, Invoked[]>()

  observe(event: UiEvent): void {
    switch (event.type) {
      case 'apply_start': {
        const { address, action, time: started } = event
        const one: Operation = { address, action, started, ended: Infinity, outcome: 'errored' }
        this.all.push(one)
        cached(this.running, `${action} ${address}`, () => []).push(one)
        break
      }
      case 'apply_complete':
      case 'apply_errored': {
        const one = this.running.get(`${event.action} ${event.address}`)?.shift()
        if (one) one.ended = event.time
        if (one && event.type === 'apply_complete') one.outcome = 'complete'
        break
      }
      case 'action_start': {
        const one: Invoked = { address: event.address, trigger: event.trigger, outcome: 'errored' }
        this.invoked.push(one)
        cached(this.invoking, keyOfInvocation(one), () => []).push(one)
        break
      }
      case 'action_complete':
      case 'action_errored': {
        const one = this.invoking.get(keyOfInvocation(event))?.shift()
        if (one && event.type === 'action_complete') one.outcome = 'complete'
        break
      }
      default:
    }
  }

  /**
   * Whether cutting off all that is running would lose nothing. A Kubernetes write is one request,
   * and its object can be found again by name. A cloud's may have an ID that only the provider knows.
   */
  get canBeCutOff(): boolean {
    if ([...this.invoking.values()].flat().length > 0) return false
    return [...this.running.values()]
      .flat()
      .every(({ address }) => tryParseAddress(address)?.resource?.type.startsWith('kubernetes_'))
  }
}
