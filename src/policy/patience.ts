// Some waits rest on a guess, and so get less than the whole budget.
import { advice, type Advice } from '../messages/advice.js'
import type { Choice, Limit, Symptom } from './model.js'
import type { ResourceStatus } from './status.js'

/** How long a new grant or object may take to show everywhere. */
export const FRESH_MS = 300_000

/** How long an object is read again. Each read is a pass of its round, which has few. */
const UNSEEN_MS = 15_000
const TYPO_MS = 30_000

export function readAgain(whyStop: string, nextStep: Advice): Choice {
  return [{ kind: 'read-again', limit: { ms: UNSEEN_MS, reason: whyStop, advice: nextStep } }]
}

export function limitOn(
  { cause, class: found }: Symptom,
  status?: ResourceStatus,
): Limit | undefined {
  const { label, nearest } = status?.misspelt ?? {}
  if (label && nearest) {
    return {
      ms: TYPO_MS,
      reason: `nothing in this run makes ${label}, and ${nearest} exists, so it is probably a typo`,
      advice: advice('fix-typo', label, nearest),
    }
  }
  if (cause === undefined || found !== 'not-ready') return undefined
  return {
    ms: FRESH_MS,
    reason: `${cause} has had five minutes to take effect`,
    advice: advice('check-grant', cause),
  }
}
