import type { WaitResult } from '../../platforms/observation.js'
import { refuse, type Refusal } from '../../policy/model.js'
import type { Waiting } from '../act/waiting.js'
import { formatDuration } from '../../support/text.js'
import type { FailureRef } from '../../record/events.js'
import type { Run } from '../../runtime/runtime.js'

export interface Waiter {
  failure: FailureRef
  waiting: Waiting
}

/** How a wait ended: well, badly, or cut short because another ended badly. */
export type WaitEnding = 'done' | 'cut' | Refusal

const TICK_MS = 1000

/** Runs waits side by side within the budget, showing progress, and notes what each came to. */
export function waitTogether(
  run: Run,
  waiters: readonly Waiter[],
  cancel = run.runtime.cancel,
): Promise<WaitEnding[]> {
  const { budget, ledger } = run
  const { clock, log } = run.runtime
  const started = clock.now()
  const budgetMs = budget.remainingMs
  const running = new Set(waiters)
  const giveUp = new AbortController()
  const finished = new AbortController()

  async function showProgress(): Promise<void> {
    while (!finished.signal.aborted) {
      const waits = [...running].map(({ waiting }) => waiting)
      const [first, ...others] = new Set(waits.map(({ waitingFor }) => waitingFor))
      const elapsedMs = clock.now() - started
      const longestMs = Math.max(...waits.map(({ lengthMs }) => lengthMs ?? budgetMs))
      log.progress({
        waitingFor: `${first ?? ''}${others.length > 0 ? `, and ${others.length} more` : ''}`,
        elapsedSeconds: elapsedMs / 1000,
        remainingSeconds: Math.max(0, longestMs - elapsedMs) / 1000,
      })
      await clock.sleep(TICK_MS, finished.signal)
    }
  }

  async function wait(waiter: Waiter, signal: AbortSignal): Promise<WaitEnding> {
    const { failure, waiting } = waiter
    const result = await waiting.run(signal)
    const seconds = (clock.now() - started) / 1000
    running.delete(waiter)
    ledger.about(failure, { type: 'time-spent', seconds })
    if ('facts' in result) ledger.about(failure, { type: 'evidence-added', evidence: result.facts })
    const isCut = cancel.aborted || giveUp.signal.aborted
    const said = `Waited ${formatDuration(seconds)} for ${waiting.waitingFor}.`
    ledger.did(failure, isCut ? said : (result.said ?? said))
    if (result.kind === 'done') return 'done'
    if (isCut) return 'cut'
    // Running out of time happens to all at once, and each should say so.
    if (result.kind !== 'unfinished') giveUp.abort()
    return refusalFor(result, waiting, budget.totalMs)
  }

  return budget.spend(cancel, async (within) => {
    const signal = AbortSignal.any([within, giveUp.signal])
    void showProgress()
    try {
      return await Promise.all(waiters.map((waiter) => wait(waiter, signal)))
    } finally {
      giveUp.abort()
      finished.abort()
      log.progress(null)
    }
  })
}

function refusalFor(
  result: Exclude<WaitResult, { kind: 'done' }>,
  { waitingFor }: Waiting,
  budgetMs: number,
): Refusal {
  switch (result.kind) {
    case 'unfinished': {
      const limit = formatDuration(budgetMs / 1000)
      return refuse(
        `"recovery-timeout" (${limit}) ran out while waiting for ${waitingFor}.`,
        result.advice,
      )
    }
    case 'hopeless':
      return refuse(`It is no use waiting for ${waitingFor}: ${result.reason}.`, result.advice)
    case 'unknown':
      return refuse(`There is no way to go on waiting for ${waitingFor}: ${result.reason}.`)
  }
}
