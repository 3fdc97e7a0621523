import { step, type Step } from '../../messages/steps.js'
import { liveObject } from '../../platforms/observation.js'
import { actionIn, isRefusal, waitIn, type Decision, type Wait } from '../../policy/model.js'
import type { ResourceStatus } from '../../policy/status.js'
import { decideAfterWait } from '../../policy/verify.js'
import { once } from '../../support/lazy.js'
import type { Failure, Refused } from '../failure.js'
import { refusedIn, waitTogether, type WaitEnding } from '../failures/wait-together.js'
import { latest, type StackRun } from '../stack-run.js'
import { confirmObjects, hasLapsed, LAPSED } from './confirm.js'
import type { PutsOff } from './put-off.js'
import { waitingFor } from './waiting.js'

/** How often an object may stop being ready, and be awaited again. */
const MOST_LAPSES = 5

/** The step to report when there was nothing to wait for. The default is `found-ready`. */
const NO_WAIT: Partial<Record<Wait['kind'], Step>> = {
  replan: step('replanned'),
  retry: step('found-gone'),
}

/** Carries out the actions that are waits. */
export class Awaiter {
  constructor(
    private readonly run: StackRun,
    private readonly attempt: number,
  ) {}

  private readonly pauseMs = once(() =>
    this.run.budget.nextPauseMs(this.run.settings.maxAttempts - this.attempt),
  )

  /**
   * Runs the waits. Each `ready` failure comes back with its remaining writes as its actions. The
   * `cut` waits were stopped early: they are put off, unless another failure is `refused`.
   */
  async awaitAll(failures: readonly Failure[], putsOff?: PutsOff) {
    const { run } = this
    const endings = await this.waitFor(failures, putsOff)
    const hasWaited = endings.size > 0
    const isDone = (one: Failure) => (endings.get(one) ?? 'done') === 'done'

    // An object that was ready early may have been replaced or become unready during the
    // other waits.
    for (let lapses = 0; hasWaited; lapses++) {
      const awaited = failures.filter((one) => actionIn(one.decision, 'await-ready') && isDone(one))
      for (const lost of await confirmObjects(run, awaited)) endings.set(...lost)
      const lapsed = awaited.filter((one) => isDone(one) && hasLapsed(run, one))
      if (lapsed.length === 0) break
      const mayWait = lapses < MOST_LAPSES && failures.every(isDone)
      const isPutOff = lapses < MOST_LAPSES && refusedIn(endings).length === 0
      const ended = mayWait
        ? await this.waitFor(lapsed, putsOff)
        : lapsed.map((one) => [one, isPutOff ? 'cut' : LAPSED] as const)
      for (const [one, ending] of ended) endings.set(one, ending)
    }

    const [ready, refused] = [[] as Failure[], refusedIn(endings)]
    for (const failure of failures.filter(isDone).map((one) => latest(run, one))) {
      const { status, decision } = failure
      const choice = status ? decideAfterWait(status, decision.actions, run.settings) : []
      if (status) await this.noteAwaited(status, decision)
      if (isRefusal(choice)) refused.push([failure, choice])
      else ready.push({ ...failure, decision: { ...decision, actions: choice } })
    }
    const cut = failures.filter((one) => endings.get(one) === 'cut').map((one) => latest(run, one))
    return { hasWaited, ready, refused, cut }
  }

  /** Waits for objects whose fields were forced, since no later apply will wait for them. */
  async awaitForced(failures: readonly Failure[]): Promise<Refused[]> {
    const forced = failures.filter(({ status }) => liveObject(status?.observation)?.readiness)
    const lost = await confirmObjects(this.run, forced)
    if (lost.length > 0) return lost
    return refusedIn(await this.waitFor(forced, undefined, { kind: 'await-ready' }))
  }

  /** How each wait ended. Failures with nothing to wait for are left out. */
  private async waitFor(
    failures: readonly Failure[],
    putsOff?: PutsOff,
    instead?: Wait,
  ): Promise<Map<Failure, WaitEnding>> {
    const { run } = this
    const waiters = failures.flatMap((failure) => {
      const wait = instead ?? waitIn(failure.decision)
      const waiting = wait && waitingFor(run, wait, latest(run, failure), this.pauseMs)
      if (waiting) return { failure, waiting }
      run.ledger.did(failure, NO_WAIT[wait?.kind ?? 'retry'] ?? step('found-ready'))
      return []
    })
    const endings = await waitTogether(run, waiters, run.runtime.cancel, putsOff)
    run.runtime.cancel.throwIfAborted()
    return endings
  }

  /** Records for the guard which deletion or readiness was awaited. */
  private async noteAwaited(status: ResourceStatus, decision: Decision): Promise<void> {
    const { ledger, platforms, runtime } = this.run
    const { address, observation, target, operation, updateLanded, isEdited = false } = status
    if (decision.class === 'pending-deletion') {
      // The namespace may have gone before the first read.
      const unseen = target.isWithinDeleted ? target.within : undefined
      const name = observation.kind === 'deleting' ? observation.name : unseen
      const gone = await platforms.identify(target, runtime.cancel, name)
      ledger.append({ type: 'deletion-awaited', address, object: gone })
    }
    const object = liveObject(observation)
    if (!actionIn(decision, 'await-ready') || object?.needsFinishing) return
    // A cloud object may lack values that its create never set. The guard must let an
    // update set them.
    const mayLackValues = object?.isProvidersView === true && !isEdited
    const isKept = actionIn(decision, 'untaint') !== undefined && !mayLackValues
    const isOwnWork = (operation === 'update' && updateLanded) || isKept
    ledger.append({ type: 'readiness-awaited', address, isOwnWork, isEdited })
  }
}
