// Records the effect that each failed write of an apply had on its object.
import { isProvisionerError } from '../../diagnose/classify.js'
import { effectOf, gravestEffect, isOfWait } from '../../diagnose/effect.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { traitsOf } from '../../platforms/traits.js'
import { listsByKey } from '../../support/groups.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../../terraform/events/operations.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { StackRun } from '../stack-run.js'
import { classOf } from './classify.js'

/** What an apply has done, and left in state. */
export interface Applied {
  plan: Plan
  operations: readonly Operation[]

  /** The instances in state after the apply. */
  instances: readonly StateInstance[]
}

export function noteEffects(run: StackRun, applied: Applied, errors: readonly Diagnostic[]): void {
  const [changesAt, errorsAt] = [byAddress(applied.plan.changes), byAddress(errors)]
  const [operationsAt, instancesAt] = [byAddress(applied.operations), byAddress(applied.instances)]
  for (const operation of applied.operations) {
    const { address, action, outcome, started } = operation
    const change = changesAt(address)[0]
    if (outcome !== 'errored' || change?.mode !== 'managed') continue
    const own = errorsAt(address)
    const isHalfMade =
      action === 'create' &&
      hasLeftObject(changesAt(address), operationsAt(address), instancesAt(address))
    // If the write has no error of its own, its effect is unknown.
    const effects = own.map((error) => effectOfError(run, error, operation, change.type))
    run.ledger.append({
      ...{ type: 'write-failed', address, action, started, isHalfMade },
      effect: isHalfMade ? 'accepted' : gravestEffect(effects),
      wasWaiting: own.some((error) => isOfWait(error, classOf(run, error).class)),
      hasProvisionerFailed: own.some(isProvisionerError),
    })
  }
}

function effectOfError(run: StackRun, error: Diagnostic, { action }: Operation, type: string) {
  const { class: found } = classOf(run, error)
  const effect = effectOf(error, { class: found, operation: action, resourceType: type })
  // An interrupted provider's error is no proof that the request was refused.
  const isDoubtful =
    (run.runtime.cancel.aborted && found !== 'already-exists') ||
    traitsOf(type).mayLeaveObject?.(error, found) === true
  return effect === 'refused' && isDoubtful && !isProvisionerError(error) ? 'unknown' : effect
}

/** Whether an address has a tainted object in state, other than the one that was to be replaced. */
function hasLeftObject(
  planned: readonly ResourceChange[],
  operations: readonly Operation[],
  own: readonly StateInstance[],
): boolean {
  const current = own.find(({ deposed }) => !deposed)
  if (!current?.tainted) return false
  const { before = null } = planned.find(({ deposed }) => !deposed) ?? {}
  const deleted = operations.filter((one) => one.action === 'delete' && one.outcome === 'complete')
  // Without a new object, state would have all that the plan had, less what was deleted.
  const hasOneMore = own.length > planned.length - deleted.length
  return before === null || hasOneMore || textAt(current.values, 'id') !== textAt(before, 'id')
}

/** Indexes by address, since an apply may have thousands of failures. */
function byAddress<T extends { address?: string }>(all: readonly T[]): (address: string) => T[] {
  const lists = listsByKey(all.map((one) => [one.address, one]))
  return (address) => lists.get(address) ?? []
}
