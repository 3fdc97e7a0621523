// Checks an earlier run's create at an address where state still has the previous object.
import type { OperationEntry } from '../../../journal/format.js'
import {
  decideInPlace,
  HARMLESS,
  type EarlierCreate,
  type InPlace,
} from '../../../policy/in-place.js'
import { refuseSuccessor } from '../../../policy/leftovers.js'
import { textAt } from '../../../support/json.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { instanceAt } from '../../contract/contract.js'
import { periodOf, runOf, type Earlier } from '../../journal/earlier.js'
import { hasSameValues } from '../../journal/values.js'
import type { Observer } from '../../observe/observer.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'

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

/** Checks creates whose addresses are already in state. Gives one finding for each, in order. */
export async function lookInPlace(
  run: PlannedRun,
  earlier: Earlier,
  creates: readonly { operation: OperationEntry; change: ResourceChange }[],
  { observer, isRebuilt }: { observer: Observer; isRebuilt: IsRebuilt },
): Promise<InPlace[]> {
  const configuration = await run.stack.sources.configuration()
  const { serial, instances } = await run.stack.state.read()

  const cases = creates.map(({ operation, change }) => {
    const { address, result, id, old } = operation
    const removal = earlier.operations.find(
      (one) => one.run === operation.run && one.address === address && one.action === 'delete',
    )
    const create: EarlierCreate = {
      hasBegun: result !== 'planned',
      isFinished: result === 'done',
      id,
      oldId: old?.id,
      savedId: textAt(instanceAt(instances, address)?.values, 'id'),
      isStateUnwritten: serial === runOf(earlier, operation).serialBefore,
      hasOtherValues: hasSameValues(operation, change) === false,
      removal: removal && { hasBegun: removal.result !== 'planned' },
      hasProvisioner: configuration.hasProvisioner(address, 'create'),
      isRebuilt: isRebuilt(address),
    }
    const period = periodOf(earlier, operation)
    return { create, change, period, found: decideInPlace(create, change) }
  })
  const open = cases.filter(({ found }) => !found)
  const statuses = await observer.ofSuccessors(open)
  for (const [index, one] of open.entries()) {
    const status = statuses[index]
    const refusal = status && refuseSuccessor(status, { ...one.create, period: one.period })
    one.found = refusal && { kind: 'refused', refusal }
  }
  return cases.map(({ found }) => found ?? HARMLESS)
}
