// An import or an untaint skips the rest of a create, so it needs proof that no step was left.
import { advice } from '../messages/advice.js'
import { reason, type StandIn } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import type { LateStep } from '../platforms/records/record.js'
import { refuse, type Refusal } from './model.js'
import type { ResourceStatus } from './status.js'

/** Refuses to keep an object that we created unless it is whole and its readiness is known. */
export function refuseToKeep(status: ResourceStatus, by: StandIn): Refusal | undefined {
  const refusal = refuseToSkipScripts(status, by) ?? refuseUnlessWhole(status)
  return refusal ?? (isReadinessKnown(status) ? undefined : refuseWithoutStatus(status))
}

/** Refuses a recovery that would skip a provisioner or an action, which only Terraform runs. */
export function refuseToSkipScripts(status: ResourceStatus, by: StandIn): Refusal | undefined {
  if (!status.hasCreateProvisioner) return refuseToSkipActions(status, by)
  return refuse(reason('skips-provisioner', status.target.label, by))
}

/** Refuses a recovery that would skip the actions which the resource's change triggers. */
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

/** Refuses the object of an interrupted create, unless that create only had its wait left. */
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

/** Whether the object shows a status, or is known to need none. */
function isReadinessKnown({ observation, record, wasWaiting, hasCreateEnded }: ResourceStatus) {
  const object = liveObject(observation)
  if (object?.readiness || hasCreateEnded) return true
  // A failed wait contradicts the record, except that a cloud provider may wait just to
  // find the object.
  return record.isReadyAtOnce === true && (!wasWaiting || object?.isProvidersView === true)
}
