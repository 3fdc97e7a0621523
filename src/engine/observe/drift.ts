// The drift that a plan's refresh found, leaving out differences that nobody made.
import { uniq } from 'es-toolkit/array'
import { traitsOf } from '../../platforms/traits.js'
import type { Drift } from '../../record/record.js'
import { valueAt, type Path } from '../../support/json.js'
import { currentByAddress } from '../../terraform/address.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import type { State } from '../../terraform/state/state.js'
import { differences } from '../contract/compare.js'
import { isCurrentManaged } from '../contract/contract.js'
import type { PlannedRun } from '../stack-run.js'
import { Attachments } from './attachments.js'
import { differencesAt } from './differences.js'
import { revisedByTerraform } from './revisions.js'

/** Fields that a server updates by itself, at the top of an object or in its metadata. */
const BOOKKEEPING =
  /^(?:object\.)?(?:metadata\.)?(?:resource_?version|generation|managedFields|etag|(?:\w+_)?fingerprint|last_(?:modified|updated?)\w*|(?:first|last)_deployed|(?:updated?|modified)_(?:at|on|time|date|timestamp))(?:\.|$)/i

/** The plan's drift. Reading the plan costs a process, so that is skipped if none is likely. */
export async function driftOf(run: PlannedRun): Promise<Drift[]> {
  const { first: saved, contract } = run
  const { drifted } = saved
  const byStates = () => driftBetweenStates(saved).catch(() => undefined)
  // A destroy plan lists no drift, so no values are shown: nothing says which are sensitive.
  if (run.stack.args.mode === 'destroy') return (await byStates()) ?? []
  // Most providers read an unset value back as an empty one, so most plans report false drift.
  if (drifted && (drifted.length === 0 || (await byStates())?.length === 0)) return []
  return contract().then(
    ({ plan }) => driftIn(run, plan),
    () => drifted ?? [],
  )
}

/** Compares the plan file's states from before and after the refresh. Undefined if encrypted. */
async function driftBetweenStates(saved: SavedPlan): Promise<Drift[] | undefined> {
  if (!(await saved.archive())) return undefined
  const objectsIn = ({ instances }: State) => instances.filter(isCurrentManaged)
  const refreshed = objectsIn(await saved.priorState())
  const attachments = new Attachments(refreshed)
  const now = new Map(refreshed.map((one) => [one.address, one.values]))
  return objectsIn(await saved.previousState()).flatMap(({ address, values }): Drift[] => {
    if (!now.has(address)) return [{ address, action: 'delete' }]
    const paths = driftedPaths({ address, before: values, after: now.get(address) }, attachments)
    return paths.length > 0 ? [{ address, action: 'update' }] : []
  })
}

async function driftIn(run: PlannedRun, plan: Plan): Promise<Drift[]> {
  const planned = currentByAddress(plan.changes)
  const attachments = new Attachments(plan.resources)
  const drift = plan.drift.filter(isCurrentManaged)
  const own = await revisedByTerraform(run, drift)
  return drift.flatMap((change): Drift[] => {
    const { address, action, type } = change
    if (own.includes(address)) return []
    if (action === 'delete') return [{ address, action }]
    const paths = action === 'update' ? driftedPaths(change, attachments) : []
    if (paths.length === 0) return []
    // Show no values: this provider stores the object as one string, secrets included.
    if (traitsOf(type).writesOver?.(type)) return [{ address, action: 'update' }]
    // The configuration may mark a value as sensitive where state does not.
    const found = differencesAt(run, change, paths, planned.get(address))
    return found.length > 0 ? [{ address, action: 'update', differences: found }] : []
  })
}

function driftedPaths(
  { address, before, after }: Pick<ResourceChange, 'address' | 'before' | 'after'>,
  attachments: Attachments,
): Path[] {
  // `tags_all` repeats `tags`, plus the provider's default tags.
  const isRepeat = ([name, ...rest]: Path) =>
    name === 'tags_all' && valueAt(before, 'tags', ...rest) !== valueAt(after, 'tags', ...rest)
  const paths = differences({ known: before }, { known: after }, true).filter((path) => {
    const names = path.filter((step) => typeof step === 'string')
    return !BOOKKEEPING.test(names.join('.')) && !isRepeat(path)
  })
  const attributes = uniq(paths.map(([name = '']) => name))
  const own = attributes.filter((name) => !attachments.explain(address, before, after, name))
  return paths.filter(([name = '']) => own.includes(name))
}
