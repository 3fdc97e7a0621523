import { keyOf, liveObject } from '../../platforms/platform.js'
import { isWait, recoveryOf, refuse, type Refusal, type Wait } from '../../policy/model.js'
import { waitingFor } from './waiting.js'
import { once } from '../../support/lazy.js'
import type { Case, Refused } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { isUnready, recheck } from '../evidence/recheck.js'
import { waitTogether, type WaitEnding } from './wait-together.js'
import type { Writer } from './write.js'

/** How often an object may stop being ready, and be awaited again. */
const MOST_LAPSES = 5

/** Carries out the recoveries that are waits, and records what got ready. */
export class Awaiter {
  constructor(
    private readonly context: Context,
    private readonly attempt: number,
    private readonly contract: Contract | undefined,
    private readonly writer: Writer,
  ) {}

  private readonly pauseMs = once(() =>
    this.context.budget.nextPauseMs(this.context.settings.maxAttempts - this.attempt),
  )

  async awaitAll(cases: readonly Case[]): Promise<{ hasWaited: boolean; refusals: Refused[] }> {
    const waits = cases.flatMap((one) =>
      isWait(one.decision.step) ? { one, step: one.decision.step } : [],
    )
    for (const { one, step } of waits) one.entry.recovery = recoveryOf(step)
    const endings = await this.waitFor(waits)
    const isDone = (one: Case) => (endings.get(one) ?? 'done') === 'done'
    // What was ready early may have been replaced, or have lapsed, while the rest were awaited.
    for (let lapses = 0; endings.size > 0; lapses++) {
      const ready = waits.filter(({ one, step }) => step.kind === 'await-ready' && isDone(one))
      const lost = await recheck(
        ready.map(({ one }) => one),
        this.context.cancel,
      )
      for (const refused of lost) endings.set(...refused)
      const lapsed = ready.filter(({ one }) => isDone(one) && isUnready(one))
      if (lapsed.length === 0) break
      if (lapses < MOST_LAPSES && waits.every(({ one }) => isDone(one))) {
        for (const ended of await this.waitFor(lapsed)) endings.set(...ended)
      } else for (const { one } of lapsed) endings.set(one, refuse('It did not stay ready.'))
    }
    const refusals: Refused[] = []
    for (const { one, step } of waits) {
      const ending = isDone(one) ? await this.afterWait(one, step) : endings.get(one)
      if (typeof ending === 'object') refusals.push([one, ending])
    }
    return { hasWaited: endings.size > 0, refusals }
  }

  /** Forcing fields does an update's work, so no later apply would wait for what it starts. */
  async awaitForced(cases: readonly Case[]): Promise<Refused[]> {
    const forced = cases.filter(
      ({ decision, evidence }) =>
        decision.step.kind === 'force-fields' &&
        liveObject(evidence?.sighting)?.readiness !== undefined,
    )
    const lost = await recheck(forced, this.context.cancel)
    if (lost.length > 0) return lost
    const waits = forced.map((one) => ({ one, step: { kind: 'await-ready' } as const }))
    const endings = await this.waitFor(waits)
    return [...endings].flatMap(([one, ending]): Refused[] =>
      typeof ending === 'object' ? [[one, ending]] : [],
    )
  }

  /** How each wait ended. One that had nothing left to wait for is not among them. */
  private async waitFor(waits: { one: Case; step: Wait }[]): Promise<Map<Case, WaitEnding>> {
    const { stack, classify, clock, journal, cancel } = this.context
    const tools = { state: stack.state, classify, clock, pauseMs: this.pauseMs }
    const waiters = waits.flatMap(({ one, step }) => {
      const { entry, failure, evidence } = one
      const waiting = waitingFor(step, { ...failure, message: entry.message }, evidence, tools)
      if (waiting) return { one, entry, waiting }
      journal.did(entry, `Found it ${step.kind === 'retry' ? 'gone' : 'ready'} already.`)
      return []
    })
    const endings = waiters.length > 0 ? await waitTogether(this.context, waiters) : []
    cancel.throwIfAborted()
    return new Map(waiters.map(({ one }, index) => [one, endings[index] ?? 'cut']))
  }

  private async afterWait(one: Case, step: Wait): Promise<'done' | Refusal> {
    const { evidence, decision, entry } = one
    if (evidence && decision.class === 'pending-deletion') {
      const { sighting, handle } = evidence
      // The namespace may have gone before the first look.
      const wasNamespace = entry.message.includes('because it is being terminated')
      const unseen = (wasNamespace ? handle.within : undefined) ?? handle.label
      const label = sighting.kind === 'deleting' ? sighting.what : unseen
      this.contract?.waitedOut.add(await keyOf(handle, label, this.context.cancel))
    }
    if (evidence && step.kind === 'await-ready' && this.contract) {
      const isUpdated = evidence.operation === 'update' && evidence.updateLanded
      const awaited = isUpdated || step.then?.kind === 'untaint'
      Object.assign(this.contract.progress(evidence.address), {
        awaited,
        edited: evidence.isEdited,
      })
    }
    return 'then' in step && step.then ? this.writer.record(one, step.then) : 'done'
  }
}
