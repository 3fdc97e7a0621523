import { cached } from '../../support/lazy.js'
import { resourceOf } from '../message.js'
import { grantKindOf, isSameVendor } from '../rules/grants.js'
import { vendorsConfiguredBy } from '../rules/provider-sources.js'
import type { Circumstances, Fresh, GrantKind } from '../types.js'
import { detach, RecentMap } from './bounded.js'

const MOST_OBJECTS = 2000
const MOST_GRANTS = 500
const LONGEST_ID = 500
/** Their IDs are values, which errors repeat in the names of other objects. */
const NO_OBJECT = /^(?:random|time|null|terraform|local|tls)_/
/** As a name, these are in errors about anything. */
const COMMON = /^(?:default|main|none|null|true|false|latest|current|global|\d{1,4})$/i

/** A log has few types and very many lines. */
const TRAITS = new RecentMap<{ kind?: GrantKind; configures: string[]; isObject: boolean }>(2000)

function traitsAt(address: string) {
  const type = typeAt(address)
  return cached(TRAITS, type, () => ({
    kind: grantKindOf(type),
    configures: vendorsConfiguredBy(type),
    isObject: !NO_OBJECT.test(type),
  }))
}

/** What a log shows that one run has read, made and changed. */
export class RecentWork {
  private objects: Fresh[] = []
  /** Apart from the objects, so that thousands of those do not push a grant out. */
  private grants: Fresh[] = []
  /** By vendor. */
  private readonly sources = new Map<string, string>()

  /** Roughly how many characters are held. */
  get size(): number {
    return 300 * (this.objects.length + this.grants.length)
  }

  /** A data source was read, or an ephemeral resource opened. */
  read(address: string): void {
    this.noteSource(address, traitsAt(address).configures)
  }

  changed(address: string, id: string | undefined, isNew: boolean): void {
    const { kind, isObject, configures } = traitsAt(address)
    this.noteSource(address, configures)
    if (!kind && !(isObject && isNew && id)) return
    const fresh = { address: detach(address), kind, names: namesIn(id), isNew, isNeeded: false }
    const [list, limit] = kind ? [this.grants, MOST_GRANTS] : [this.objects, MOST_OBJECTS]
    if (list.push(fresh) > limit) list.splice(0, limit / 4)
  }

  clear(): void {
    this.objects = []
    this.grants = []
    this.sources.clear()
  }

  /** With no dependency graph, a resource is taken to need every grant of its own vendor. */
  around(type = ''): Pick<Circumstances, 'fresh' | 'providerSource'> {
    const grants = this.grants.map((grant) => ({
      ...grant,
      isNeeded: isSameVendor(typeAt(grant.address), type),
    }))
    const source = [...this.sources].find(([vendor]) => isSameVendor(vendor, type))
    return { fresh: [...this.objects, ...grants], providerSource: source?.[1] }
  }

  private noteSource(address: string, vendors: string[]): void {
    for (const vendor of vendors) this.sources.set(vendor, detach(address))
  }
}

function typeAt(address: string): string {
  return resourceOf(address)?.type ?? ''
}

/** An ID is often a path or an ARN, of which an error gives only the end. */
function namesIn(id = ''): string[] {
  if (id === '' || id.length > LONGEST_ID) return []
  const whole = detach(id)
  const last = whole.slice(Math.max(whole.lastIndexOf('/'), whole.lastIndexOf(':')) + 1)
  return (last === whole ? [whole] : [whole, last]).filter((name) => !COMMON.test(name))
}
