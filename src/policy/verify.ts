// Checks that an object must pass before the run continues.
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { liveObject, type Observation } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { refuseUnlessAllowed } from './allowed.js'
import { isRefusal, refuse, type Action, type Choice, type Policy, type Refusal } from './model.js'
import { retryOf } from './retry.js'
import { isGone, isUnready, liveOf, type ResourceStatus } from './status.js'

/**
 * Decides on a failed update that the next plan no longer has. That proves nothing, since the
 * object may still be updating or may have failed. So the object must be seen to be ready first.
 */
export function decideUpdate(status: ResourceStatus, hasUnappliedValues: boolean): Choice {
  const { type, target, observation, updateLanded, wasWaiting, mayTakeTime } = status
  const checkIt = advice('check-update')
  const retry = retryOf(status)
  if (isRefusal(retry)) return retry
  if (hasUnappliedValues && !updateLanded) return refuse(reason('update-only-in-state'), checkIt)
  if (isGone(status)) return refuse(reason('deleted-meanwhile', target.label))
  if (observation.kind === 'unknown' && can(target, 'observe')) {
    return refuse(reason('readiness-unreadable', observation.reason), checkIt)
  }
  if (isUnready(status)) return [{ kind: 'await-ready' }]
  if (liveOf(status) === 'ready' || (!wasWaiting && !mayTakeTime)) return []
  return refuse(
    reason('update-has-no-status', target.label),
    wasWaiting ? checkIt : advice('record-quick-update', type),
  )
}

/**
 * Checks a fresh read of an object that is about to be imported or untainted. Both go by name, and
 * the object may have changed during other waits since it was first read.
 */
export function confirmStatus(status: ResourceStatus, now: Observation): ResourceStatus | Refusal {
  const { target, inState } = status
  const { label } = target
  const [fate, before] = [
    inState === 'absent' ? 'imported' : 'kept',
    liveObject(status.observation),
  ] as const
  if (now.kind === 'unknown') {
    return refuse(
      reason('unreadable-before-kept', label, fate, now.reason),
      advice('run-again-once-readable'),
    )
  }
  if (now.kind !== 'present' || now.object.uid !== before?.uid) {
    return refuse(reason('deleted-before-kept', label, fate), advice('find-other-manager'))
  }
  const { unusable, matchesConfiguration, rewritten } = now.object
  if (unusable) {
    return refuse(
      reason(fate === 'kept' ? 'unfit-to-keep' : 'unfit-to-import', label, unusable.reason),
      unusable.advice,
    )
  }
  const isEdited =
    status.isEdited === true || (before?.matchesConfiguration === true && !matchesConfiguration)
  // No plan would show that the update reverts this edit, so the guard could not stop it.
  const isUndone = isEdited && target.writesOver === true && inState !== 'absent'
  return (
    (isUndone ? refuseRewritten(status, rewritten) : undefined) ?? {
      ...status,
      observation: now,
      isEdited,
    }
  )
}

/** The writes to make after a successful wait, given the object's current status. */
export function decideAfterWait(
  status: ResourceStatus,
  [wait, ...writes]: readonly Action[],
  policy: Policy,
): Choice {
  if (wait?.kind === 'read-again' || wait?.kind === 'list-again') return []
  if (wait?.kind === 'await-ready' && liveObject(status.observation)?.needsFinishing) {
    return refuseUnlessAllowed(policy, 'patch') ?? [{ kind: 'finish' }]
  }
  if (writes.some(({ kind }) => kind !== 'import-tainted')) return writes
  const retry = retryOf({ ...status, isHalfMade: status.isHalfMade || writes.length > 0 })
  return isRefusal(retry) ? retry : [{ kind: 'allow-retry', retry }, ...writes]
}

/** Refuses an object that was untainted on trial, since the next plan changes these `paths`. */
export function refuseDisagreement(status: ResourceStatus, paths: string[]): Refusal {
  return (
    refuseRewritten(status) ??
    refuse(reason('not-as-configured', paths), advice('declare-actual-values'))
  )
}

/** Refuses an object whose declared fields a controller or someone else has overwritten. */
export function refuseRewritten(
  { target, inState }: ResourceStatus,
  rewritten = target.rewritten,
): Refusal | undefined {
  return (
    rewritten &&
    refuse(
      reason('fields-rewritten', target.label, rewritten.fields, inState === 'tainted'),
      rewritten.advice,
    )
  )
}
