// Handles an earlier run's create at an address where state still has the previous object. If the
// new object has the same ID, a refresh mistakes it for the old one, even if it is incomplete.
import type { OperationEntry } from '../../../journal/format.js'
import { isOnlyInState } from '../../../platforms/traits.js'
import { PROVISIONER_CUT_OFF, refuseSuccessor } from '../../../policy/leftovers.js'
import type { Refusal } from '../../../policy/model.js'
import { textAt } from '../../../support/json.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { instanceAt } from '../../contract/contract.js'
import { periodOf, runOf, type Earlier } from '../../journal/earlier.js'
import { hasSameValues } from '../../journal/values.js'
import type { Observer } from '../../observe/observer.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'

export type InPlace =
  /** The create finished. Its object can be imported once the old one is out of state. */
  | { kind: 'replaced' }
  /** The create made no object, or the plan already accounts for the object. */
  | { kind: 'harmless' }
  /** The object cannot be looked for. `why` completes "It cannot be looked for, because". */
  | { kind: 'unseen'; why: string }
  /** This run will destroy whichever object is there. The entry stays open until then. */
  | { kind: 'rebuilt' }
  /** The create may have done work that is unsafe to repeat, or to assume complete. */
  | { kind: 'refused'; refusal: Refusal }

/** Whether this run has been asked to destroy what is at an address, whichever object that is. */
export type IsRebuilt = (address: string) => boolean

export async function rebuiltBy(run: StackRun, reviewed?: SavedPlan): Promise<IsRebuilt> {
  const { stack, settings } = run
  const { replacements, mode = stack.args.mode } = (await reviewed?.archive()) ?? {}
  const { changes = [] } = (await reviewed?.details()) ?? {}
  const requested = changes.flatMap((one) =>
    one.reason === 'replace_by_request' ? one.address : [],
  )
  const asked = [
    replacements ?? stack.args.replace,
    requested,
    settings.taint,
    settings.rebuiltBySuite,
  ].flat()
  return (address) => mode === 'destroy' || asked.includes(address)
}

const HARMLESS = { kind: 'harmless' } as const
const REBUILT = { kind: 'rebuilt' } as const
const CUT_OFF = { kind: 'refused', refusal: PROVISIONER_CUT_OFF } as const
const BESIDE_OLD = { kind: 'unseen', why: 'state has its old object' } as const

/** Checks creates whose addresses are already in state. Gives one finding for each, in order. */
export async function lookInPlace(
  run: PlannedRun,
  earlier: Earlier,
  creates: readonly { operation: OperationEntry; change: ResourceChange }[],
  { observer, isRebuilt }: { observer: Observer; isRebuilt: IsRebuilt },
): Promise<InPlace[]> {
  const configuration = await run.stack.sources.configuration()
  const { serial, instances } = await run.stack.state.read()

  /** Decides from the plan and the journal. Undefined if the object has to be read. */
  function byPlan(operation: OperationEntry, change: ResourceChange): InPlace | undefined {
    const { address, result, id, old } = operation
    const makesAnother = change.action === 'create' || change.action === 'replace'
    const isReal = !isOnlyInState(change.type)
    if (result === 'done') {
      const isRecorded =
        id !== old?.id && id === textAt(instanceAt(instances, address)?.values, 'id')
      if (isRecorded)
        return change.reason === 'replace_because_cannot_update' ? { kind: 'replaced' } : HARMLESS
      if (id !== old?.id)
        return makesAnother ? { kind: 'replaced' } : isReal ? BESIDE_OLD : HARMLESS
      if (!makesAnother) return HARMLESS
      // The old and new objects share an ID, so only the serial shows which one state has.
      if (serial === runOf(earlier, operation).serialBefore) return { kind: 'replaced' }
      if (!isReal || hasSameValues(operation, change) === false) return HARMLESS
      return isRebuilt(address) ? REBUILT : undefined
    }
    if (!isReal)
      return makesAnother && configuration.hasProvisioner(address, 'create') ? CUT_OFF : HARMLESS
    // If the earlier plan had no delete, the old object was gone before the create began.
    const removal = earlier.operations.find(
      (one) => one.run === operation.run && one.address === address && one.action === 'delete',
    )
    const wentFirst = result !== 'planned' && removal?.result === 'planned'
    if (wentFirst || (removal && change.createsFirst) || change.action === 'create')
      return BESIDE_OLD
    // The plan still has to replace the object, so it is the old one: a new one would match.
    if (change.reason === 'replace_because_cannot_update') return HARMLESS
    return isRebuilt(address) ? REBUILT : undefined
  }

  const found = creates.map(({ operation, change }) => byPlan(operation, change))
  const open = creates.flatMap(({ operation, change }, index) =>
    found[index] ? [] : { index, operation, change, period: periodOf(earlier, operation) },
  )
  const statuses = await observer.ofSuccessors(open)
  for (const [at, { index, operation, period }] of open.entries()) {
    const status = statuses[at]
    const { result } = operation
    const create = { period, hasBegun: result !== 'planned', isFinished: result === 'done' }
    const refusal = status && refuseSuccessor(status, create)
    found[index] = refusal && { kind: 'refused', refusal }
  }
  return found.map((one) => one ?? HARMLESS)
}
