// A resource leaving state does not prove that its object is gone. Some providers mistake
// an error for "not found": their refresh drops an object that still exists, and their
// delete reports success.
import { DROPPED } from '../../diagnose/rules/helm.js'
import type { Diagnostic } from '../../diagnose/types.js'
import type { Observation } from '../../platforms/observation.js'
import { keyOfName, type Target } from '../../platforms/target.js'
import { traitsOf } from '../../platforms/traits.js'
import { blockOf, typeOf, type KnownResource } from '../../terraform/address.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { SavedPlan } from '../../terraform/stack.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { isCurrentManaged } from '../contract/contract.js'
import type { StackRun } from '../stack-run.js'
import { ownError } from './classify.js'
import { locateObject, NO_ERROR } from './observer.js'

/** Matches cluster types. When a cluster goes, so does every object in it. */
export const HOST = /_cluster(_v\d)?$/

/** The resources that a refresh removed from state, and whose absence needs checking. */
export interface Dropped {
  /** Resources whose provider may only have failed to read them. */
  lost: StateInstance[]
  /** Resources made of other objects, as a Helm release is. Those objects may still exist. */
  composite: StateInstance[]
  known: KnownResource[]
}

const NONE: Dropped = { lost: [], composite: [], known: [] }

/** An error for each object that a refresh dropped, unless a direct read shows it is gone. */
export async function wronglyDropped(
  run: StackRun,
  { lost, known }: Dropped,
): Promise<Diagnostic[]> {
  return errorsOf(await remaining(run, lost, known), DROPPED.byPlan)
}

/** Skips reading a plan that reports no deleted object. A destroy plan never reports drift. */
export async function droppedBy(run: StackRun, saved: SavedPlan): Promise<Dropped> {
  const { stack } = run
  const doubtedAmong = async (addresses: string[]) => [
    ...(await suspectsAmong(run, addresses)),
    ...addresses.filter(isComposite),
  ]
  const announced =
    stack.args.mode === 'destroy' ? undefined : (saved.drifted ?? (await saved.details()).drift)
  const gone = announced?.flatMap(({ action, address }) => (action === 'delete' ? address : []))
  if (gone && (await doubtedAmong(gone)).length === 0) return NONE
  const isReadable = (await saved.archive()) !== undefined
  const { instances } = isReadable ? await saved.previousState() : await stack.state.read()
  const managed = instances.filter(isCurrentManaged)
  const doubted = await doubtedAmong(managed.map(({ address }) => address))
  if (doubted.length === 0) return NONE
  const known: KnownResource[] = isReadable
    ? (await saved.priorState()).instances
    : await saved.details().then(({ resources, dataSources }) => [...resources, ...dataSources])
  const kept = new Set(known.map(({ address }) => address))
  const dropped = managed.filter(({ address }) => !kept.has(address))
  const doubtful = dropped.filter(({ address }) => doubted.includes(address))
  if (doubtful.length === 0) return NONE
  const { changes } = await saved.details()
  const hosts = [...dropped, ...changes.filter(({ action }) => action === 'replace')]
    .filter(({ type }) => HOST.test(type))
    .map(({ address }) => blockOf(address))
  const isExcused = ({ address, dependencies }: StateInstance) =>
    dependencies.some((it) => hosts.includes(it)) ||
    changes.some(({ previousAddress }) => previousAddress === address)
  const open = doubtful.filter((one) => !isExcused(one))
  const suspects = await suspectsAmong(run, doubted)
  const lost = open.filter(({ address }) => suspects.includes(address))
  return { lost, composite: open.filter(({ address }) => isComposite(address)), known }
}

export function isComposite(address: string): boolean {
  return traitsOf(typeOf(address)).leavesRemains === true
}

export async function suspectsAmong({ stack }: StackRun, addresses: string[]): Promise<string[]> {
  const providers = addresses.length > 0 ? await stack.providerVersions() : {}
  return addresses.filter((address) => {
    const type = typeOf(address)
    return traitsOf(type).dropsOnErrors?.(type, providers)
  })
}

export interface Remaining {
  instance: StateInstance
  target: Target
  observation: Observation
}

/** Reads the dropped objects. With `recorded`, also looks for parts left by an absent one. */
export async function readDropped(
  run: StackRun,
  lost: StateInstance[],
  known: KnownResource[],
  recorded?: 'old',
): Promise<Remaining[]> {
  if (lost.length === 0) return []
  const { cancel } = run.runtime
  const providers = await run.stack.providerVersions()
  const read = async (instance: StateInstance): Promise<Remaining[]> => {
    const { address, type, values } = instance
    const source = Object.keys(providers).find((it) => type.startsWith(`${it.split('/')[1]}_`))
    const providerVersion = providers[source ?? '']
    const subject = { ...NO_ERROR, address, type, values, lineage: undefined, providerVersion }
    const target = await locateObject(run, { ...subject, recorded }, known, cancel)
    const [observation] = await run.platforms.observe([target], cancel)
    return observation ? [{ instance, target, observation }] : []
  }
  // A read retries while the API is down, so it counts against the budget.
  const seen = await run.budget.spend(cancel, () => Promise.all(lost.map(read)))
  return seen.flat()
}

/** The dropped objects that are not seen to be gone, or to be in the middle of deletion. */
export async function remaining(run: StackRun, lost: StateInstance[], known: KnownResource[]) {
  return (await readDropped(run, lost, known)).filter(({ instance, target, observation }) => {
    if (observation.kind !== 'deleting') return observation.kind !== 'absent'
    // An interrupted uninstall does not continue by itself, so the release counts as remaining.
    const isMarked = 'isUnfinished' in traitsOf(instance.type)
    return isMarked && keyOfName(observation.name) === keyOfName(target.name)
  })
}

/** `rule` classifies the error for an object that a read found to exist. */
export function errorsOf(
  left: Remaining[],
  summary = DROPPED.unseen,
  rule = 'dropped-unread',
): Diagnostic[] {
  return left.map(({ instance: { address }, target: { label }, observation }) => {
    if (observation.kind !== 'unknown') {
      const detail = `${label} is there, though its provider did not find it.`
      return ownError(rule, summary, detail, address)
    }
    const detail = `${label} cannot be read: ${observation.reason}.`
    return ownError('dropped-unread', DROPPED.unseen, detail, address)
  })
}

/** A failed result for the remaining objects, for cases where planning again cannot help. */
export function resultOf(left: Remaining[], summary: string): Result {
  const errors = errorsOf(left, summary, 'dropped-but-present')
  return { exit: left.length > 0 ? 1 : 0, errors, withheld: [] }
}
