// What a run has agreed to do, and whether a later plan keeps to it.
import { cached } from '../../support/lazy.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'

/** The first plan of a run, or the reviewed one. It never changes. */
export class Contract {
  private readonly current = new Map<string, ResourceChange>()
  private readonly deposed = new Map<string, string[]>()

  constructor(
    readonly plan: Plan,
    /** It may have been limited to targets that are not known here. */
    readonly mayBePartial = false,
  ) {
    for (const change of plan.changes) {
      if (change.deposed === undefined) this.current.set(change.address, change)
      else cached(this.deposed, change.address, () => []).push(change.deposed)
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
