import { uniq } from 'es-toolkit/array'
import { liveObject, type Observation } from '../../platforms/observation.js'
import type { Platforms } from '../../platforms/platforms.js'
import { keyOfName, type Target } from '../../platforms/target.js'
import { traitsOf } from '../../platforms/traits.js'
import { textAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import { destroysObject } from '../../terraform/plan/listing.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Progress } from '../contract/progress.js'

export type Resource = Pick<ResourceChange, 'address' | 'type'> & { provider?: string }

/** The existing object that a create conflicts with. */
interface Conflict extends Resource {
  target: Target
  observation: Observation
  importId: string | undefined
}

interface Entry extends Resource {
  values: unknown
  target: Target
}

/** The attributes whose values providers take as import IDs. */
const IDENTIFIERS = ['id', 'name', 'arn', 'self_link']

/** Tells whether an object is one that state already has, or that the contract deletes. */
export class StateIndex {
  constructor(
    private readonly progress: Progress,
    private readonly instances: readonly StateInstance[],
    private readonly platforms: Platforms,
    private readonly signal: AbortSignal,
    private readonly targetOf: (resource: Resource, values: unknown) => Promise<Target>,
  ) {}

  /** Another address under which state has the object. */
  async holderOf(wanted: Conflict): Promise<string | undefined> {
    const uid = liveObject(wanted.observation)?.uid
    const named = find(await this.tracked(), wanted)
    const others = named.filter(({ address }) => address !== wanted.address)
    const targets = others.map(({ target }) => target)
    const observations = await this.platforms.observe(targets, this.signal)
    // The same name in another cluster is another object.
    const isOther = (seen: Observation) =>
      seen.kind === 'absent' || (seen.kind === 'present' && seen.object.uid !== uid)
    return others[observations.findIndex((seen) => !isOther(seen))]?.address
  }

  async isJustDestroyed(wanted: Conflict): Promise<boolean> {
    const { address, target, observation } = wanted
    const { uid, createdAt } = liveObject(observation) ?? {}
    const isNewObject = createdAt !== undefined
    const sameName = (await this.removals()).get(keyOfName(target.name)) ?? []
    const ownOld = sameName.filter((old) => old.address === address)
    const named = [...ownOld, ...find(await this.removals(), wanted)]
    const uidOf = ({ type, values }: Entry) => traitsOf(type).versionOf?.(values).uid
    return (await this.beside(target, named)).some(
      (old) =>
        this.progress.hasDestroyed(old.address) &&
        (!isNewObject || (uid !== undefined && uid === uidOf(old))),
    )
  }

  /** An address whose planned deletion would delete this object too, such as its namespace. */
  async doomOf({ target }: Conflict): Promise<string | undefined> {
    const named = target.within && (await this.removals()).get(keyOfName(target.within))
    const removals = await this.beside(target, named ?? [])
    return removals.find(({ address }) => !this.progress.hasDestroyed(address))?.address
  }

  /** The entries that may be in the same cluster or account as `target`. */
  private async beside(target: Target, entries: Entry[]): Promise<Entry[]> {
    const scopeOf = async (one: Target) => (await this.platforms.identify(one, this.signal)).scope
    const own = entries.length > 0 ? await scopeOf(target) : null
    if (own === null) return entries
    const scopes = await Promise.all(entries.map((one) => scopeOf(one.target)))
    return entries.filter((_, index) => (scopes[index] ?? own) === own)
  }

  private readonly tracked = once(() => {
    const providerOf = (address: string) => this.progress.contract.change(address)?.provider
    const managed = this.instances.filter(({ mode }) => mode === 'managed')
    return this.index(managed.map((it) => [{ ...it, provider: providerOf(it.address) }, it.values]))
  })

  private readonly removals = once(() => {
    const { changes } = this.progress.contract.plan
    return this.index(changes.filter(removesObject).map((one) => [one, one.before]))
  })

  /** Indexes resources by object name, and by every value that may be an import ID. */
  private async index(resources: [Resource, unknown][]): Promise<Map<string, Entry[]>> {
    const index = new Map<string, Entry[]>()
    for (const [resource, values] of resources) {
      const target = await this.targetOf(resource, values)
      const entry = { ...resource, values, target }
      const ids = [target.importId, ...IDENTIFIERS.map((name) => textAt(values, name))]
      const keys = ids.flatMap((id) => (id === undefined ? [] : keyOfId(resource.type, id)))
      for (const key of new Set([keyOfName(target.name), ...keys])) {
        cached(index, key, () => []).push(entry)
      }
    }
    return index
  }
}

function find(index: Map<string, Entry[]>, { type, target, importId }: Conflict): Entry[] {
  // A name that comes with no import ID may be shared by many objects.
  const keys = [target.importId && keyOfName(target.name), importId && keyOfId(type, importId)]
  return uniq(keys.flatMap((key) => index.get(key ?? '') ?? []))
}

export function removesObject(change: ResourceChange): boolean {
  return change.mode === 'managed' && destroysObject(change)
}

/** Lower-cases the ID, since some clouds return the same ID in different cases. */
function keyOfId(type: string, id: string): string {
  return `${type}\n${id.toLowerCase()}`
}
