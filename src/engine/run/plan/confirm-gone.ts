// Where no new plan can make up for an object that its provider has wrongly dropped.
import { isSeenThroughProvider } from '../../../platforms/traits.js'
import { textAt } from '../../../support/json.js'
import { blockOf, typeOf } from '../../../terraform/address.js'
import type { ApplyResult, SavedPlan } from '../../../terraform/stack.js'
import { parseState, type StateInstance } from '../../../terraform/state/state.js'
import { writeState } from '../../act/state-writer.js'
import { instanceAt } from '../../contract/contract.js'
import { readState } from '../../failures/poll.js'
import {
  droppedBy,
  isComposite,
  remaining,
  resultOf,
  suspectsAmong,
  type Remaining,
} from '../../observe/dropped.js'
import { isCurrent } from '../../observe/plans.js'
import { removesObject } from '../../observe/state-index.js'
import type { StackRun } from '../../stack-run.js'
import { awaitRemains } from './remains.js'
import { untilItPasses } from './retry.js'

/** Halts unless all that a plan which was made elsewhere has dropped is seen to be gone. */
export async function confirmDropped(run: StackRun, reviewed: SavedPlan) {
  const { lost, composite, known } = await droppedBy(run, reviewed)
  // Reading the plan takes a process.
  const hasComposite = reviewed.listing?.some(({ address }) => isComposite(address))
  if (lost.length + composite.length === 0 && hasComposite === false) return
  const { changes, resources, dataSources } = await reviewed.details()
  // An earlier try may have uninstalled these, and their provider would find nothing left to do.
  const doomed = changes.filter((one) => removesObject(one) && isComposite(one.address))
  if (lost.length + composite.length + doomed.length === 0) return
  // Terraform turns a stale one away.
  if ((await reviewed.archive()) && !(await isCurrent(run, reviewed))) return
  if (lost.length > 0) {
    await untilItPasses(run, 'plan', async () =>
      resultOf(await remaining(run, lost, known), 'Saved plan lacks an object that still exists'),
    )
  }
  const { instances } = await readState(run)
  const deleted = doomed.flatMap(({ address }) => instanceAt(instances, address) ?? [])
  await awaitRemains(run, reviewed, [...composite, ...deleted], [...resources, ...dataSources])
}

/** For a run that has met a fault: puts back into state, and halts on, what is not seen deleted. */
export async function confirmDeleted(run: StackRun, saved: SavedPlan, result: ApplyResult) {
  const deleted = result.operations.flatMap(({ address, action, outcome }) =>
    action === 'delete' && outcome === 'complete' ? address : [],
  )
  const suspects = await suspectsAmong(run, deleted)
  if (suspects.length === 0 || !(await saved.archive())) return
  const source = (await saved.priorState()) ?? ''
  const { instances: known } = parseState(source)
  const { changes } = await saved.details()
  const isMadeAgain = ({ type, values }: StateInstance) =>
    changes.some((it) => it.type === type && textAt(it.after, 'name') === textAt(values, 'name'))
  // What it was built on may have been the way to it.
  const ways = deleted.filter((address) => isSeenThroughProvider(typeOf(address))).map(blockOf)
  const lost = known.filter((it) => suspects.includes(it.address) && !isMadeAgain(it))
  let left: Remaining[] = []
  const check = async () => {
    left = (await remaining(run, lost, known)).filter(
      ({ instance, observation }) =>
        observation.kind !== 'unknown' || !instance.dependencies.some((it) => ways.includes(it)),
    )
    return resultOf(left, 'Delete left an object that still exists')
  }
  if ((await check()).errors.length === 0) return
  try {
    await untilItPasses(run, 'plan', check)
  } catch (error) {
    const addresses = left.map(({ instance }) => instance.address)
    const copies = addresses.map((address) => ({ kind: 'copy', address, source }) as const)
    await writeState(run, copies)
    throw error
  }
}
