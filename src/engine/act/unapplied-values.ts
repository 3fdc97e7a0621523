// Repairs what a provider leaves in state after a failed write, which would mislead the next plan.
import { uniqBy } from 'es-toolkit/array'
import { step } from '../../messages/steps.js'
import { messageOf } from '../../support/errors.js'
import { childrenOf, textAt, valueAt } from '../../support/json.js'
import { failedIn } from '../../terraform/events/operations.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import { isLeftToProvider, touches } from '../contract/changes.js'
import { at, before, isSame } from '../contract/compare.js'
import { changeAt, instanceAt } from '../contract/contract.js'
import type { Failure } from '../failure.js'
import type { Applied } from '../observe/effects.js'
import type { StackRun } from '../stack-run.js'
import { writeState } from './state-writer.js'

/** Removes null identities, which fail every later plan. Resolves to the repaired addresses. */
export async function repairIdentities(run: StackRun, touched: string[]): Promise<string[]> {
  const isAllowed = run.settings.recover.some((name) => name === 'import' || name === 'untaint')
  if (!isAllowed || touched.length === 0) return []
  try {
    const { instances } = await run.stack.state.read()
    const broken = instances.flatMap(({ address, nullIdentity }) =>
      nullIdentity && touched.includes(address) ? address : [],
    )
    await writeState(
      run,
      broken.map((address) => ({ kind: 'drop-identity', address })),
    )
    return broken
  } catch (error) {
    run.ledger.notice('warning', `State could not be checked or repaired: ${messageOf(error)}`)
    return []
  }
}

/**
 * When an update fails, many providers save the values that they were asked for all the same. If they
 * do not read those back either, every later plan is empty, and the object never changes. So this puts
 * the old values back. The next plan then has the update again, unless its refresh finds the new values
 * on the object itself.
 */
export async function restoreUnappliedValues(
  run: StackRun,
  { plan, instances, operations }: Applied,
  failures: readonly Failure[],
): Promise<void> {
  const { stack, settings, ledger } = run
  const failed = failedIn(operations.filter(({ action }) => action === 'update'))
  // A re-run with `resume` or a journal trusts its plan too, so restore even after a final error.
  const answersForRerun = settings.stalePlan === 'resume' || run.journal?.isOpen === true
  const restoring = failures.flatMap((failure) => {
    const { address, status } = failure
    if (address === null) return []
    const isUpdate = status
      ? status.operation === 'update'
      : answersForRerun && failed.includes(address)
    if (!isUpdate) return []
    const change = changeAt(plan, address)
    const saved = instanceAt(instances, address)?.values
    const names = change && !status?.updateLanded ? unappliedIn(saved, change, plan) : []
    ledger.append({ type: 'values-checked', address, hasUnappliedValues: names.length > 0 })

    // If the ID has changed, restoring the old values could disconnect state from the object.
    const id = textAt(change?.before, 'id')
    if (names.length === 0 || id === undefined || id !== textAt(saved, 'id')) return []
    // Another run has written this address, so the values in state are that run's.
    if (stack.state.othersWork.has(address)) return []
    const values = Object.fromEntries(
      names.map((name) => [name, valueAt(change?.before, name) ?? null]),
    )
    return { failure, address, values }
  })
  const unique = uniqBy(restoring, ({ address }) => address)
  if (!settings.recover.includes('wait')) return

  try {
    await writeState(
      run,
      unique.map(({ address, values }) => ({ kind: 'set', address, values })),
    )
  } catch (error) {
    const what = 'State has the values of an update that failed, which the next plan may not show'
    ledger.notice(
      'warning',
      `${what}: ${unique.map(({ address }) => address).join(', ')}. ${messageOf(error)}`,
    )
    return
  }
  for (const { failure, address } of unique) {
    ledger.append({ type: 'values-checked', address, hasUnappliedValues: false })
    ledger.did(failure, step('restored-values'))
  }
}

/** The arguments that a change was to set, and for which state no longer has the old value. */
function unappliedIn(saved: unknown, change: ResourceChange, plan: Plan): string[] {
  return childrenOf(saved).flatMap(([name, known]) => {
    const isKept = isSame(at(before(change), name), { known })
    return isKept || isLeftToProvider(plan, change, [name]) || !touches(change, [name])
      ? []
      : String(name)
  })
}
