// Polling and retries for calls to the state backend.
import type { RunWithRules } from '../../runtime/rules.js'
import { lastChance, type Run } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import type { State } from '../../terraform/state/state.js'
import type { StackRun } from '../stack-run.js'

/** Repeats `attempt`, with backoff, until it gives a result. Undefined if `signal` aborts. */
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

/** How many times to retry reading state on any error. That takes about ten seconds. */
const READS_ON_ANY_ERROR = 8

/** Reads state, retrying on any error: the fault that failed the apply may affect it too. */
export function readState(run: StackRun): Promise<State> {
  return withRetry(run, () => run.stack.state.read(), READS_ON_ANY_ERROR)
}

/** Retries `work` within the budget on temporary errors, and `onAnyError` times on others. */
export async function withRetry<T>(
  run: RunWithRules,
  work: () => Promise<T>,
  onAnyError = 0,
): Promise<T> {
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
  // The retries count against the budget too, or a backend that hangs would never use it up.
  const again = () => budget.spend(lastChance(runtime), (until) => poll(run, until, attempt))
  const done = (await attempt()) ?? (budget.remainingMs > 0 ? await again() : undefined)
  if (!done) throw last
  return done.value
}
