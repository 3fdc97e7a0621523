import { liveObject, type Handle, type Sighting } from '../../platforms/platform.js'
import { textAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Contract } from '../contract/contract.js'

export type Resource = Pick<ResourceChange, 'address' | 'type'> &
  Partial<Pick<ResourceChange, 'provider'>>

/** The object that a create found in its way. */
export interface Wanted extends Resource {
  handle: Handle
  sighting: Sighting
  /** What it would be imported as: the ID in `adopt`, or else the handle's. */
  importId: string | undefined
}

interface Holding {
  address: string
  values: unknown
  handle: Handle
}

/** The attributes whose values providers take as import IDs. */
const IDENTIFIERS = ['id', 'name', 'arn', 'self_link']

/** Tells whether an object is one that state already has, or that the contract deletes. */
export class Holdings {
  constructor(
    private readonly contract: Contract,
    private readonly instances: readonly StateInstance[],
    private readonly handleOf: (resource: Resource, values: unknown) => Promise<Handle>,
  ) {}

  /** Another address under which state has the object. */
  async holderOf(wanted: Wanted, signal: AbortSignal): Promise<string | undefined> {
    const uid = liveObject(wanted.sighting)?.uid
    for (const other of await this.find(this.tracked, wanted)) {
      if (other.address === wanted.address) continue
      // The same name in another cluster is another object.
      const seen = await other.handle.look(signal)
      const isOther = seen.kind === 'absent' || (seen.kind === 'present' && seen.object.uid !== uid)
      if (!isOther) return other.address
    }
    return undefined
  }

  async isJustDestroyed(wanted: Wanted, signal: AbortSignal): Promise<boolean> {
    const { address, handle, sighting } = wanted
    const { uid, born } = liveObject(sighting) ?? {}
    const isNewObject = born !== undefined
    const ownOld = (await this.removals())
      .get(handle.label)
      ?.filter((old) => old.address === address)
    const named = [...(ownOld ?? []), ...(await this.find(this.removals, wanted))]
    return (await beside(handle, named, signal)).some(
      (old) =>
        this.contract.hasDestroyed(old.address) &&
        (!isNewObject || (uid !== undefined && uid === textAt(old.values, 'metadata', 0, 'uid'))),
    )
  }

  /** An address whose planned deletion would take the object along. */
  async doomOf({ handle }: Wanted, signal: AbortSignal): Promise<string | undefined> {
    const named = (await this.removals()).get(handle.within ?? '') ?? []
    const removals = await beside(handle, named, signal)
    return removals.find(({ address }) => !this.contract.hasDestroyed(address))?.address
  }

  private async find(index: () => Promise<Map<string, Holding[]>>, wanted: Wanted) {
    const { type, handle, importId } = wanted
    // A label that comes with no import ID may be shared by many objects.
    const keys = [handle.importId && handle.label, importId && keyOf(type, importId)]
    const holdings = await index()
    return new Set(keys.flatMap((key) => holdings.get(key ?? '') ?? []))
  }

  private readonly tracked = once(() =>
    this.index(
      this.instances
        .filter(({ mode }) => mode === 'managed')
        .map(({ address, type, values }) => {
          const provider = this.contract.change(address)?.provider
          return [{ address, type, provider }, values]
        }),
    ),
  )

  private readonly removals = once(() =>
    this.index(this.contract.plan.changes.filter(removesObject).map((one) => [one, one.before])),
  )

  /** By label, and by whatever may be their import IDs. */
  private async index(resources: [Resource, unknown][]): Promise<Map<string, Holding[]>> {
    const index = new Map<string, Holding[]>()
    for (const [resource, values] of resources) {
      const holding = { ...resource, values, handle: await this.handleOf(resource, values) }
      const ids = [holding.handle.importId, ...IDENTIFIERS.map((name) => textAt(values, name))]
      const keys = ids.flatMap((id) => (id === undefined ? [] : keyOf(resource.type, id)))
      for (const key of new Set([holding.handle.label, ...keys])) {
        cached(index, key, () => []).push(holding)
      }
    }
    return index
  }
}

/** Those that are not known to be in another cluster or account. */
async function beside(
  handle: Handle,
  holdings: Holding[],
  signal: AbortSignal,
): Promise<Holding[]> {
  const own = holdings.length > 0 ? await handle.scope?.(signal) : undefined
  if (own === undefined) return holdings
  const scopes = await Promise.all(holdings.map(async (one) => one.handle.scope?.(signal)))
  return holdings.filter((_, index) => (scopes[index] ?? own) === own)
}

export function removesObject({ mode, action, forgetsOld }: ResourceChange): boolean {
  return mode === 'managed' && (action === 'delete' || (action === 'replace' && !forgetsOld))
}

/** Azure spells one ID in several cases. */
function keyOf(type: string, id: string): string {
  return `${type}\n${id.toLowerCase()}`
}
