import { lastChance, type Run } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { pollPauseMs } from './lock.js'

/** Makes a write to state, and tries it again within the budget while the backend is away. */
export async function patiently(run: Run, write: () => Promise<void>): Promise<void> {
  const { budget, classify, runtime } = run
  const signal = lastChance(runtime)
  for (let tries = 0; ; tries++) {
    try {
      // A backend that never answers would otherwise cost no budget.
      await (tries === 0 ? write() : budget.spend(signal, write))
      return
    } catch (error) {
      const found = classify({ severity: 'error', summary: messageOf(error), detail: '' }).class
      const isPassing = ['transient', 'throttled', 'state-unsaved'].includes(found)
      if (!isPassing || budget.remainingMs <= 0 || signal.aborted) throw error
      await budget.spend(signal, (until) => runtime.clock.sleep(pollPauseMs(tries), until))
    }
  }
}
