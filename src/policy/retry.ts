// What the next apply may do about a write that failed. The guard refuses whatever this has not
// allowed, whichever step has led to that apply.
import { liveObject } from '../platforms/observation.js'
import { lookForIt, recordToPaste, untaintByHand } from './advice.js'
import { refuse, type Evidence, type Refusal } from './model.js'

/** `replace` destroys the object that a failed create has left tainted, and creates it anew. */
export type Retry = 'repeat' | 'replace'

/** How often a provisioner runs in all, unless a user's rule matches. */
const MOST_RUNS = 2

export function retryOf(evidence: Evidence): Retry | Refusal {
  const { operation, observation, isAnother, target } = evidence
  const twice = refuseToRunScriptAgain(evidence)
  if (twice) return twice
  if (operation !== 'create') {
    if (!isAnother) return 'repeat'
    return refuse(
      `${target.label} is a new object, and not the one that was to be ${operation}d.`,
      {
        text: 'Find out what has made it. Then plan again.',
      },
    )
  }
  const isGone = observation.kind === 'absent' || observation.kind === 'deleting'
  if (evidence.isHalfMade && !isGone) return refuseToReplace(evidence) ?? 'replace'
  return evidence.effect === 'refused' || evidence.isNamedOnce
    ? 'repeat'
    : refuseDuplicate(evidence)
}

/** Whether a new run, which knows nothing of this one, can do no harm and hide no failure. */
export function isSafeToRerun(evidence: Evidence): boolean {
  const retry = retryOf(evidence)
  if (evidence.operation === 'update') return retry === 'repeat' && evidence.effect === 'refused'
  return evidence.isHalfMade ? retry === 'replace' && evidence.isOnlyInState : retry === 'repeat'
}

export function refuseToRunScriptAgain(evidence: Evidence): Refusal | undefined {
  const { operation, provisionerRuns, isOnlyInState, isUsersRule, hasProvisionerFailed } = evidence
  if (provisionerRuns === 0) return undefined
  const text = `Check what the provisioner has done. The next apply runs it again${operation === 'create' ? ', on a new object' : ''}.`
  if (evidence.isCutOff) {
    const reason = 'Its provisioner may have run, in part or whole, and a retry would run it again.'
    return refuse(reason, { text })
  }
  if (isUsersRule) return undefined
  const byRule = `${text} To have it retried, write a rule for this error.`
  if (hasProvisionerFailed && !isOnlyInState) {
    // A rule would not get it replaced.
    const mustStay = operation === 'create' && (!evidence.isNewObject || evidence.isKept)
    const reason =
      operation === 'create'
        ? 'Running its provisioner again would take destroying its object.'
        : 'Its provisioner may have done a part of its work on the object.'
    const byHand = untaintByHand(evidence.address)
    return refuse(
      reason,
      mustStay ? { ...byHand, text: `${text} ${byHand.text}` } : { text: byRule },
    )
  }
  if (provisionerRuns < MOST_RUNS) return undefined
  return refuse('Its provisioner has run twice, and a retry would run it again.', { text: byRule })
}

function refuseToReplace(evidence: Evidence): Refusal | undefined {
  const { target, record, isNewObject, isOnlyInState, hasProvisionerFailed, isUsersRule } = evidence
  if (evidence.isKept) return refuse(`A retry would destroy ${target.label}, which "keep" lists.`)
  if (isOnlyInState) return undefined
  if (!isNewObject) {
    const reason = `A retry would destroy ${target.label}, and nothing shows that this run's create made it.`
    const isUnknown = liveObject(evidence.observation)?.createdAt === undefined && !record.naming
    return refuse(reason, isUnknown ? namingToPaste(evidence) : undefined)
  }
  const isReplaceable = liveObject(evidence.observation)?.isReplaceable ?? record.isReplaceable
  if (isReplaceable === true || (hasProvisionerFailed && isUsersRule)) return undefined
  return refuse(`A retry would destroy ${target.label}.`)
}

export function refuseDuplicate(evidence: Evidence): Refusal {
  const what = evidence.wasWaiting
    ? 'Its create was accepted'
    : 'Nothing shows that its create was turned away'
  const advice = lookForIt({ ...evidence, observation: undefined })
  return refuse(`${what}, so its object may exist. A second create could make a duplicate.`, {
    ...advice,
    ...(!evidence.record.naming && { alternative: namingToPaste(evidence) }),
  })
}

function namingToPaste({ type }: Evidence) {
  const text = `If the API refuses a second ${type} with the same arguments, add this to the rules file, so that it is retried.`
  return recordToPaste(text, type, ['naming: unique'])
}
