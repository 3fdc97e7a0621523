// Works out from the notes of a suite's calls which objects cleanup may destroy. It does no I/O.
//
// A claim follows one state from call to call, by lineage and serial. An object belongs to the
// suite if the state was once seen empty, a call of the suite created the object, and only the
// suite has written the state since. Any gap in that chain sets `doubt`, which rules out a destroy.
import { partition, uniq } from 'es-toolkit/array'
import { groupsOf } from '../../support/groups.js'
import { blockOf } from '../../terraform/address.js'
import type { Launch, LeftLock } from '../../terraform/cli/launch.js'
import type { CallEnd, Note, StateReading, CallStart } from './notes.js'

export interface NotedCall extends CallStart {
  id: string
  /** The addresses whose creates the call began. `finished` has those that completed. */
  created: string[]
  finished: string[]
  takenOver: string[]
  /** When the call last began a write, which proves that it held the lock then. */
  wroteAt?: number
  launches: Launch[]
  /** Missing if the call is still running, or was killed together with its shim. */
  end?: CallEnd
}

export type ClaimDoubt = 'had-objects' | 'start-unknown' | 'written-by-another' | 'end-unknown'

export interface Claim {
  /** The ID of the claim's first call. */
  id: string
  last: NotedCall
  /** The last apply that began to write. The destroy uses its files and variables. */
  apply?: NotedCall
  /** The last reading of state. It is from before the `last` call, unless `isCaughtUp`. */
  seen: StateReading
  isCaughtUp: boolean
  /** The addresses in `seen` whose objects the suite created. */
  own: string[]
  /** The addresses whose objects the suite may have created, and that are not in state. */
  lost: string[]
  doubt?: ClaimDoubt
}

const NOTHING: StateReading = { serial: 0, objects: [] }

export const addressesIn = ({ objects }: StateReading) =>
  uniq(objects.map(({ address }) => address))

export const isSameState = (a: StateReading, b: StateReading) =>
  a.lineage === b.lineage && a.serial === b.serial

/** The calls that the notes describe, in the order in which they began. */
export function notedCalls(notes: readonly Note[]): NotedCall[] {
  const calls = groupsOf(notes, ({ id }) => id).flatMap((own): NotedCall[] => {
    const started = own.find((note) => note.kind === 'started')
    const writes = own.filter((note) => note.kind === 'wrote')
    if (!started) return []
    const call = {
      ...{ ...started.start, id: started.id },
      created: uniq(writes.flatMap(({ address, isCreate }) => (isCreate ? address : []))),
      finished: own.flatMap((note) => (note.kind === 'finished-create' ? note.address : [])),
      takenOver: own.flatMap((note) => (note.kind === 'took-over' ? note.address : [])),
      wroteAt: writes.at(-1)?.at,
      launches: own.flatMap((note) => (note.kind === 'launched' ? note.launch : [])),
      end: own.find((note) => note.kind === 'ended')?.end,
    }
    return [call]
  })
  return calls.sort((a, b) => a.at - b.at)
}

/** A claim for each state that the suite has applied to, in the order of their first calls. */
export function claimsOf(calls: readonly NotedCall[]): Claim[] {
  let claims: Claim[] = []
  for (const call of calls) {
    const { before, end } = call
    // The call failed before any write, as when its backend is unreachable or not initialized.
    const isIdle = end?.how === 'failed' && call.wroteAt === undefined
    if (isIdle && !(before && end.after)) continue
    const earlier = claimOf(call, claims)
    const begun = begin(earlier, call)
    const claim = end?.after ? withReading(begun, end.after) : begun
    const index = claims.findIndex((one) => one === earlier)
    if (earlier?.id === claim.id) claims[index] = claim
    else claims = [...claims.filter((one) => one !== earlier), claim]
  }
  return claims.filter(({ apply }) => apply)
}

/** The claim that a call continues. A path is not enough: a test may move or reuse a directory. */
function claimOf({ place, before, stateFile }: NotedCall, claims: readonly Claim[]) {
  const hasObjects = before !== undefined && before.objects.length > 0
  const follows = ({ seen, isCaughtUp }: Claim) =>
    hasObjects && isCaughtUp && isSameState(seen, before)
  const here = claims.findLast(({ last }) => last.place === place)
  if (here && (!before || follows(here))) return here
  const isSameFile =
    here?.isCaughtUp === false ? hasObjects : here?.seen.lineage === before?.lineage
  return claims.findLast(follows) ?? (stateFile === undefined || isSameFile ? here : undefined)
}

