// The hazards of a call: from the engine's record, or from the output and state of one passed through.
import { isDeepStrictEqual } from 'node:util'
import { isOnlyInState } from '../../platforms/traits.js'
import type { LedgerEvent } from '../../record/events.js'
import type { RunRecord } from '../../record/record.js'
import type { State } from '../../terraform/state/state.js'
import type { Hazard, ObjectsInState } from '../exchange/messages.js'
import { hasNoObject, isBareScript, mayBeOfWrite, wasRefused, type ReadError } from '../writes.js'

/** A hazard that concerns no single resource. */
const general = (fact: string, isInState = false): Hazard => ({ address: null, fact, isInState })

/** A hazard that applies only to running the whole script again. */
function repeat(address: string | null, fact: string): Hazard {
  return { address, fact, isInState: true, isRepeat: true }
}

export const UNSEEN_END = general(
  'An apply was interrupted, so objects that it created may not be in state.',
)
const UNSAVED = general(
  'State was not saved, so a fresh apply would not know what this one created.',
)
const STALE = general(
  'A fresh apply would make changes that tf-recover has refused to apply.',
  true,
)
const FAILED_WRITE = general('A failed write may have taken effect.')

export const ABANDONED = repeat(
  null,
  'That copy or workspace of the stack still has objects, and a rerun in a new one would create them again.',
)

const FACTS = {
  failed: (address: string) => `The failed write to ${address} may have taken effect.`,
  lost: (address: string) => `${address} may exist, and is not in state.`,
  tainted: (address: string) => `${address} is tainted, so a fresh apply would destroy it.`,
}

export const rebuilt = (address: string) =>
  repeat(address, `${address} was replaced on request, and would be again.`)

/** A rerun may replace the resource again, for example if an argument uses `timestamp()`. */
const replaced = (address: string) =>
  repeat(address, `${address} was replaced, and a rerun could replace it again.`)

export function managedIn(state: State | undefined) {
  return state?.instances.filter(({ mode }) => mode === 'managed')
}

interface Write {
  address: string
  action: string
  isComplete: boolean
}

/** The last write that a call began at each address. */
export function writesIn(events: readonly LedgerEvent[]): Write[] {
  const writes = new Map<string, Write>()
  for (const event of events) {
    if (event.type !== 'operation-begun' && event.type !== 'operation-ended') continue
    const { address, action } = event
    const isComplete = event.type === 'operation-ended' && event.outcome === 'complete'
    if (action !== 'read') writes.set(address, { address, action, isComplete })
  }
  return [...writes.values()]
}

/** What a call has begun, and its state afterwards if that could be read. */
export interface Work {
  begun: Write[]
  state?: ObjectsInState
}

/** `rebuilds` has the addresses that the suite has asked to have replaced. */
export function hazardsOfRecord(
  { stop, failures, inFlight, unsavedState, plan }: RunRecord,
  { state, begun }: Work,
  rebuilds: readonly string[],
): Hazard[] {
  const repeats = (plan?.changes ?? []).flatMap(({ action, address, done }) => {
    if (action !== 'replace' || !begun.some((one) => one.address === address)) return []
    if (rebuilds.includes(address)) return rebuilt(address)
    return done && !hasNoObject(address) ? replaced(address) : []
  })
  if (!stop) return repeats
  const ofObject = (address: string): Hazard => {
    const isTainted = state?.tainted.includes(address) === true
    const last = begun.find((one) => one.address === address)
    // Under `create_before_destroy`, what state has may be the old object.
    const isOpenCreate = last?.action === 'create' && !last.isComplete
    const isInState = isTainted || (state?.addresses.includes(address) === true && !isOpenCreate)
    const fact = isTainted ? FACTS.tainted : isOpenCreate ? FACTS.lost : FACTS.failed
    const isMinor = hasNoObject(address)
    return { address, fact: fact(address), isInState: isInState || isMinor, isMinor }
  }
  const barred = failures.filter((one) => one.status !== 'recovered' && one.forbidsRerun)
  const addresses = new Set([
    ...[...barred, ...inFlight].flatMap(({ address }) => address ?? []),
    ...begun.flatMap(({ address }) => (state?.tainted.includes(address) ? address : [])),
  ])
  const hazards = [...repeats, ...[...addresses].map(ofObject)]
  if (unsavedState !== null) hazards.push(UNSAVED)
  if (stop.kind === 'failure' && stop.class === 'stale-plan') hazards.push(STALE)
  if (barred.some(({ address, effect }) => address === null && effect)) hazards.push(FAILED_WRITE)
  const isExplained = stop.kind === 'cancelled' || failures.some((one) => one.status === 'stopped')
  if (begun.length > 0 && !(state && isExplained)) hazards.push(UNSEEN_END)
  return hazards
}

/** Hazards for replacements: real objects that were in state, and that the call created again. */
export function hazardsOfCreates(printed: string, before: State | undefined): Hazard[] {
  const creations = printed.split('\n').filter((line) => line.includes(': Creation complete'))
  const made = creations.join('\n')
  return (managedIn(before) ?? []).flatMap(({ address, type }) => {
    const spellings = [address, JSON.stringify(address).slice(1, -1)]
    const isMade = spellings.some((one) => made.includes(`${one}: Creation`))
    return isMade && !isOnlyInState(type) ? replaced(address) : []
  })
}

/** Hazards from a failed call's errors. A state is undefined if it could not be read. */
export function hazardsOfErrors(
  errors: readonly ReadError[],
  before: State | undefined,
  after: State | undefined,
): Hazard[] {
  const writes = errors.filter((one) => one.circumstances.phase === 'apply' && mayBeOfWrite(one))
  return writes.flatMap((error): Hazard[] => {
    const { address } = error.diagnostic
    if (isBareScript(error)) return []
    if (address === undefined) return [FAILED_WRITE]
    const [was, is] = [before, after].map((state) =>
      managedIn(state)?.find((one) => one.address === address && !one.deposed),
    )
    const isTainted = is?.tainted === true
    // A provider may save the values of an update that it has not made.
    const hasGained = is !== undefined && (isTainted || !isDeepStrictEqual(was?.values, is.values))
    const isCreate = error.circumstances.operation === 'create'
    // A refused update or delete must leave the object in state. Only a create may leave none.
    const isDropped = !isCreate && is === undefined
    if (before && after && !hasGained && !isDropped && wasRefused(error)) return []
    const fact = isTainted ? FACTS.tainted : isCreate && after ? FACTS.lost : FACTS.failed
    return [{ address, fact: fact(address), isInState: isTainted || (!isCreate && !isDropped) }]
  })
}
