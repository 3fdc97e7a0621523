// The contract is the plan that a run has agreed to apply. Later plans must stay within it.
import { union } from 'es-toolkit/array'
import { cached } from '../../support/lazy.js'
import { currentByAddress } from '../../terraform/address.js'
import { isChange, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'

/** The first plan of a run, or the reviewed one. It never changes. */
export class Contract {
  private readonly current: Map<string, ResourceChange>
  private readonly deposed = new Map<string, string[]>()

  constructor(
    readonly plan: Plan,
    /** The plan may have been made with `-target` flags that this run does not know. */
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

  /** The keys of the deposed objects that the contract deletes at an address. */
  deposedOf(address: string): readonly string[] {
    return this.deposed.get(address) ?? []
  }
}

/** A planned change or a state entry. Either may be for a deposed object. */
type OfObject = ResourceChange | StateInstance

export const isCurrentManaged = ({ mode, deposed }: OfObject) => mode === 'managed' && !deposed

/** A plan's change of the current object at an address. */
export function changeAt(plan: Pick<Plan, 'changes'> | undefined, address: string) {
  return plan?.changes.find((one) => one.address === address && !one.deposed)
}

/** The plan's changes to managed resources, without those that do nothing. */
export function changesIn({ changes }: Plan): ResourceChange[] {
  return changes.filter((one) => one.mode === 'managed' && isChange(one))
}

/** Adds moved addresses to `targets`: Terraform refuses targets that leave out a pending move. */
export function withMoves({ changes }: Plan, targets: readonly string[]): string[] {
  const moved = changes.flatMap(({ address, previousAddress }) =>
    previousAddress === undefined ? [] : [address, previousAddress],
  )
  return union(targets, moved)
}

/** The current object that state has at an address. */
export function instanceAt(instances: readonly StateInstance[], address: string) {
  return instances.find((one) => one.address === address && !one.deposed)
}
