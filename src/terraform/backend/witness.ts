// Tells this run's writes to state from those of others. It knows what state should hold, from the
// last reading, the run's own edits and the plans that it has applied. Any other change is another's.
import { isDeepStrictEqual } from 'node:util'
import { listsByKey } from '../../support/groups.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../events/operations.js'
import type { Plan } from '../plan/plan.js'
import { isOutput, recordsOf, type State, type StateRecord } from '../state/state.js'
import { hasForeignArgument, isForeignOutput } from './foreign-values.js'

/** What state had at one address or output when this run last knew it, and has now. */
export interface OthersChange {
  before: StateRecord[]
  after: StateRecord[]
}

/** An apply of this run, and the states in its plan: after its refresh, and before. */
export interface Applied {
  prior: State
  previous: State
  operations: readonly Operation[]
  /** Without it, any value of an output or of an update passes for this run's. */
  plan?: Plan
}

type Records = Map<string, StateRecord[]>

export class Witness {
  readonly others = new Map<string, OthersChange>()
  private known: Records | undefined
  private readonly own = new Set<string>()

  /** Takes a new reading. `applied` is an apply that has run since the last. */
  see(state: State, applied?: Applied): void {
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

  /** Takes a state for this run's own. */
  take(state: State): void {
    this.own.clear()
    this.known = recordsOf(state)
  }

  /** Announces a write of this run, whose result may never be heard. Throws if it is not to be made. */
  claim(addresses: readonly string[]): void {
    const taken = addresses.find((address) => this.others.has(address))
    if (taken) throw new Error(`Another run has changed ${taken} in state, so it was left alone.`)
    for (const address of addresses) this.own.add(address)
  }

  /** The backend has refused that write. */
  withdraw(addresses: readonly string[]): void {
    for (const address of addresses) this.own.delete(address)
  }

  /** The addresses that an edit of the last reading changes. */
  changedBy(edited: State): string[] {
    return differing(this.known ?? new Map<string, StateRecord[]>(), recordsOf(edited))
  }
}

export function differing(a: Records, b: Records): string[] {
  const names = new Set([...a.keys(), ...b.keys()])
  return [...names].filter((name) => !isDeepStrictEqual(a.get(name), b.get(name)))
}

/** Gives a test of whether an apply can have made a change. */
function outcomesOf({ prior, previous, operations, plan }: Applied, now: State) {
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

/** Another run may get the lock as soon as the apply ends, so its own addresses are checked too. */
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
