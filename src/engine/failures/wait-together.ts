import { reason } from '../../messages/reasons.js'
import { step, type Step } from '../../messages/steps.js'
import type { WaitResult } from '../../platforms/observation.js'
import { refuse, type Refusal } from '../../policy/model.js'
import type { FailureRef } from '../../record/events.js'
import { lastChance, type Run } from '../../runtime/runtime.js'

/** A wait that is ready to run. */
export interface Waiting {
  /** Completes the phrase "waiting for". */
  waitingFor: string
  /** How long the wait takes, if that is known beforehand. */
  lengthMs?: number
  /** Resolves to the result. `done` is the step to report, if it was more than waiting. */
  run(signal: AbortSignal): Promise<WaitResult & { done?: Step }>
}

interface Waiter<F> {
  failure: F
  waiting: Waiting
}

/** How a wait ended. It is `cut` if it was stopped early, as when another wait failed. */
export type WaitEnding = 'done' | 'cut' | Refusal

type Unmet = Exclude<WaitResult, { kind: 'done' }>

const TICK_MS = 1000

/**
 * Runs waits in parallel within the budget, shows progress, and records each result. `isToBeCut` is
 * called every second with the failures still waiting, and stops them all by returning true.
 */
export async function waitTogether<F extends FailureRef>(
  run: Run,
  waiters: readonly Waiter<F>[],
  cancel = run.runtime.cancel,
  isToBeCut?: (failures: F[], elapsedMs: number) => boolean,
): Promise<Map<F, WaitEnding>> {
  if (waiters.length === 0) return new Map()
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
      const failures = [...running].map(({ failure }) => failure)
      if (isToBeCut?.(failures, elapsedMs)) giveUp.abort()
      await clock.sleep(TICK_MS, finished.signal)
    }
  }

  async function wait(waiter: Waiter<F>, signal: AbortSignal): Promise<WaitEnding> {
    const { failure, waiting } = waiter
    const result = await waiting.run(signal)
    const seconds = (clock.now() - started) / 1000
    running.delete(waiter)
    ledger.about(failure, { type: 'time-spent', seconds })
    if ('facts' in result) ledger.about(failure, { type: 'evidence-added', evidence: result.facts })
    const isCut = cancel.aborted || giveUp.signal.aborted
    const waited = step('waited', seconds * 1000, waiting.waitingFor)
    ledger.did(failure, isCut ? waited : (result.done ?? waited))
    if (result.kind === 'done') return 'done'
    // A hopeless wait reports its own reason, even if another wait failed first.
    if (cancel.aborted || (isCut && result.kind !== 'hopeless')) return 'cut'
    // All waits run out of time together, so do not cut the others: each should report the timeout.
    if (result.kind !== 'unfinished') giveUp.abort()
    return refusalFor(result, waiting.waitingFor, budget.totalMs)
  }

  return budget.spend(cancel, async (within) => {
    const signal = AbortSignal.any([within, giveUp.signal])
    void showProgress()
    try {
      const end = async (one: Waiter<F>) => [one.failure, await wait(one, signal)] as const
      return new Map(await Promise.all(waiters.map(end)))
    } finally {
      giveUp.abort()
      finished.abort()
      log.progress(null)
    }
  })
}

/** Runs a wait that is needed to protect state, so an interrupt does not stop it at once. */
export async function waitForState(
  run: Run,
  failure: FailureRef,
  waiting: Waiting,
  ifStopped: Refusal,
) {
  const endings = await waitTogether(run, [{ failure, waiting }], lastChance(run.runtime))
  const ending = endings.get(failure)
  if (ending === 'done') return undefined
  return typeof ending === 'object' ? ending : ifStopped
}

export function refusedIn<F>(endings: ReadonlyMap<F, WaitEnding>): (readonly [F, Refusal])[] {
  return [...endings].flatMap(([one, ending]) =>
    typeof ending === 'object' ? [[one, ending]] : [],
  )
}

function refusalFor(result: Unmet, waitingFor: string, budgetMs: number): Refusal {
  switch (result.kind) {
    case 'unfinished':
      return refuse(reason('out-of-time', waitingFor, budgetMs), result.advice)
    case 'hopeless':
      return refuse(reason('wait-is-hopeless', waitingFor, result.reason), result.advice)
    case 'unknown':
      return refuse(reason('wait-cannot-go-on', waitingFor, result.reason))
  }
}
