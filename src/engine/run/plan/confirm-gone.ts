// Checks that dropped and deleted objects are really gone, where planning again cannot fix it.
import { DROPPED } from '../../../diagnose/rules/helm.js'
import { isSeenThroughProvider } from '../../../platforms/traits.js'
import { textAt } from '../../../support/json.js'
import { blockOf, typeOf } from '../../../terraform/address.js'
import type { ApplyResult, SavedPlan } from '../../../terraform/stack.js'
import type { StateInstance } from '../../../terraform/state/state.js'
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

/** Halts unless every object that the reviewed plan's refresh dropped is seen to be gone. */
export async function confirmDropped(run: StackRun, reviewed: SavedPlan) {
  const { lost, composite, known } = await droppedBy(run, reviewed)
  // Check the listing first, since reading the plan costs a process.
  const hasComposite = reviewed.listing?.some(({ address }) => isComposite(address))
  if (lost.length + composite.length === 0 && hasComposite === false) return
  const { changes, resources, dataSources } = await reviewed.details()
  // An earlier try may have begun these uninstalls, and the provider would find nothing left to do.
  const doomed = changes.filter((one) => removesObject(one) && isComposite(one.address))
  if (lost.length + composite.length + doomed.length === 0) return
  // Skip a stale plan, which Terraform will reject anyway.
  if ((await reviewed.archive()) && !(await isCurrent(run, reviewed))) return
  if (lost.length > 0) {
    await untilItPasses(run, 'plan', async () =>
      resultOf(await remaining(run, lost, known), DROPPED.bySavedPlan),
    )
  }
  const { instances } = await readState(run)
  const deleted = doomed.flatMap(({ address }) => instanceAt(instances, address) ?? [])
  await awaitRemains(run, reviewed, [...composite, ...deleted], [...resources, ...dataSources])
}

/** After a fault, halts if a deleted object may still exist, and puts it back into state. */
export async function confirmDeleted(run: StackRun, saved: SavedPlan, result: ApplyResult) {
  const deleted = result.operations.flatMap(({ address, action, outcome }) =>
    action === 'delete' && outcome === 'complete' ? address : [],
  )
  const suspects = await suspectsAmong(run, deleted)
  if (suspects.length === 0 || !(await saved.archive())) return
  const source = (await saved.priorText()) ?? ''
  const { instances: known } = await saved.priorState()
  const { changes } = await saved.details()
  const isMadeAgain = ({ type, values }: StateInstance) =>
    changes.some((it) => it.type === type && textAt(it.after, 'name') === textAt(values, 'name'))
  // An object may be unreadable only because its cluster, or another dependency, was deleted too.
  const ways = deleted.filter((address) => isSeenThroughProvider(typeOf(address))).map(blockOf)
  const lost = known.filter((it) => suspects.includes(it.address) && !isMadeAgain(it))
  let left: Remaining[] = []
  const check = async () => {
    left = (await remaining(run, lost, known)).filter(
      ({ instance, observation }) =>
        observation.kind !== 'unknown' || !instance.dependencies.some((it) => ways.includes(it)),
    )
    return resultOf(left, DROPPED.byDelete)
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
