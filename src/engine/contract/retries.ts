// The part of the guard that holds the rules of a retry. It is pure.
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

/** What a later plan would do after a write that failed, without the proof that this takes. */
export function unprovenRetry(
  progress: Progress,
  allowances: Allowances,
  change: ResourceChange,
): Violation | undefined {
  const { address, action, type, reason: cause, createsFirst } = change
  if (!isCurrentManaged(change) || allowances.imports.has(address)) return undefined
  const { allowed, isHalfMade, adopted } = progress.of(address)
  // Its object has been kept, so the rest of the guard takes it for finished work.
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
    // The new object may have the identity of the old, whose deletion would then take it along.
    const mayTakeAlong = createsFirst && !isOnlyInState(type)
    return mayTakeAlong ? unproven(reason('would-destroy-successor')) : undefined
  }
  if (allowed || !progress.hasFailedLast(address, 'create')) return undefined
  const effect = progress.effectOf(address, 'create')
  return effect === 'refused' ? undefined : unproven(reason('may-duplicate', effect === 'accepted'))
}

/**
 * The values of a create that were to come after its wait, where an import or an untaint has stood in
 * for that create, and where no plan will send them: `ignore_changes`, or the provider, hides them.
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
    // An ignored one may still have the default that the create was to change.
    if (wanted != null && isIgnored(path)) return !isRespelt(wanted, planned)
    return isSet(agreed, path) && !isSet(change, path)
  }
  // A comparison passes over what the first plan did not know.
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
