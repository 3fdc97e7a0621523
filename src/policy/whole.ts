// An import or an untaint stands in for the rest of a create, so it takes proof that nothing is left.
import { advice } from '../messages/advice.js'
import { reason, type StandIn } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import type { LateStep } from '../platforms/records/record.js'
import { refuse, type Refusal } from './model.js'
import type { ResourceStatus } from './status.js'

/** For an object of ours that is to be kept. Undefined if it is whole, and can be seen to be ready. */
export function refuseToKeep(status: ResourceStatus, by: StandIn): Refusal | undefined {
  const refusal = refuseToSkipScripts(status, by) ?? refuseUnlessWhole(status)
  return refusal ?? (isReadinessKnown(status) ? undefined : refuseWithoutStatus(status))
}

/** What only Terraform itself can do for a resource, whoever has made its object. */
export function refuseToSkipScripts(status: ResourceStatus, by: StandIn): Refusal | undefined {
  if (!status.hasCreateProvisioner) return refuseToSkipActions(status, by)
  return refuse(reason('skips-provisioner', status.target.label, by))
}

/** For a recovery that stands in for the resource's change. Undefined if that invokes nothing. */
export function refuseToSkipActions(
  { target, owedActions }: ResourceStatus,
  by: StandIn,
): Refusal | undefined {
  if (owedActions.length === 0) return undefined
  return refuse(
    reason('skips-actions', target.label, by, owedActions),
    advice('let-terraform-invoke'),
  )
}

export function refuseToSkipSteps(lateSteps: readonly LateStep[]): Refusal {
  const steps = lateSteps.map(({ does, argument }) => does + (argument ? ` (${argument})` : ''))
  return refuse(reason('skips-steps', steps), advice('do-step-by-hand'))
}

export function refuseWithoutStatus({ target, type, wasWaiting }: ResourceStatus): Refusal {
  return refuse(
    reason('no-status', target.label),
    wasWaiting ? undefined : advice('record-ready-at-once', type),
  )
}

/** For an object whose create was cut short. Undefined if that create had nothing left but to wait. */
function refuseUnlessWhole(status: ResourceStatus): Refusal | undefined {
  const { target, type, record, lateSteps, unreadArguments, hasUsersWord } = status
  if (status.hasCreateEnded) return undefined
  if (lateSteps.length > 0) return refuseToSkipSteps(lateSteps)
  if (record.isWhole) return undefined

  const addRecord = advice('record-whole', type, isReadinessKnown(status))
  if (!hasUsersWord) return refuse(reason('no-record', type), addRecord)
  if (!unreadArguments) return refuse(reason('arguments-unknown', target.label), addRecord)
  return unreadArguments[0]
    ? refuse(reason('arguments-unread', unreadArguments), addRecord)
    : undefined
}

/** Whether its object shows a status, or is known to need none. */
function isReadinessKnown({ observation, record, wasWaiting, hasCreateEnded }: ResourceStatus) {
  const object = liveObject(observation)
  if (object?.readiness || hasCreateEnded) return true
  // A platform knows each wait of its own. A cloud's provider may wait only to find the object.
  return record.isReadyAtOnce === true && (!wasWaiting || object?.isProvidersView === true)
}
