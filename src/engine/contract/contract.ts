// What a run has agreed to do, and whether a later plan keeps to it.
import { cached } from '../../support/lazy.js'
import { isChange, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'

/** The first plan of a run, or the reviewed one. It never changes. */
export class Contract {
  private readonly current: Map<string, ResourceChange>
  private readonly deposed = new Map<string, string[]>()

  constructor(
    readonly plan: Plan,
    /** It may have been limited to targets that are not known here. */
    readonly mayBePartial = false,
  ) {
    this.current = currentByAddress(plan.changes)
    for (const { address, deposed } of plan.changes) {
      if (deposed) cached(this.deposed, address, () => []).push(deposed)
    }
  }

  /** The contract's entry for an address, which may be a no-op. */
  change(address: string): ResourceChange | undefined {
    return this.current.get(address)
  }

  /** The keys of the deposed objects that it deletes. */
  deposedOf(address: string): readonly string[] {
    return this.deposed.get(address) ?? []
  }
}

/** A plan's change, or state's entry, of an object that may be deposed. */
type OfObject = ResourceChange | StateInstance

export function currentByAddress<T extends OfObject>(all: readonly T[]): Map<string, T> {
  return new Map(all.filter(({ deposed }) => !deposed).map((one) => [one.address, one]))
}

export const isCurrentManaged = ({ mode, deposed }: OfObject) => mode === 'managed' && !deposed

/** A plan's change of the current object at an address. */
export function changeAt(plan: Pick<Plan, 'changes'> | undefined, address: string) {
  return plan?.changes.find((one) => one.address === address && !one.deposed)
}

/** The changes of managed resources that do anything. */
export function changesIn({ changes }: Plan): ResourceChange[] {
  return changes.filter((one) => one.mode === 'managed' && isChange(one))
}

/** Terraform refuses a plan whose targets leave out a move that state does not have yet. */
export function withMoves({ changes }: Plan, targets: readonly string[]): string[] {
  const moved = changes.flatMap(({ address, previousAddress }) =>
    previousAddress === undefined ? [] : [address, previousAddress],
  )
  return [...new Set([...targets, ...moved])]
}

/** The current object that state has at an address. */
export function instanceAt(instances: readonly StateInstance[], address: string) {
  return instances.find((one) => one.address === address && !one.deposed)
}