function begin(earlier: Claim | undefined, call: NotedCall): Claim {
  const { id, before, end, isApply, wroteAt } = call
  const hasApplied = isApply && (wroteAt !== undefined || end?.how === 'succeeded')
  const last = { last: call, apply: hasApplied ? call : earlier?.apply, isCaughtUp: false }
  const fresh = { id, seen: before ?? NOTHING, own: [], lost: [], ...last }
  if (!before) return { ...fresh, ...earlier, ...last, doubt: earlier?.doubt ?? 'start-unknown' }
  const isEmpty = before.objects.length === 0
  if (!earlier) return isEmpty ? fresh : { ...fresh, doubt: 'had-objects' }
  const known = { ...caughtUp(earlier, before), ...last, seen: before }
  if (!isEmpty || known.doubt === 'had-objects') return known
  // An emptied state starts a new claim, which goes to the end of the list.
  const wasDeleted = earlier.isCaughtUp && earlier.seen.lineage !== before.lineage
  return { ...fresh, lost: [...known.lost, ...(wasDeleted ? earlier.own : [])] }
}

/**
 * Updates a claim with a reading of state, `now`, taken after its last call. If that call's end was
 * not seen, `now` is trusted only if nobody else could write: state is local or still locked.
 */
export function caughtUp(claim: Claim, now: StateReading, isStillLocked = false): Claim {
  const { isCaughtUp, seen, last, doubt } = claim
  if (isCaughtUp)
    return isSameState(seen, now) ? claim : { ...claim, doubt: doubt ?? 'written-by-another' }
  const read = withReading(claim, now)
  const isPrivate = last.stateFile !== undefined || isStillLocked
  return isPrivate ? read : { ...read, doubt: doubt ?? 'end-unknown' }
}

function withReading(claim: Claim, after: StateReading): Claim {
  const { last, seen } = claim
  const [own, created] = [new Set(claim.own), new Set(last.created)]
  const was = new Map(seen.objects.map((one) => [one.address, one]))
  const remaining = new Set(addressesIn(after))
  const gone = seen.objects.filter(({ address }) => own.has(address) && !remaining.has(address))
  const isOwn = ({ address, type, id }: StateReading['objects'][number]) => {
    const old = was.get(address)
    if (last.takenOver.includes(address)) return false
    if (old) return own.has(address) && (last.isApply || old.id === id)
    const wasMoved = id !== undefined && gone.some((one) => one.type === type && one.id === id)
    return created.has(address) || wasMoved
  }
  const wasKilled = (last.end?.how ?? 'killed') === 'killed'
  const lost = uniq([...claim.lost, ...(wasKilled ? last.created : last.finished)])
  return {
    ...{ ...claim, seen: after, isCaughtUp: true },
    own: addressesIn({ ...after, objects: after.objects.filter(isOwn) }),
    lost: lost.filter((address) => !remaining.has(address)),
  }
}

/** Whether a claim needs cleanup: the suite's objects may remain, in state or outside it. */
export function needsCleanup({ isCaughtUp, seen, own, lost, doubt, last }: Claim): boolean {
  if (!isCaughtUp || lost.length > 0 || last.end?.isUnsaved) return true
  return doubt ? seen.objects.length > 0 : own.length > 0
}

/** The lock that a claim's last call left, if the call was killed after it began to write. */
export function leftLockOf({ last: { end, at, wroteAt, isLockless, launches } }: Claim) {
  // Terraform can outlive a killed shim. Without its launch record, nothing shows that it ended.
  const isDead = end ? end.how === 'killed' : launches.length > 0
  if (!isDead || isLockless || wroteAt === undefined) return undefined
  return {
    operation: 'OperationTypeApply',
    from: at,
    until: wroteAt,
    wasHeld: true,
  } satisfies LeftLock
}

/**
 * Splits a caught-up claim's objects: `doomed` are to be destroyed, and `spared` are not the suite's.
 * `held` are the suite's, but destroying them would also destroy a spared dependent.
 */
export function sortObjects({ seen, own }: Claim) {
  const mine = new Set(own)
  const others = seen.objects.filter(({ address }) => !mine.has(address))
  const needed = new Set(others.flatMap(({ dependencies }) => dependencies))
  const [held, doomed] = partition(own, (address) => needed.has(blockOf(address)))
  return { doomed, held, spared: addressesIn({ ...seen, objects: others }) }
}
