// The hazards of a call: from the engine's record, or from the output and state of one passed through.
import { isDeepStrictEqual } from 'node:util'
import { resourceOf } from '../../diagnose/message.js'
import { isOnlyInState } from '../../platforms/traits.js'
import type { RunRecord } from '../../record/record.js'
import type { State } from '../../terraform/state/state.js'
import { isBareScript, mayBeOfWrite, wasRefused, type ReadError } from '../writes.js'
import type { Aftermath } from './aftermath.js'
import { FACTS, objectsIn, rebuilt, replaced, UNSEEN_END, type Hazard } from './trace.js'

/** `rebuilds` has the addresses that the suite has asked to have replaced. */
export function hazardsOfRecord(
  { stop, failures, inFlight, unsavedState, plan }: RunRecord,
  { state, begun }: Aftermath,
  rebuilds: readonly string[],
): Hazard[] {
  const repeats = (plan?.changes ?? []).flatMap(({ action, address, done }) => {
    if (action !== 'replace' || !begun.some((one) => one.address === address)) return []
    if (rebuilds.includes(address)) return rebuilt(address)
    return done && !isOnlyInState(resourceOf(address)?.type ?? '') ? replaced(address) : []
  })
  if (!stop) return repeats
  const ofObject = (address: string): Hazard => {
    const isTainted = state?.tainted.includes(address) === true
    const last = begun.find((one) => one.address === address)
    // Under `create_before_destroy`, what state has may be the old object.
    const isOpenCreate = last?.action === 'create' && !last.isComplete
    const isInState = isTainted || (state?.addresses.includes(address) === true && !isOpenCreate)
    const fact = isTainted ? FACTS.tainted : isOpenCreate ? FACTS.lost : FACTS.failed
    const isMinor = isOnlyInState(resourceOf(address)?.type ?? '')
    return { address, fact: fact(address), isInState: isInState || isMinor, isMinor }
  }
  const barred = failures.filter((one) => one.status !== 'recovered' && one.forbidsRerun)
  const addresses = new Set([
    ...[...barred, ...inFlight].flatMap(({ address }) => address ?? []),
    ...begun.flatMap(({ address }) => (state?.tainted.includes(address) ? address : [])),
  ])
  const hazards = [...repeats, ...[...addresses].map(ofObject)]
  const general = (fact: string, isInState: boolean) =>
    hazards.push({ address: null, fact, isInState })
  const stopClass = stop.kind === 'failure' ? stop.class : undefined
  if (unsavedState !== null) general('State was not saved, and a fresh apply would lack it.', false)
  if (stopClass === 'stale-plan')
    general('A fresh apply would make changes that were refused.', true)
  if (barred.some(({ address, effect }) => address === null && effect)) {
    general('A failed write may have taken effect.', false)
  }
  const isExplained = stop.kind === 'cancelled' || failures.some((one) => one.status === 'stopped')
  if (begun.length > 0 && !(state && isExplained)) hazards.push(UNSEEN_END)
  return hazards
}

/** For a call that has failed by itself. The states are undefined if they could not be read. */
export function hazardsOfErrors(
  errors: readonly ReadError[],
  before: State | undefined,
  after: State | undefined,
): Hazard[] {
  const writes = errors.filter((one) => one.circumstances.phase === 'apply' && mayBeOfWrite(one))
  return writes.flatMap((error): Hazard[] => {
    const { address } = error.diagnostic
    if (isBareScript(error)) return []
    if (address === undefined) {
      return [{ address: null, fact: 'A failed write may have taken effect.', isInState: false }]
    }
    const [was, is] = [before, after].map((state) =>
      objectsIn(state)?.find((one) => one.address === address && !one.deposed),
    )
    const isTainted = is?.tainted === true
    // A provider may save the values of an update that it has not made.
    const hasGained = is !== undefined && (isTainted || !isDeepStrictEqual(was?.values, is.values))
    const { isCreate } = error.circumstances
    // The create of a replacement follows its delete. Any other refusal leaves the object in state.
    const isDropped = isCreate !== true && is === undefined
    if (before && after && !hasGained && !isDropped && wasRefused(error)) return []
    const fact = isTainted ? FACTS.tainted : isCreate && after ? FACTS.lost : FACTS.failed
    return [{ address, fact: fact(address), isInState: isTainted || (!isCreate && !isDropped) }]
  })
}
