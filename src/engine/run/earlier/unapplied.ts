// When an update fails, many providers still save the new values. A run restores the old ones,
// unless it dies first or cannot save. The journal has no values, so then only a person can fix it.
import type { OperationEntry } from '../../../journal/format.js'
import { advice } from '../../../messages/advice.js'
import { reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import { writtenIn } from '../../../terraform/hcl/parser.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import type { State } from '../../../terraform/state/state.js'
import { after, differences } from '../../contract/compare.js'
import { instanceAt } from '../../contract/contract.js'
import { enterFinding } from '../../failures/enter.js'
import { haltFor, type Stopping } from '../../failures/halt.js'
import { mayHaveUnappliedValues, runOf, type Earlier } from '../../journal/earlier.js'
import { tellOf } from '../../journal/tell.js'
import { hasSameValues } from '../../journal/values.js'
import { observerOf } from '../../observe/observer.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import type { IsRebuilt } from './in-place.js'
import { planFor } from './plan-for.js'
import { isDismissed } from './unready.js'

const FINDING = {
  class: 'permanent',
  rule: 'left-by-earlier-try',
  phase: 'apply',
  reason: 'An earlier run did not see its update succeed.',
} as const

/** Halts if state has the values of a failed update, and no read confirms them on the object. */
export async function requireApplied(
  run: StackRun,
  earlier: Earlier,
  unready: readonly OperationEntry[],
  { state, isRebuilt }: { state: State; isRebuilt: IsRebuilt },
): Promise<void> {
  const updates = unready.filter(
    (one) =>
      mayHaveUnappliedValues(one) &&
      state.serial !== runOf(earlier, one).serialBefore &&
      !isDismissed(run, one) &&
      !isRebuilt(one.address),
  )
  if (updates.length === 0) return
  const planned = await planFor(run, updates)
  const isUnplanned = typeof planned === 'string'
  const stopping: Stopping[] = []
  for (const update of isUnplanned ? updates : await onlyInState(planned, updates, state)) {
    const { address } = update
    const refusal = isUnplanned
      ? refuse(reason('readiness-unreadable', planned), advice('run-again-once-readable'))
      : refuse(reason('update-only-in-state'), advice('update-by-hand', address))
    tellOf(run, runOf(earlier, update), address, 'not-seen-ready', 'stopped')
    stopping.push({ ...(await enterFinding(run, FINDING, address)), refusal })
  }
  if (stopping.length > 0) throw haltFor(run, stopping)
}

/** The updates whose values are in state, and are not seen on the object. */
async function onlyInState(run: PlannedRun, updates: OperationEntry[], { instances }: State) {
  const contract = await run.contract()
  const configuration = await run.stack.sources.configuration()
  const changes = updates.flatMap((update) => {
    const { address } = update
    const change = contract.change(address)
    if (change?.action !== 'update' && change?.action !== 'no-op') return []
    const saved = instanceAt(instances, address)?.values
    const written = writtenIn(configuration.resource(address))
    return hasValuesOf(update, change, saved, written) ? { update, change } : []
  })
  if (changes.length === 0) return []
  const addresses = changes.map(({ change }) => change.address)
  const observer = await observerOf(run, contract.plan, addresses)
  const unread = await observer.unreadArgumentsOf(changes.map(({ change }) => change))
  return changes.flatMap(({ update }, index) => (unread[index]?.length === 0 ? [] : update))
}

/** Whether state has the update's values. With no digest, compares with the configuration. */
function hasValuesOf(
  update: OperationEntry,
  change: ResourceChange,
  saved: unknown,
  written: string[],
): boolean {
  return (
    update.hasUnappliedValues === true ||
    hasSameValues(update, { ...change, after: saved }) === true ||
    differences(after(change), { known: saved }).every(([name]) => !written.includes(String(name)))
  )
}
