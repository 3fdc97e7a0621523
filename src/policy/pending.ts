// Decides on objects with an operation that began and never ended, such as a pending Helm release.
import { isFinal } from '../diagnose/types.js'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { decideAdoption, refuseToImport } from './adoption.js'
import { isRefusal, refuse, type Choice, type Policy, type Symptom } from './model.js'
import type { ResourceStatus } from './status.js'

/** Undefined if no unfinished operation affects the decision. */
export function decidePending(
  error: Symptom,
  status: ResourceStatus,
  policy: Policy,
): Choice | undefined {
  return decideMarked(error, status, policy) ?? refuseToCutShort(error, status)
}

/**
 * Decides on an object that is marked as busy, which stops its provider from changing it. The mark
 * is cleared only if this run's operation left it, or `adopt` lists the resource.
 */
function decideMarked(error: Symptom, status: ResourceStatus, policy: Policy): Choice | undefined {
  const { address, target, operation, observation } = status
  const { stuck, unusable } = liveObject(observation) ?? {}
  if (!stuck) return undefined
  if (stuck.isOwn) return [{ kind: 'mark-failed', isOwn: true }]

  const isTaken = error.class === 'already-exists' && !target.aboutAnotherObject
  if (operation === 'delete' || !(isTaken || error.class === 'write-conflict')) return undefined
  if (!findAdoptEntry(policy.adopt, address)) {
    return isTaken && !unusable
      ? refuse(reason('operation-pending', target.label), stuck.advice)
      : undefined
  }
  // Clear the mark only if the operation can then be finished.
  if (operation === 'create') {
    const adoption = decideAdoption(status, policy)
    if (isRefusal(adoption) || !policy.recover.includes('import') || refuseToImport(status))
      return adoption
  } else if (unusable) {
    return refuse(reason('unfit-to-finish', target.label, unusable.reason), unusable.advice)
  }
  return [{ kind: 'mark-failed', isOwn: false }]
}

/** Refuses to retry an update that reached the object but left it unfit to finish. */
function refuseToCutShort(error: Symptom, { operation, observation, target }: ResourceStatus) {
  const { hasUpdate, unusable } = liveObject(observation) ?? {}
  if (operation !== 'update' || !can(target, 'finish') || isFinal(error.class) || target.undone)
    return undefined
  if (!hasUpdate || !unusable) return undefined
  return refuse(reason('unfit-to-finish', target.label, unusable.reason), unusable.advice)
}

/** Refuses an uninstall that cannot continue, or whose leftover objects cannot be listed. */
export function refuseUninstall({ address, operation, target, observation }: ResourceStatus) {
  if (operation !== 'delete') return undefined
  if (observation.kind === 'unknown' && observation.mayHaveRemains)
    return refuse(reason('remains-unseen', target.label), advice('look-for-remains', address))
  const { unservedKinds: kinds = [] } = liveObject(observation) ?? {}
  if (kinds.length === 0) return undefined
  return refuse(
    reason('kind-not-served', target.label, kinds),
    advice('forget-release', kinds, address),
  )
}
