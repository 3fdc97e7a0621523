// Finds the object of a create that got no response, for types whose ID the server generates. It goes
// through a list of all objects of the type, and takes each for a candidate until something rules it out.
import { pickBy } from 'es-toolkit/object'
import { formatPath, isRecord, scalarsOf, textAt, valueAt, type Path } from '../support/json.js'
import { isRespelt } from '../support/respelt.js'
import { plural } from '../support/text.js'
import { identityId } from '../terraform/plan/import-file.js'
import type { List, ListedObject } from '../terraform/query.js'
import { isDuring, type TimeSpan } from './observation.js'
import type { TypeRecord } from './records/record.js'
import type { Candidate, Period, Search } from './target.js'

/** One text or number that a create was given. */
export type Given = readonly [Path, string | number]

export interface LostCreate {
  type: string
  record: TypeRecord
  /** Only those that it is known to have sent. */
  given: readonly Given[]
  /** When each of its unanswered tries was under way. */
  periods: readonly Period[]
  /** The API has said that it took the request. */
  wasAccepted: boolean
  /** What the stack's other creates of this type were given, where state may lack their objects too. */
  rivals: readonly (readonly Given[])[]
}

export interface Evidence {
  list: List
  /** When the list was asked for. */
  listedAt: number
  createdAt(values: unknown): TimeSpan | undefined
  /** The managed objects in state, with the deposed. */
  state: readonly { type: string; values: unknown }[]
}

/** How long a new object may take to show in a list. */
export const LIST_LAG_MS = 30_000
/** How far a server's clock may be behind this machine's. */
const CLOCK_SKEW_MS = 15 * 60_000
/** What people tell objects apart by. A provider's default tags are left out: many stacks share them. */
const LABELS: readonly unknown[] = ['name', 'display_name', 'tags', 'labels']

/** For a type that shows no creation time: the object that its create makes along with it, and that shows one. */
export const BORN_WITH: ReadonlyMap<string, { type: string; idAt: Path }> = new Map([
  ['aws_instance', { type: 'aws_ebs_volume', idAt: ['root_block_device', 0, 'volume_id'] }],
])

export function judgeList(create: LostCreate, evidence: Evidence): Search {
  const { list, listedAt } = evidence
  const isRecorded = recordedIn(evidence.state, create.type)
  const possible = list.objects.filter(
    ({ values }) => !isRecorded(values) && !isRuledOut(create, values, evidence.createdAt(values)),
  )
  const isAlike = ({ values }: ListedObject) => !create.given.some(clashesWith(values))
  const candidates = possible
    .toSorted((a, b) => Number(isAlike(b)) - Number(isAlike(a)))
    .map(candidateOf)
  const unclear = (why: string): Search => ({ kind: 'unclear', why, candidates })

  if (list.gap !== undefined)
    return unclear(`the API's list of this type may be incomplete: ${list.gap}`)
  const [only, ...others] = possible
  if (others.length > 0)
    return unclear(`${plural(possible.length, 'existing object')} could have come from this create`)
  if (only) {
    const createdAt = evidence.createdAt(only.values)
    const doubt = doubtOf(create, only, createdAt, evidence.state)
    if (doubt === undefined && createdAt) return { kind: 'found', candidates, createdAt }
    return unclear(
      `one existing object could have come from this create, but ${doubt ?? 'it has no creation time'}`,
    )
  }
  if (create.wasAccepted)
    return unclear('the API accepted the create, but does not list the object')
  if (!create.record.listedBy)
    return unclear(
      'the API does not list it, but tf-recover does not know whether that list is complete',
    )
  const leftMs = Math.max(...create.periods.map(({ ended }) => ended)) + LIST_LAG_MS - listedAt
  return leftMs > 0 ? { kind: 'too-early', leftMs, candidates } : { kind: 'none', candidates }
}

/** The texts and numbers among a resource's values. A list may be a set, whose order means nothing, so those are left out. */
export function givenIn(values: unknown, path: Path = []): Given[] {
  if (isSet(values)) return [[path, values]]
  if (!isRecord(values) || path[0] === 'timeouts') return []
  return Object.entries(values).flatMap(([key, inner]) => givenIn(inner, [...path, key]))
}

function recordedIn(state: Evidence['state'], type: string) {
  const ids = new Set(state.map((one) => one.type === type && textAt(one.values, 'id')))
  return (values: unknown) => textAt(values, 'id') !== undefined && ids.has(textAt(values, 'id'))
}

function isRuledOut({ record, given, periods }: LostCreate, values: unknown, createdAt?: TimeSpan) {
  const isOlder = periods.every(
    ({ started }) => createdAt && createdAt.latest < started - CLOCK_SKEW_MS,
  )
  return isOlder || given.filter(isFixedBy(record)).some(clashesWith(values))
}

/** What speaks against the one object that could be the create's. */
function doubtOf(
  { record, given, periods, rivals }: LostCreate,
  { values }: ListedObject,
  createdAt: TimeSpan | undefined,
  state: Evidence['state'],
): string | undefined {
  if (createdAt && !isDuring(createdAt, periods)) return 'its creation time does not match'
  const labels = given.filter(isLabel)
  const isLacking = ([path]: Given) => !isSet(valueAt(values, ...path))
  if (given.some(clashesWith(values)) || labels.some(isLacking))
    return 'its values differ from the configuration'
  if (!createdAt) return undefined
  // A cloud makes bare objects by itself all the time, such as the disks of its instances.
  if (labels.length === 0) return 'the configuration has no name or tag to identify it by'
  const isTelling = (one: Given) => isLabel(one) || isFixedBy(record)(one)
  if (rivals.some((rival) => !rival.filter(isTelling).some(clashesWith(values))))
    return 'another resource in this configuration could have created it'
  const id = textAt(values, 'id') ?? ''
  const isMentioned = id !== '' && state.some((one) => scalarsOf(one.values).includes(id))
  return isMentioned ? 'another resource in state refers to its ID' : undefined
}

/** What an object lacks is no clash: a later call may have been meant to set it. */
function clashesWith(values: unknown) {
  return ([path, value]: Given) => {
    const live = valueAt(values, ...path)
    return isSet(live) && !isRespelt(value, live)
  }
}

function isFixedBy({ listedBy = [] }: TypeRecord) {
  return ([path]: Given) => listedBy.includes(formatPath(path))
}

function isLabel([[name]]: Given): boolean {
  return LABELS.includes(name)
}

function isSet(value: unknown): value is Given[1] {
  return (typeof value === 'string' || typeof value === 'number') && Boolean(value)
}

function candidateOf({ identity, values }: ListedObject): Candidate {
  const importId = identityId(pickBy(identity, (value) => value !== null))
  return { name: textAt(values, 'id') ?? scalarsOf(identity).join('/'), importId }
}
