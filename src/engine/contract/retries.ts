// The part of the guard that holds the rules of a retry. It is pure.
import { uniq } from 'es-toolkit/array'
import { reason, type Reason } from '../../messages/reasons.js'
import { isOnlyInState, isSeenThroughProvider } from '../../platforms/traits.js'
import { childrenOf, scalarsOf, type Path } from '../../support/json.js'
import { isRespelt } from '../../support/respelt.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import { after, at, differences } from './compare.js'
import type { Progress } from './progress.js'
import type { Allowances, Violation } from './verdict.js'

/** What a later plan would do after a write that failed, without the proof that this takes. */
export function unprovenRetries(
  progress: Progress,
  plan: Plan,
  allowances: Allowances,
): Violation[] {
  return plan.changes.flatMap((change): Violation[] => {
    if (change.mode !== 'managed' || allowances.imports.has(change.address)) return []
    const why = unprovenRetry(progress, change, allowances)
    return why ? [{ kind: 'unproven', change, reason: why }] : []
  })
}

function unprovenRetry(
  progress: Progress,
  { address, action, type, reason: cause, deposed, createsFirst }: ResourceChange,
  allowances: Allowances,
): Reason | undefined {
  const { allowed, isHalfMade, adopted } = progress.of(address)
  // Its object has been kept, so the rest of the guard takes it for finished work.
  if (adopted === 'recorded') return undefined
  const removes = action === 'delete' || action === 'replace'
  if (removes && !deposed && progress.hasFailedLast(address, 'delete') && !allowed) {
    if (allowances.hasDestroyProvisioner(address)) return reason('provisioner-would-rerun')
  }
  if (deposed !== undefined || (action !== 'create' && action !== 'replace')) return undefined

  if (isHalfMade && cause === 'replace_because_tainted') {
    if (allowed !== 'replace') return reason('would-destroy', 'its tainted object')
    // The new object may have the identity of the old, whose deletion would then take it along.
    return createsFirst && !isOnlyInState(type) ? reason('would-destroy-successor') : undefined
  }
  const mayExist =
    progress.hasFailedLast(address, 'create') && progress.effectOf(address, 'create') !== 'refused'
  return mayExist && !allowed
    ? reason('may-duplicate', progress.effectOf(address, 'create') === 'accepted')
    : undefined
}

/**
 * The values of a create that were to come after its wait, where an import or an untaint has stood in
 * for that create, and where no plan will send them: `ignore_changes`, or the provider, hides them.
 */
export function unsentValues(progress: Progress, plan: Plan, allowances: Allowances): Violation[] {
  return plan.changes.flatMap((change): Violation[] => {
    const { address, action, deposed, type } = change
    const agreed = progress.contract.change(address)
    const isOpen = progress.of(address).isStandIn && !progress.has(address, 'update', 'complete')
    if (!agreed || !isOpen || deposed || !isSeenThroughProvider(type)) return []
    if (action !== 'no-op' && action !== 'update') return []

    const isSet = (one: ResourceChange, path: Path) => {
      const { known, unknown } = at(after(one), ...path)
      return unknown === true || (Boolean(known) && scalarsOf(known).some(Boolean))
    }
    const isLost = (path: Path) => {
      const [wanted, planned] = [agreed, change].map((one) => at(after(one), ...path).known)
      // An ignored one may still have the default that the create was to change.
      const isIgnored = wanted != null && allowances.isIgnored(address, String(path[0]))
      return isIgnored ? !isRespelt(wanted, planned) : isSet(agreed, path) && !isSet(change, path)
    }
    // A comparison passes over what the first plan did not know.
    const unknowns = childrenOf(agreed.unknown).flatMap(([name, mask]) =>
      mask === true ? [[name]] : [],
    )
    const paths = [
      ...differences(after(agreed), after(change), true),
      ...unknowns.filter(([name]) => allowances.isIgnored(address, String(name))),
    ].filter(
      (path) => path[0] !== 'timeouts' && isLost(path) && !allowances.isComputed(change, path),
    )
    const names = uniq(paths.map(([name]) => String(name)))
    return names[0] ? [{ kind: 'unsent', change, reason: reason('arguments-unsent', names) }] : []
  })
}
