// The one way in which a backend is asked again and again.
import { lastChance, type Run } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import type { State } from '../../terraform/state/state.js'
import type { StackRun } from '../stack-run.js'

/** Tries until that gives a result: quickly at first, then gently. Undefined if `signal` aborts first. */
export async function poll<T>(
  { runtime }: Run,
  signal: AbortSignal,
  attempt: () => Promise<T | undefined>,
): Promise<T | undefined> {
  for (let tries = 0; tries === 0 || !signal.aborted; tries++) {
    const result = await attempt()
    if (result !== undefined) return result
    await runtime.clock.sleep(Math.min(500 * 1.3 ** tries, 10_000), signal)
  }
  return undefined
}

/** About ten seconds' worth. */
const READS_ON_ANY_ERROR = 8

/** The fault that has failed an apply may still be in the way, whatever its error says. */
export function readState(run: StackRun): Promise<State> {
  return withRetry(run, () => run.stack.state.read(), READS_ON_ANY_ERROR)
}

/** Tries `work` again within the budget while the backend is away, and so many times on any other error. */
export async function withRetry<T>(run: Run, work: () => Promise<T>, onAnyError = 0): Promise<T> {
  const { budget, classify, runtime } = run
  let last: unknown
  const attempt = async () => {
    try {
      return { value: await work() }
    } catch (error) {
      const found = classify({ severity: 'error', summary: messageOf(error), detail: '' }).class
      const isPassing = ['transient', 'throttled', 'state-unsaved'].includes(found)
      if (!isPassing && onAnyError-- <= 0) throw error
      last = error
      return undefined
    }
  }
  // Later tries are inside the budget too: a backend that never answers would otherwise cost none.
  const again = () => budget.spend(lastChance(runtime), (until) => poll(run, until, attempt))
  const done = (await attempt()) ?? (budget.remainingMs > 0 ? await again() : undefined)
  if (!done) throw last
  return done.value
}
