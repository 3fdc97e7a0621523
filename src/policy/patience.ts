// Time limits for waits that rest on a guess, and so do not get the whole `recovery-timeout`.
import { FRESH_DELETION, FRESH_DEPENDENCY, LIFTED_BARRIER } from '../diagnose/rules/outcomes.js'
import { advice, type Advice } from '../messages/advice.js'
import type { Choice, Limit, Symptom } from './model.js'
import type { ResourceStatus } from './status.js'

/** How long a new grant or object may take to show everywhere. */
export const FRESH_MS = 300_000

/** How long to keep re-reading an object. Each read uses one of a round's few passes. */
const UNSEEN_MS = 15_000
const TYPO_MS = 30_000
/** Short, since an error whose only excuse is a new dependency is usually a real mistake. */
const HUNCH_MS = 60_000
/** The limit for a delete with no sign that its obstacle will go. Covers an API server restart. */
const DOUBT_MS = 60_000

export function readAgain(whyStop: string, nextStep: Advice): Choice {
  return [{ kind: 'read-again', limit: { ms: UNSEEN_MS, reason: whyStop, advice: nextStep } }]
}

export function limitOn(
  { cause, rule, class: found, isHeldByOthers, mayBeGone }: Symptom,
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
  if (mayBeGone) return { ms: DOUBT_MS, reason: 'the cluster has not answered for a minute' }
  if (isHeldByOthers && status?.observation.kind !== 'deleting') {
    return { ms: DOUBT_MS, reason: 'this run has deleted nothing that may have held it' }
  }
  if (cause === undefined || found !== 'not-ready') return undefined
  if (rule === FRESH_DEPENDENCY.rule) {
    const reason = `${cause} has had a minute to become usable`
    return { ms: HUNCH_MS, reason, advice: FRESH_DEPENDENCY.advice }
  }
  const removal = [LIFTED_BARRIER, FRESH_DELETION].find((one) => one.rule === rule)
  return {
    ms: FRESH_MS,
    reason: `${removal ? `the change to ${cause}` : cause} has had five minutes to take effect`,
    advice: removal?.advice ?? advice('check-grant', cause),
  }
}
