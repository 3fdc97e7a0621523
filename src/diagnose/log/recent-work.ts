import { memoize } from 'es-toolkit/function'
import { cached } from '../../support/lazy.js'
import { resourceOf } from '../message.js'
import { isBarrierType } from '../rules/barriers.js'
import { grantKindOf, isSameVendor, NO_OBJECT } from '../rules/grants.js'
import { granteesOf } from '../rules/principals.js'
import { vendorsConfiguredBy } from '../rules/provider-sources.js'
import type { Change, Circumstances, Fresh, GrantKind } from '../types.js'
import { detach, RecentMap } from './bounded.js'

const MOST_OBJECTS = 2000
const MOST_GRANTS = 500
const MOST_DELETIONS = 200
const MOST_TYPES = 8
const LONGEST_ID = 500
/** IDs that are too common to identify an object in an error. */
const COMMON = /^(?:default|main|none|null|true|false|latest|current|global|\d{1,4})$/i

type Around = Pick<Circumstances, 'fresh' | 'providerSource'>

interface Traits {
  type: string
  kind?: GrantKind
  configures: string[]
  isObject: boolean
  isBarrier: boolean
}

/** Cached by type, since a log has few types and very many lines. */
const TRAITS = new RecentMap<Traits>(2000)

function traitsAt(address: string): Traits {
  const type = resourceOf(address)?.type ?? ''
  return cached(TRAITS, type, () => ({
    type: detach(type),
    kind: grantKindOf(type),
    configures: vendorsConfiguredBy(type),
    isObject: !NO_OBJECT.test(type),
    isBarrier: isBarrierType(type),
  }))
}

/** What a log shows that one run has read, made, changed and deleted. */
export class RecentWork {
  /**
   * The last object to finish, if it was created. Terraform starts a resource as soon as its last
   * dependency is done, so the next one probably depends on this.
   */
  last: Fresh | undefined
  private objects: Fresh[] = []
  /** Grants and locks have their own list, so that thousands of objects cannot push them out. */
  private grants: Fresh[] = []
  private deletions: Fresh[] = []
  /** By vendor, the address that may have configured its provider. */
  private readonly sources = new Map<string, string>()

  /** Caches `aroundType` until the next change. Errors come last, and there may be thousands. */
  private readonly byType = new RecentMap<Around>(MOST_TYPES)

  /** Roughly how many characters are held. */
  get size(): number {
    return 300 * (this.objects.length + this.grants.length + this.deletions.length)
  }

  /** A data source was read, or an ephemeral resource opened. */
  read(address: string): void {
    this.forgetAnswers()
    this.noteSource(address, traitsAt(address).configures)
  }

  changed(address: string, id: string | undefined, change: Change): void {
    const { type, kind, isObject, isBarrier, configures } = traitsAt(address)
    if (!isObject) return
    this.forgetAnswers()
    if (change !== 'delete') this.noteSource(address, configures)
    const names = namesIn(id)
    const grantees = kind && granteesOf(type, names[0])
    const fresh = { address: detach(address), type, change, kind, names, grantees, isNeeded: false }
    this.last = change === 'create' ? fresh : undefined
    if (isBarrier || (kind && change !== 'delete')) keep(this.grants, fresh, MOST_GRANTS)
    else if (change === 'delete') keep(this.deletions, fresh, MOST_DELETIONS)
    else if (change === 'create') keep(this.objects, fresh, MOST_OBJECTS)
  }

  clear(): void {
    this.last = undefined
    this.objects = []
    this.grants = []
    this.deletions = []
    this.sources.clear()
    this.forgetAnswers()
  }

  /**
   * Guesses dependencies, since a log has no graph. A resource is assumed to need what it `follows`
   * and every grant of its vendor, and to have been used by that vendor's deleted objects.
   */
  around(type = '', follows?: Fresh): Around {
    const around = cached(this.byType, type, () => this.aroundType(type))
    if (!follows || follows.kind) return around
    return { ...around, fresh: around.fresh?.concat({ ...follows, isNeeded: true }) }
  }

  private aroundType(type: string): Around {
    const isOfVendor = memoize((other: string) => isSameVendor(other, type))
    const ofVendor = [...this.grants, ...this.deletions].map((one) => ({
      ...one,
      isNeeded: isOfVendor(one.type) && (one.kind !== undefined || one.change === 'delete'),
    }))
    const source = [...this.sources].find(([vendor]) => isOfVendor(vendor))
    return { fresh: [...this.objects, ...ofVendor], providerSource: source?.[1] }
  }

  private forgetAnswers(): void {
    // Clearing a map makes a new table, even if it was empty.
    if (this.byType.size > 0) this.byType.clear()
  }

  private noteSource(address: string, vendors: string[]): void {
    for (const vendor of vendors) this.sources.set(vendor, detach(address))
  }
}

function keep(list: Fresh[], one: Fresh, limit: number): void {
  if (list.push(one) > limit) list.splice(0, limit / 4)
}

/** An ID is often a path or an ARN, of which an error gives only the end. */
function namesIn(id = ''): string[] {
  if (id === '' || id.length > LONGEST_ID) return []
  const whole = detach(id)
  const last = whole.slice(Math.max(whole.lastIndexOf('/'), whole.lastIndexOf(':')) + 1)
  return (last === whole ? [whole] : [whole, last]).filter((name) => !COMMON.test(name))
}
