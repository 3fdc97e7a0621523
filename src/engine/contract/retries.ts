// The part of the guard that checks retries of failed writes. Does no I/O.
import { uniq } from 'es-toolkit/array'
import { reason, type Reason } from '../../messages/reasons.js'
import { isOnlyInState, isSeenThroughProvider } from '../../platforms/traits.js'
import { childrenOf, scalarsOf, type Path } from '../../support/json.js'
import { isRespelt } from '../../support/respelt.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { after, afterAt, differences } from './compare.js'
import { isCurrentManaged } from './contract.js'
import type { Progress } from './progress.js'
import type { Allowances, Violation } from './verdict.js'

/** A violation if the change would repeat a failed write that the policy has not allowed. */
export function unprovenRetry(
  progress: Progress,
  allowances: Allowances,
  change: ResourceChange,
): Violation | undefined {
  const { address, action, type, reason: cause, createsFirst } = change
  if (!isCurrentManaged(change) || allowances.imports.has(address)) return undefined
  const { allowed, isHalfMade, adopted } = progress.of(address)
  // The object was imported or untainted, so the rest of the guard treats it as finished.
  if (adopted === 'recorded') return undefined
  const unproven = (why: Reason): Violation => ({ kind: 'unproven', change, reason: why })
  const removes = action === 'delete' || action === 'replace'
  if (removes && progress.hasFailedLast(address, 'delete') && !allowed) {
    if (allowances.hasDestroyProvisioner(address))
      return unproven(reason('provisioner-would-rerun'))
  }
  if (action !== 'create' && action !== 'replace') return undefined

  if (isHalfMade && cause === 'replace_because_tainted') {
    if (allowed !== 'replace') return unproven(reason('would-destroy', 'its tainted object'))
    // With `create_before_destroy`, both objects may share an ID, so the delete would remove the
    // new one.
    const mayTakeAlong = createsFirst && !isOnlyInState(type)
    return mayTakeAlong ? unproven(reason('would-destroy-successor')) : undefined
  }
  if (allowed || !progress.hasFailedLast(address, 'create')) return undefined
  const effect = progress.effectOf(address, 'create')
  return effect === 'refused' ? undefined : unproven(reason('may-duplicate', effect === 'accepted'))
}

/**
 * A violation if an import or an untaint skipped the end of a create, and no plan will send the
 * values that the create had left to set, because `ignore_changes` or the provider hides them.
 */
export function unsentValues(
  progress: Progress,
  allowances: Allowances,
  change: ResourceChange,
): Violation | undefined {
  const { address, action, deposed, type } = change
  const agreed = progress.contract.change(address)
  const isOpen = progress.of(address).isStandIn && !progress.has(address, 'update', 'complete')
  if (!agreed || !isOpen || deposed || !isSeenThroughProvider(type)) return undefined
  if (action !== 'no-op' && action !== 'update') return undefined

  const isIgnored = ([name]: Path) => allowances.isIgnored(address, String(name))
  const isSet = (one: ResourceChange, path: Path) => {
    const { known, unknown } = afterAt(one, path)
    return unknown === true || (Boolean(known) && scalarsOf(known).some(Boolean))
  }
  const isLost = (path: Path) => {
    const [wanted, planned] = [agreed, change].map((one) => afterAt(one, path).known)
    // An ignored argument may still have the default that the create was going to change.
    if (wanted != null && isIgnored(path)) return !isRespelt(wanted, planned)
    return isSet(agreed, path) && !isSet(change, path)
  }
  // `differences` skips values that were unknown in the first plan, so check those separately.
  const unknowns = childrenOf(agreed.unknown).flatMap(([name, mask]) =>
    mask === true ? [[name]] : [],
  )
  const names = [...differences(after(agreed), after(change), true), ...unknowns.filter(isIgnored)]
    .filter(
      (path) => path[0] !== 'timeouts' && isLost(path) && !allowances.isComputed(change, path),
    )
    .map(([name]) => String(name))
  if (!names[0]) return undefined
  return { kind: 'unsent', change, reason: reason('arguments-unsent', uniq(names)) }
}
