// A provider whose create overwrites an existing object does so even if that object is being
// deleted. The create then succeeds, and the object disappears.
import type { Diagnostic } from '../../diagnose/types.js'
import { keyOfName } from '../../platforms/target.js'
import { traitsOf } from '../../platforms/traits.js'
import { typeOf } from '../../terraform/address.js'
import type { ApplyResult, SavedPlan } from '../../terraform/stack.js'
import { ownError } from '../observe/classify.js'
import { observerOf } from '../observe/observer.js'
import type { PlannedRun } from '../stack-run.js'

/** Adds an error to the result for each such create. Other providers' objects are not read. */
export async function withDoomedCreates(
  run: PlannedRun,
  saved: SavedPlan,
  result: ApplyResult,
): Promise<ApplyResult> {
  const { ledger, stack, settings, runtime } = run
  const created = result.operations.flatMap(({ address, action, outcome }) => {
    const type = typeOf(address)
    const writesOver = action === 'create' && traitsOf(type).writesOver?.(type) === true
    return writesOver && outcome === 'complete' ? address : []
  })
  const mayRead = !runtime.cancel.aborted && stack.state.unsavedFile === undefined
  if (created.length === 0 || !mayRead || !settings.recover.includes('wait')) return result
  const doomed = await findDoomed(run, saved, created).catch(() => [])
  for (const { address } of doomed) ledger.append({ type: 'create-doomed', address })
  const errors = doomed.map(({ address, target }): Diagnostic => {
    const summary = `object is being deleted: ${target.label} already exists`
    const detail = 'The provider wrote to the old object, and reported that it had created it.'
    return ownError('kubernetes-being-deleted', summary, detail, address)
  })
  const operations = result.operations.map((one) =>
    one.action === 'create' && doomed.some(({ address }) => address === one.address)
      ? { ...one, outcome: 'errored' as const }
      : one,
  )
  return { ...result, operations, errors: [...result.errors, ...errors] }
}

async function findDoomed(run: PlannedRun, saved: SavedPlan, created: string[]) {
  const plan = await saved.details()
  const observer = await observerOf(run, plan)
  const changes = plan.changes.filter((one) => created.includes(one.address) && !one.deposed)
  return (await observer.ofRecorded(changes)).filter(
    ({ observation, target }) =>
      observation.kind === 'deleting' && keyOfName(observation.name) === keyOfName(target.name),
  )
}
