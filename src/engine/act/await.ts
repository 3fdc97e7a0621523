import { liveObject } from '../../platforms/observation.js'
import { isWait, recoveryOf, refuse, type Refusal, type Wait } from '../../policy/model.js'
import { retryOf } from '../../policy/retry.js'
import { once } from '../../support/lazy.js'
import type { Failure, Refused } from '../failures/failure.js'
import { isUnready, lookAgain } from './confirm.js'
import type { StackRun } from '../stack-run.js'
import { finishInPlace } from './finish-in-place.js'
import { waitTogether, type WaitEnding } from '../failures/wait-together.js'
import { waitingFor } from './waiting.js'
import { putInState } from './execute.js'

/** How often an object may stop being ready, and be awaited again. */
const MOST_LAPSES = 5

/** Carries out the recoveries that are waits, and records what got ready. */
export class Awaiter {
  constructor(
    private readonly run: StackRun,
    private readonly attempt: number,
  ) {}

  private readonly pauseMs = once(() =>
    this.run.budget.nextPauseMs(this.run.settings.maxAttempts - this.attempt),
  )

  async awaitAll(
    failures: readonly Failure[],
  ): Promise<{ hasWaited: boolean; refusals: Refused[] }> {
    const waits = failures.flatMap((failure) =>
      isWait(failure.decision.step) ? { failure, step: failure.decision.step } : [],
    )
    for (const { failure, step } of waits) {
      this.run.ledger.about(failure, { type: 'recovery-begun', recovery: recoveryOf(step) })
    }
    const endings = await this.waitFor(waits)
    const isDone = (failure: Failure) => (endings.get(failure) ?? 'done') === 'done'
    // What was ready early may have been replaced, or have lapsed, while the rest were awaited.
    for (let lapses = 0; endings.size > 0; lapses++) {
      const ready = waits.filter(
        ({ failure, step }) => step.kind === 'await-ready' && isDone(failure),
      )
      const lost = await lookAgain(
        this.run,
        ready.map(({ failure }) => failure),
      )
      for (const refused of lost) endings.set(...refused)
      const lapsed = ready.filter(({ failure }) => isDone(failure) && isUnready(failure))
      if (lapsed.length === 0) break
      if (lapses < MOST_LAPSES && waits.every(({ failure }) => isDone(failure))) {
        for (const ended of await this.waitFor(lapsed)) endings.set(...ended)
      } else
        for (const { failure } of lapsed) endings.set(failure, refuse('It did not stay ready.'))
    }
    const refusals: Refused[] = []
    for (const { failure, step } of waits) {
      const ending = isDone(failure) ? await this.afterWait(failure, step) : endings.get(failure)
      if (typeof ending === 'object') refusals.push([failure, ending])
    }
    return { hasWaited: endings.size > 0, refusals }
  }

  /** Forcing fields does an update's work, so no later apply would wait for what it starts. */
  async awaitForced(failures: readonly Failure[]): Promise<Refused[]> {
    const forced = failures.filter(
      ({ decision, evidence }) =>
        decision.step.kind === 'force-fields' &&
        liveObject(evidence?.observation)?.readiness !== undefined,
    )
    const lost = await lookAgain(this.run, forced)
    if (lost.length > 0) return lost
    const waits = forced.map((failure) => ({ failure, step: { kind: 'await-ready' } as const }))
    const endings = await this.waitFor(waits)
    return [...endings].flatMap(([failure, ending]): Refused[] =>
      typeof ending === 'object' ? [[failure, ending]] : [],
    )
  }

  /** How each wait ended. One that had nothing left to wait for is not among them. */
  private async waitFor(
    waits: { failure: Failure; step: Wait }[],
  ): Promise<Map<Failure, WaitEnding>> {
    const { ledger } = this.run
    const { cancel } = this.run.runtime
    const waiters = waits.flatMap(({ failure, step }) => {
      const waiting = waitingFor(this.run, step, failure, this.pauseMs)
      if (waiting) return { failure, waiting }
      const found = `Found it ${step.kind === 'retry' ? 'gone' : 'ready'} already.`
      ledger.did(failure, step.kind === 'replan' ? 'Planned again.' : found)
      return []
    })
    const endings = waiters.length > 0 ? await waitTogether(this.run, waiters) : []
    cancel.throwIfAborted()
    return new Map(waiters.map(({ failure }, index) => [failure, endings[index] ?? 'cut']))
  }

  private async afterWait(failure: Failure, step: Wait): Promise<'done' | Refusal> {
    const { ledger, platforms, runtime } = this.run
    const { evidence, decision } = failure
    if (evidence && decision.class === 'pending-deletion') {
      const { address, observation, target } = evidence
      // The namespace may have gone before the first look.
      const unseen = target.isWithinDeleted ? target.within : undefined
      const name = observation.kind === 'deleting' ? observation.name : unseen
      const object = await platforms.identify(target, runtime.cancel, name)
      ledger.append({ type: 'deletion-awaited', address, object })
    }
    if (evidence && step.kind === 'await-ready') {
      if (liveObject(evidence.observation)?.needsFinishing) return finishInPlace(this.run, failure)
      const { address, operation, updateLanded, isEdited = false } = evidence
      // What such an object lacks is for an update to set, and is nobody's hotfix.
      const mayLackValues = liveObject(evidence.observation)?.isProvidersView === true && !isEdited
      const isKept = step.then?.kind === 'untaint' && !mayLackValues
      const isOwnWork = (operation === 'update' && updateLanded) || isKept
      ledger.append({ type: 'readiness-awaited', address, isOwnWork, isEdited })
    }
    const then = 'then' in step ? step.then : undefined
    if (evidence && step.kind !== 'look-again' && (!then || then.kind === 'taint')) {
      const retry = retryOf({ ...evidence, isHalfMade: evidence.isHalfMade || then !== undefined })
      if (typeof retry !== 'string') return retry
      ledger.append({ type: 'retry-allowed', address: evidence.address, retry })
    }
    return then ? putInState(this.run, failure, then) : 'done'
  }
}
