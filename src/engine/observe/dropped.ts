// A resource that has left state proves nothing. Some providers take an error for "not found": their
// refresh then drops an object that is still there, and their delete reports success.
import type { Diagnostic } from '../../diagnose/types.js'
import type { Observation } from '../../platforms/observation.js'
import { keyOfName, type Target } from '../../platforms/target.js'
import { traitsOf } from '../../platforms/traits.js'
import { blockOf, typeOf, type KnownResource } from '../../terraform/address.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { parseState, type StateInstance } from '../../terraform/state/state.js'
import { isCurrentManaged } from '../contract/contract.js'
import type { StackRun } from '../stack-run.js'
import { ownError } from './classify.js'
import { locateObject, NO_ERROR } from './observer.js'
import { priorStateOf } from './plans.js'

/** What a provider's whole world lives in. */
const HOST = /_cluster(_v\d)?$/
const NOT_SEEN = 'Provider dropped an object that is not seen'

/** An error for each object that a plan's refresh has dropped, and that is not seen to be gone. */
export async function wronglyDropped(run: StackRun, saved: SavedPlan): Promise<Diagnostic[]> {
  const { lost, known } = await droppedBy(run, saved)
  return errorsOf(await remaining(run, lost, known), 'Plan dropped an object that still exists')
}

/** A plan that announces no deletion is not read. One that destroys announces nothing. */
export async function droppedBy(run: StackRun, saved: SavedPlan) {
  const { stack } = run
  const announced =
    stack.args.mode === 'destroy' ? undefined : (saved.drifted ?? (await saved.details()).drift)
  const gone = announced?.flatMap(({ action, address }) => (action === 'delete' ? address : []))
  if (gone && (await suspectsAmong(run, gone)).length === 0) return { lost: [], known: [] }
  const isReadable = (await saved.archive()) !== undefined
  const { instances } = isReadable
    ? parseState((await saved.previousState()) ?? '')
    : await stack.state.read()
  const managed = instances.filter(isCurrentManaged)
  const addresses = managed.map(({ address }) => address)
  const suspects = await suspectsAmong(run, addresses)
  if (suspects.length === 0) return { lost: [], known: [] }
  const known: KnownResource[] = isReadable
    ? (await priorStateOf(saved)).instances
    : await saved.details().then(({ resources, dataSources }) => [...resources, ...dataSources])
  const kept = new Set(known.map(({ address }) => address))
  const dropped = managed.filter(({ address }) => !kept.has(address))
  const lost = dropped.filter(({ address }) => suspects.includes(address))
  if (lost.length === 0) return { lost, known }
  const { changes } = await saved.details()
  const hosts = [...dropped, ...changes.filter(({ action }) => action === 'replace')]
    .filter(({ type }) => HOST.test(type))
    .map(({ address }) => blockOf(address))
  const isExcused = ({ address, dependencies }: StateInstance) =>
    dependencies.some((it) => hosts.includes(it)) ||
    changes.some(({ previousAddress }) => previousAddress === address)
  return { lost: lost.filter((one) => !isExcused(one)), known }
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

/** Those that are not seen to be gone, or to go with their namespace. */
export async function remaining(run: StackRun, lost: StateInstance[], known: KnownResource[]) {
  if (lost.length === 0) return []
  const { cancel } = run.runtime
  const providers = await run.stack.providerVersions()
  const read = async (instance: StateInstance): Promise<Remaining[]> => {
    const { address, type, values } = instance
    const source = Object.keys(providers).find((it) => type.startsWith(`${it.split('/')[1]}_`))
    const providerVersion = providers[source ?? '']
    const subject = { ...NO_ERROR, address, type, values, lineage: undefined, providerVersion }
    const target = await locateObject(run, subject, known, cancel)
    const [observation] = await run.platforms.observe([target], cancel)
    return observation ? [{ instance, target, observation }] : []
  }
  // A read keeps trying while the API is away, which is waiting too.
  const seen = await run.budget.spend(cancel, () => Promise.all(lost.map(read)))
  return seen.flat().filter(({ instance, target, observation }) => {
    if (observation.kind !== 'deleting') return observation.kind !== 'absent'
    // An uninstall that was cut short does not go on by itself.
    const isMarked = 'isUnfinished' in traitsOf(instance.type)
    return isMarked && keyOfName(observation.name) === keyOfName(target.name)
  })
}

/** `rule` is for one that is seen to be there. */
function errorsOf(left: Remaining[], summary: string, rule = 'dropped-unread'): Diagnostic[] {
  return left.map(({ instance: { address }, target: { label }, observation }) => {
    if (observation.kind !== 'unknown') {
      const detail = `${label} is there, though its provider did not find it.`
      return ownError(rule, summary, detail, address)
    }
    const detail = `${label} cannot be read: ${observation.reason}.`
    return ownError('dropped-unread', NOT_SEEN, detail, address)
  })
}

/** For where no new plan can make up for them. */
export function resultOf(left: Remaining[], summary: string): Result {
  const errors = errorsOf(left, summary, 'dropped-but-present')
  return { exit: left.length > 0 ? 1 : 0, errors, withheld: [] }
}
