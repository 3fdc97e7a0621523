// What the next apply may do about a failed write. The guard refuses any retry that is not allowed
// here, whichever recovery led to that apply.
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { importable, lookForIt } from './advice.js'
import { refuse, type Refusal, type Retry } from './model.js'
import { isGone, type ResourceStatus } from './status.js'

/** The most times that a provisioner may run, unless a user's rule matches its error. */
const MOST_RUNS = 2

export function retryOf(status: ResourceStatus): Retry | Refusal {
  const { operation, isAnother, target } = status
  const twice = refuseToRunScriptAgain(status)
  if (twice) return twice
  if (operation !== 'create') {
    return isAnother
      ? refuse(reason('another-object', target.label, operation), advice('find-maker'))
      : 'repeat'
  }
  if (status.isHalfMade && !isGone(status)) return refuseToReplace(status) ?? 'replace'
  const hasMadeNothing = status.effect === 'refused' || target.search?.kind === 'none'
  return hasMadeNothing || status.isNamedOnce ? 'repeat' : refuseDuplicate(status)
}

/** Whether a re-run that knows nothing of this run would do no harm and hide no failure. */
export function isSafeToRerun(status: ResourceStatus): boolean {
  const retry = retryOf(status)
  if (status.operation === 'update') return retry === 'repeat' && status.effect === 'refused'
  return status.isHalfMade ? retry === 'replace' && status.isOnlyInState : retry === 'repeat'
}

export function refuseToRunScriptAgain(status: ResourceStatus): Refusal | undefined {
  const { provisionerRuns, isOnlyInState, isUsersRule, hasProvisionerFailed } = status
  if (provisionerRuns === 0) return undefined
  const isCreate = status.operation === 'create'
  const check = (takesRule: boolean) => advice('check-provisioner', isCreate, takesRule)
  if (status.isCutOff) return refuse(reason('provisioner-cut-off'), check(false))
  if (isUsersRule) return undefined

  if (hasProvisionerFailed && !isOnlyInState) {
    // Do not suggest adding a rule if the object could not be replaced even with one.
    const mustStay = isCreate && (!status.isNewObject || status.isKept)
    return refuse(
      reason(isCreate ? 'provisioner-needs-new-object' : 'provisioner-half-done'),
      mustStay ? { ...check(false), followedBy: advice('untaint', status.address) } : check(true),
    )
  }
  return provisionerRuns < MOST_RUNS
    ? undefined
    : refuse(reason('provisioner-ran-twice'), check(true))
}

function refuseToReplace(status: ResourceStatus): Refusal | undefined {
  const { type, record, hasProvisionerFailed, isUsersRule } = status
  const { label } = status.target
  const { createdAt, isReplaceable = record.isReplaceable } = liveObject(status.observation) ?? {}
  if (status.isKept) return refuse(reason('would-destroy-kept', label))
  if (status.isOnlyInState) return undefined
  if (!status.isNewObject) {
    const isUnknown = createdAt === undefined && !record.naming
    return refuse(
      reason('would-destroy-older', label),
      isUnknown ? advice('record-naming', type) : undefined,
    )
  }
  const mayReplace = isReplaceable === true || (hasProvisionerFailed && isUsersRule)
  return mayReplace ? undefined : refuse(reason('would-destroy', label))
}

/** Whether a failed `create_before_destroy` may have made an object that is not in state. */
export function isBesideOld({ operation, inState, isHalfMade }: ResourceStatus): boolean {
  return operation === 'create' && inState !== 'absent' && !isHalfMade
}

/** Advises a delete, since Terraform ignores an import to an address that is in state. */
export function refuseBesideOld({ target, address }: ResourceStatus): Refusal {
  return refuse(
    reason('may-be-beside-old', target.label, address),
    advice('delete-new-object-if-there'),
  )
}

export function refuseDuplicate(status: ResourceStatus): Refusal {
  const { address, target } = status
  const why = reason('may-duplicate', status.wasWaiting)
  const candidates = target.search?.candidates.map(({ name, importId }) => ({
    ...importable({ address, target: { importId } }),
    name,
  }))
  if (candidates?.[0]) return refuse(why, advice('import-candidate', candidates))
  const alternative = status.record.naming ? undefined : advice('record-naming', status.type)
  return refuse(why, { ...lookForIt(status), alternative })
}
