// Some waits rest on a guess, and so get less than the whole budget.
import type { Evidence, Limit, Symptom } from './model.js'

/** How long an object is looked for again. Each look is a pass of its round, which has few. */
export const UNSEEN_MS = 15_000

/** How long a new grant or object may take to show everywhere. */
export const FRESH_MS = 300_000
const TYPO_MS = 30_000

export function limitOn({ cause, class: found }: Symptom, evidence?: Evidence): Limit | undefined {
  const { label, nearest } = evidence?.misspelt ?? {}
  if (label && nearest) {
    return {
      ms: TYPO_MS,
      reason: `nothing in this run makes ${label}, and ${nearest} exists, so it is probably a typo`,
      advice: {
        text: `Did you mean ${nearest}? If not, make ${label} first, or write a rule for this error, which gets the whole of "recovery-timeout".`,
      },
    }
  }
  if (cause === undefined || found !== 'not-ready') return undefined
  return {
    ms: FRESH_MS,
    reason: `${cause} has had five minutes to take effect`,
    advice: { text: `Check that ${cause} gives what the error asks for.` },
  }
}
