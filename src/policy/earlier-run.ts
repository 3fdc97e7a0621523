// An earlier run may have stopped while an object in state was not ready, which no plan shows.
import { advice } from '../messages/advice.js'
import { reason, type Reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { traitsOf } from '../platforms/traits.js'
import { refuseUnlessAllowed } from './allowed.js'
import { refuseDeliberateTaint } from './leftovers.js'
import {
  decisionOf,
  refuse,
  type Choice,
  type Decision,
  type Policy,
  type Trigger,
} from './model.js'
import { isGone, isUnready, type ResourceStatus } from './status.js'
import { decideLeftTainted, isKeptUnasked } from './tainted.js'

export function decideEarlierRun(
  status: ResourceStatus,
  { change, isResumed, mayBeDeliberate }: Extract<Trigger, { kind: 'earlier-run' }>,
  policy: Policy,
): Decision {
  const waiting = (choice: Choice) => decisionOf('wait-timeout', choice)
  if (change === 'unfinished') {
    return waiting(mayFinish(status, isResumed, policy) ? [{ kind: 'await-ready' }] : [])
  }
  if (status.inState === 'tainted') {
    const { isOnlyInState, isKept } = status
    const isLetGo = isGone(status) || (isOnlyInState && !isKept)
    const retry = isOnlyInState ? 'replace' : 'repeat'
    if (mayBeDeliberate && !isKept && !isLetGo && isKeptUnasked(status))
      return waiting(refuseDeliberateTaint(status.address))
    return waiting(isLetGo ? [{ kind: 'allow-retry', retry }] : decideLeftTainted(status))
  }
  const doubt = status.inState === 'tracked' ? doubtOn(status) : undefined
  if (doubt) return decisionOf('stale-plan', refuse(doubt, advice('check-then-plan')))
  return waiting(isUnready(status) ? [{ kind: 'await-ready' }] : [])
}

/** Whether the interrupted operation only had its wait left, and may be finished in place. */
function mayFinish(status: ResourceStatus, isResumed: boolean, policy: Policy): boolean {
  const { type, change, observation, owedActions } = status
  const { needsFinishing, createdAt, stuck } = liveObject(observation) ?? {}
  // Unless resuming, finish only an imported object. Terraform updates one that it recorded itself.
  const wasImported = traitsOf(type).wasImported?.(change.before, change.after) === true
  const isOurs = isResumed || (wasImported && createdAt !== undefined && !stuck)
  const isAllowed = !refuseUnlessAllowed(policy, 'wait', 'patch')
  return needsFinishing === true && isOurs && isAllowed && owedActions.length === 0
}

/** Why the change may have failed despite an empty plan: state may have saved its values. */
function doubtOn({ observation, mayTakeTime, change, target }: ResourceStatus): Reason | undefined {
  if (observation.kind === 'unknown') {
    return mayTakeTime ? reason('readiness-unreadable', observation.reason) : undefined
  }
  const object = liveObject(observation)
  if (!object) return reason('deleted-meanwhile', target.label)
  // A failed create leaves a taint, but a failed update leaves no trace in state.
  const isSilent = object.isProvidersView && !object.readiness
  return change.action === 'update' && isSilent && mayTakeTime
    ? reason('update-has-no-status', target.label)
    : undefined
}
