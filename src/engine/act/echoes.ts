// When an update fails, many providers save the values that they were asked for all the same. If
// they do not read those back either, every later plan is empty, and the object never changes.
import { messageOf } from '../../support/errors.js'
import { childrenOf, textAt, valueAt } from '../../support/json.js'
import { after, at, before, isSame } from '../contract/compare.js'
import { failedIn, type Operation } from '../../terraform/events/operations.js'
import { expressionsOf, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Failure } from '../failures/failure.js'
import type { StackRun } from '../stack-run.js'

interface Applied {
  plan: Plan
  instances: readonly StateInstance[]
  operations: readonly Operation[]
}

/**
 * Puts the old values of each failed update back in state. The next plan then has the update again,
 * unless its refresh finds the new values on the object itself.
 */
export async function takeBackEchoes(
  { stack, settings, ledger }: StackRun,
  { plan, instances, operations }: Applied,
  failures: readonly Failure[],
): Promise<void> {
  const edits = new Map<string, Record<string, unknown>>()
  const failed = failedIn(operations.filter(({ action }) => action === 'update'))
  for (const { address, evidence } of failures) {
    // A re-run that resumes goes by the next plan too, whatever the error was.
    const isUpdate = evidence ? evidence.operation === 'update' : settings.stalePlan === 'resume'
    if (address === null || !isUpdate || (!evidence && !failed.includes(address))) continue
    const change = plan.changes.find((one) => one.address === address && !one.deposed)
    const saved = instances.find((one) => one.address === address && !one.deposed)?.values
    const names = change && !evidence?.updateLanded ? echoedIn(saved, change, plan) : []
    ledger.append({ type: 'echo-checked', address, isEchoed: names.length > 0 })
    // With another ID, the old values could lose the way to the object.
    const id = textAt(change?.before, 'id')
    if (names.length === 0 || id === undefined || id !== textAt(saved, 'id')) continue
    // Then the values are another run's, and no echo.
    if (stack.state.othersWork.has(address)) continue
    const old = names.map((name) => [name, valueAt(change?.before, name) ?? null] as const)
    edits.set(address, Object.fromEntries(old))
  }
  if (edits.size === 0 || !settings.recover.includes('wait')) return
  try {
    await stack.state.set(edits)
  } catch (error) {
    const what = `State has the values of an update that failed, which the next plan may not show`
    ledger.notice('warning', `${what}: ${[...edits.keys()].join(', ')}. ${messageOf(error)}`)
    return
  }
  for (const failure of failures) {
    const { address } = failure
    if (address === null || !edits.delete(address)) continue
    ledger.append({ type: 'echo-checked', address, isEchoed: false })
    ledger.did(failure, 'Put its old values back in state, where the provider had saved the new.')
  }
}

/** The arguments that a change was to set, and for which state no longer has the old value. */
function echoedIn(saved: unknown, change: ResourceChange, plan: Plan): string[] {
  const written = expressionsOf(plan, change.address)
  return childrenOf(saved).flatMap(([name, value]) => {
    const [old, wanted] = [at(before(change), name), at(after(change), name)]
    const isComputed = wanted.unknown === true && valueAt(written, name) === undefined
    const isKept = isSame(old, { known: value })
    return isComputed || isKept || isSame(old, wanted) ? [] : String(name)
  })
}
