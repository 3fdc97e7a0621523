// Enters what each write that failed in an apply did to its object.
import { isProvisionerError } from '../../diagnose/classify.js'
import { effectOf, gravestEffect, isOfWait } from '../../diagnose/effect.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { traitsOf } from '../../platforms/traits.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../../terraform/events/operations.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { changeAt, instanceAt } from '../contract/contract.js'
import type { StackRun } from '../stack-run.js'
import { classOf } from './classify.js'

/** What an apply has done, and left in state. */
export interface Applied {
  plan: Plan
  operations: readonly Operation[]

  /** As the apply has left them. */
  instances: readonly StateInstance[]
}

export function noteEffects(run: StackRun, applied: Applied, errors: readonly Diagnostic[]): void {
  for (const operation of applied.operations) {
    const { address, action, outcome, started } = operation
    const change = applied.plan.changes.find((one) => one.address === address)
    if (outcome !== 'errored' || change?.mode !== 'managed') continue
    const own = errors.filter((error) => error.address === address)
    const isHalfMade = action === 'create' && hasLeftObject(applied, address)
    // With no error of its own, nothing is known of it.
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
  // A provider that is interrupted may say anything of what it has cut short.
  const isDoubtful =
    (run.runtime.cancel.aborted && found !== 'already-exists') ||
    traitsOf(type).mayLeaveObject?.(error, found) === true
  return effect === 'refused' && isDoubtful && !isProvisionerError(error) ? 'unknown' : effect
}

/** Whether state has a tainted object at the address, other than the one that was to be replaced. */
function hasLeftObject({ plan, operations, instances }: Applied, address: string): boolean {
  const current = instanceAt(instances, address)
  if (!current?.tainted) return false
  const own = instances.filter((one) => one.address === address)
  const planned = plan.changes.filter((one) => one.address === address)
  const { before = null } = changeAt(plan, address) ?? {}
  const deleted = operations.filter(
    (one) => one.address === address && one.action === 'delete' && one.outcome === 'complete',
  )
  // Without a new object, state would have all that the plan had, less what was deleted.
  const hasOneMore = own.length > planned.length - deleted.length
  return before === null || hasOneMore || textAt(current.values, 'id') !== textAt(before, 'id')
}
