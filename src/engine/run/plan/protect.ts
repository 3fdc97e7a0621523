// The `protect` input: no plan may destroy or replace what it lists.
import { difference, uniq } from 'es-toolkit/array'
import { input } from '../../../messages/inputs.js'
import { reason } from '../../../messages/reasons.js'
import { failureStop } from '../../../record/ledger.js'
import { Halt } from '../../../runtime/runtime.js'
import { matcherOf, type AdoptEntry } from '../../../settings/adopt.js'
import { listSome } from '../../../support/text.js'
import { formatAddress, parseAddress } from '../../../terraform/address.js'
import { destroysObject } from '../../../terraform/plan/listing.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { readPlan } from '../../observe/plans.js'
import type { StackRun } from '../../stack-run.js'

/** Halts if the plan destroys a protected resource. Reads the plan only if it destroys any. */
export async function requireUnprotected(run: StackRun, saved: SavedPlan): Promise<void> {
  const { ledger, settings } = run
  const { protect } = settings
  if (protect.length === 0 || saved.listing?.some(destroysObject) === false) return
  const { changes } = await readPlan(run, saved)
  const entriesOver = protectionBy(protect)
  // A resource that is moved stays protected under its old address.
  const coverOf = ({ address, previousAddress = address }: (typeof changes)[0]) =>
    uniq([address, previousAddress]).flatMap(entriesOver)

  const destroyed = changes.filter(destroysObject)
  const listed = destroyed.filter((one) => coverOf(one).length > 0)
  if (listed.length > 0) {
    const addresses = uniq(listed.map(({ address }) => address))
    throw new Halt(failureStop('permanent', reason('protected', addresses)))
  }
  // Do not warn of an unmatched pattern if it may be for another unit, or outside the targets.
  if (settings.stack || saved.scope.length > 0 || destroyed.length === 0) return
  const idle = difference(protect, changes.flatMap(coverOf))
  if (idle.length === 0 || ledger.has('failure-seen')) return
  const patterns = listSome(idle.map(({ pattern }) => pattern))
  ledger.notice(
    'warning',
    `${input('protect')} lists ${patterns}, and no resource of this plan matches that.`,
  )
}

/** Finds the entries that cover an address. Errs towards more, since a miss could lose an object. */
export function protectionBy(entries: readonly AdoptEntry[]): (address: string) => AdoptEntry[] {
  if (entries.length === 0) return () => []
  const matchers = entries.map((entry) => {
    const { pattern } = entry
    // Terraform reads `["\u0061"]` and `[ "a" ]` as `["a"]`.
    const line = pattern.includes('*') ? pattern : formatAddress(parseAddress(pattern))
    return { entry, matches: matcherOf(line) }
  })
  return (address) => {
    // The leading dot lets `*.TYPE.NAME` match in the root module too.
    const names = namesOf(address).flatMap((name) => [name, `.${name}`])
    return matchers.filter(({ matches }) => names.some(matches)).map(({ entry }) => entry)
  }
}

/** The address and each module that it is in, with and without each of their keys. */
function namesOf(address: string): string[] {
  const { modules, resource } = parseAddress(address)
  const steps = modules.map((one) =>
    [one, { name: one.name }].map((step) => formatAddress({ modules: [step] })),
  )
  if (resource) {
    const both = [resource, { ...resource, key: undefined }]
    steps.push(both.map((one) => formatAddress({ modules: [], resource: one })))
  }
  let names: string[] = []
  return steps.flatMap((spellings, depth) => {
    const own = uniq(spellings)
    names = depth === 0 ? own : names.flatMap((outer) => own.map((one) => `${outer}.${one}`))
    return names
  })
}
