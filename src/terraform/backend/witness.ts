// Tells this run's writes to state from other runs'. It works out what state should hold from the
// last read, this run's edits and its applied plans. Any other change is another run's.
import { isDeepStrictEqual } from 'node:util'
import { listsByKey } from '../../support/groups.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../events/operations.js'
import type { Plan } from '../plan/plan.js'
import { isOutput, recordsOf, type State, type StateRecord } from '../state/state.js'
import { hasForeignArgument, isForeignOutput } from './foreign-values.js'

/** Another run's change to an address or output: the records that this run knew, and those now. */
export interface OthersChange {
  before: StateRecord[]
  after: StateRecord[]
}

/** This run's apply. `prior` is its plan's state after the refresh, and `previous` before it. */
export interface WitnessedApply {
  prior: State
  previous: State
  operations: readonly Operation[]
  /** Without the plan, any new value of an output or an updated resource counts as this run's. */
  plan?: Plan
}

type Records = Map<string, StateRecord[]>

export class Witness {
  readonly others = new Map<string, OthersChange>()
  private known: Records | undefined
  private readonly own = new Set<string>()

  /** Compares a newly read state with the known one. `applied` is our apply since the last read. */
  see(state: State, applied?: WitnessedApply): void {
    const now = recordsOf(state)
    const known = applied ? recordsOf(applied.prior) : this.known
    const isOwn = applied ? outcomesOf(applied, state) : () => false
    for (const name of known ? differing(known, now) : []) {
      const change = { before: known?.get(name) ?? [], after: now.get(name) ?? [] }
      if (this.own.has(name) || isOwn(name, change)) continue
      this.others.set(name, { ...change, before: this.others.get(name)?.before ?? change.before })
    }
    this.take(state)
  }

  /** Makes `state` the known state, without attributing any of its changes to another run. */
  take(state: State): void {
    this.own.clear()
    this.known = recordsOf(state)
  }

  /**
   * Marks addresses as this run's before a write, which may succeed without reporting so. Throws if
   * another run has changed one of them.
   */
  claim(addresses: readonly string[]): void {
    const taken = addresses.find((address) => this.others.has(address))
    if (taken) throw new Error(`Another run has changed ${taken} in state, so it was left alone.`)
    for (const address of addresses) this.own.add(address)
  }

  /** Undoes `claim`, after the backend has refused the write. */
  withdraw(addresses: readonly string[]): void {
    for (const address of addresses) this.own.delete(address)
  }

  /** The addresses at which `edited` differs from the last state that was read. */
  changedBy(edited: State): string[] {
    return differing(this.known ?? new Map<string, StateRecord[]>(), recordsOf(edited))
  }
}

export function differing(a: Records, b: Records): string[] {
  const names = new Set([...a.keys(), ...b.keys()])
  return [...names].filter((name) => !isDeepStrictEqual(a.get(name), b.get(name)))
}

/** Returns a function that says whether this apply could have made a given change to state. */
function outcomesOf({ prior, previous, operations, plan }: WitnessedApply, now: State) {
  const isUnwritten = now.serial === prior.serial
  const unrefreshed = recordsOf(previous)
  const byAddress = listsByKey(operations.map((one) => [one.address, one]))
  return (name: string, change: OthersChange): boolean => {
    if (isUnwritten || isDeepStrictEqual(unrefreshed.get(name) ?? [], change.after)) return true
    const values = change.after.find(({ deposed }) => !deposed)?.values
    if (isOutput(name)) return !plan || !isForeignOutput(plan, name, values)
    const own = byAddress.get(name)
    if (!own || (plan && hasForeignArgument(plan, name, values))) return false
    return mayLeave(own, change)
  }
}

/**
 * Whether these operations could have left the object that is now in state. Another run may take
 * the lock as soon as our apply ends, and replace an object that the apply has just written.
 */
function mayLeave(operations: Operation[], { before, after }: OthersChange): boolean {
  const current = after.find(({ deposed }) => !deposed)
  const id = textAt(current?.values, 'id')
  if (!current || before.some(({ values }) => textAt(values, 'id') === id)) return true
  return operations.some(({ action, outcome, ended, id: announced = id }) =>
    outcome === 'complete'
      ? action === 'update' || (action === 'create' && announced === id)
      : action === 'create' && (current.tainted || ended === Infinity),
  )
}
