// Terraform repeats a warning in each command and at each place. The report has it once.
import { uniq, uniqBy } from 'es-toolkit/array'
import { sumBy } from 'es-toolkit/math'
import { omit } from 'es-toolkit/object'
import { groupsOf, type Group } from '../support/groups.js'
import type { EventOf, GivenWarning, LedgerEvent } from './events.js'
import type { Warning } from './record.js'
import { stacksOf } from './stacks.js'

/** With more distinct details than this, warnings are assumed to differ only by resource. */
const MOST_VARIANTS = 5

export function warningsOf(events: readonly LedgerEvent[]): Warning[] {
  const given = events.filter((event) => event.type === 'warnings-given')
  return [...foldWarnings(given.reduce<GivenWarning[]>(withLatest, [])), ...relayedWarnings(events)]
}

/** The warnings of all stacks, merged: units that share a module each repeat its warnings. */
function relayedWarnings(events: readonly LedgerEvent[]): Warning[] {
  const all = [
    ...events.flatMap((event) => (event.type === 'warning-relayed' ? event.warning : [])),
    ...stacksOf(events).flatMap(({ name, warnings = [] }) =>
      warnings.map((one) => (name === '.' ? one : { ...one, stack: name })),
    ),
  ]
  const groups = groupsOf(all, ({ summary, detail }) => JSON.stringify([summary, detail]))
  return groups.map((group) => {
    const [first] = group
    const each = uniqBy(group, ({ stack, addresses }) => JSON.stringify([stack, addresses]))
    if (each.length === 1) return first
    const addresses = each.flatMap(({ stack, addresses }) =>
      addresses.map((address) => (stack === undefined ? address : `${stack}:${address}`)),
    )
    return { ...omit(first, ['stack']), addresses, count: sumBy(each, ({ count }) => count) }
  })
}

export function foldWarnings(warnings: GivenWarning[]): Warning[] {
  return groupsOf(warnings, subjectOf).flatMap((alike) => {
    const variants = groupsOf(alike, wordingOf)
    const isOne = alike[0].topic === 'targets' || variants.length > MOST_VARIANTS
    return (isOne && alike[0].topic !== 'assertion' ? [alike] : variants).map(folded)
  })
}

/** Adds one command's warnings, and drops the earlier check results that they replace. */
function withLatest(earlier: GivenWarning[], latest: EventOf<'warnings-given'>): GivenWarning[] {
  const { warnings, ranAllChecks } = latest
  const repeated = new Set(warnings.map(subjectOf))
  const isOutdated = (one: GivenWarning) =>
    (one.topic === 'assertion' && (ranAllChecks || repeated.has(subjectOf(one)))) ||
    (one.topic === 'check-data' && ranAllChecks)
  return [...earlier.filter((one) => !isOutdated(one)), ...warnings]
}

function subjectOf(warning: GivenWarning): string {
  if (warning.topic === 'targets') return warning.topic
  return `${warning.topic === 'assertion' ? placeOf(warning) : ''}\n${warning.summary}`
}

/** A detail, normalised to compare: `init` wraps lines, and a provider may add the address. */
function wordingOf({ detail, address }: GivenWarning): string {
  return (address ? detail.replaceAll(address, '') : detail).replace(/\s+/g, ' ').trim()
}

function placeOf({ location }: GivenWarning): string {
  return location ? `${location.file}:${location.line}` : ''
}

function folded(repeats: Group<GivenWarning>): Warning {
  const [{ summary, detail, location, topic }] = repeats
  const byPlace = groupsOf(repeats, placeOf).map(instancesIn)
  // Warnings without a location or an address can only be counted by their wording.
  const unplaced = repeats.filter((one) => !one.location && !one.address && one.topic !== 'targets')
  const more = Math.max(0, uniq(unplaced.map(wordingOf)).length - 1)
  return {
    ...{ summary, detail, location },
    addresses: uniq(byPlace.flat()),
    count: byPlace.reduce((sum, { length }) => sum + Math.max(1, length), more),
    isFailedCheck: topic === 'assertion',
  }
}

/** The warnings' addresses. Validation names a block, which is dropped if its instances follow. */
function instancesIn(warnings: Group<GivenWarning>): string[] {
  const addresses = uniq(warnings.flatMap(({ address }) => address ?? []))
  const blockOf = (address: string) => address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, '')
  const expanded = new Set(addresses.filter((one) => one !== blockOf(one)).map(blockOf))
  return addresses.filter((address) => !expanded.has(address))
}
