import { cached } from '../../support/lazy.js'
import { keyOfInvocation } from '../../terraform/plan/invocation.js'
import type { Invoked, Operation } from '../../terraform/events/operations.js'
import {
  isChange,
  type Plan,
  type PlannedInvocation,
  type ResourceChange,
} from '../../terraform/plan/plan.js'

/** What has happened to one address in this run. */
export interface Progress {
  operations: Operation[]
  /** A recovery has put its object into state, or has asked the next apply to. */
  adopted?: 'planned' | 'recorded'
  /** Our own create or update of it timed out, and it was then seen to be ready. */
  awaited?: boolean
  /** Someone changed its declared values while it was awaited. */
  edited?: boolean
  /** It was patched in place, and is to stay out of state. */
  leftOut?: boolean
  /** State has the values of an update that failed, so an empty plan proves nothing. */
  isEchoed?: boolean
}

/** The first plan of a run, and the ledger of how much of it is done. */
export class Contract {
  /** The keys of the objects whose deletion a recovery waited out. */
  readonly waitedOut = new Set<string>()
  /** The creates that failed with no clear answer, and so may have made an object. */
  readonly doubtful = new Set<Operation>()
  private readonly current = new Map<string, ResourceChange>()
  private readonly deposed = new Map<string, string[]>()
  private readonly invoked: Invoked[] = []
  private readonly ledger = new Map<string, Progress>()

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

  deletesDeposed(address: string, key: string): boolean {
    return this.deposed.get(address)?.includes(key) ?? false
  }

  progress(address: string): Progress {
    return cached(this.ledger, address, () => ({ operations: [] }))
  }

  tick(operations: readonly Operation[], invoked: readonly Invoked[] = []): void {
    for (const operation of operations) this.progress(operation.address).operations.push(operation)
    this.invoked.push(...invoked)
  }

  /** The actions that have not completed. */
  owedInvocations(): PlannedInvocation[] {
    const done = this.invoked.filter(({ outcome }) => outcome === 'complete').map(keyOfInvocation)
    return this.plan.invocations.filter((invocation) => {
      const index = done.indexOf(keyOfInvocation(invocation))
      if (index >= 0) done.splice(index, 1)
      return index < 0
    })
  }

  /** Those among them whose resource is done, so that nothing will trigger them again. */
  strandedInvocations(): PlannedInvocation[] {
    return this.owedInvocations().filter(({ trigger }) => {
      const change = trigger && this.change(trigger.address)
      return change && (this.isFinished(change) || this.progress(change.address).awaited)
    })
  }

  has(address: string, action: string, outcome: Operation['outcome']): boolean {
    return this.count(address, action, outcome) > 0
  }

  /** Whether the object that the address had at the start is destroyed. */
  hasDestroyed(address: string): boolean {
    // Events don't say which object a delete was of, so count past the deposed ones.
    return this.count(address, 'delete', 'complete') > (this.deposed.get(address)?.length ?? 0)
  }

  /** For a replacement, whether the new object is there; its old one may still be deposed. */
  isFinished({ address, action, deposed }: ResourceChange): boolean {
    const { adopted, leftOut } = this.progress(address)
    if (deposed !== undefined) {
      return this.count(address, 'delete', 'complete') >= (this.deposed.get(address)?.length ?? 0)
    }
    switch (action) {
      case 'create':
      case 'replace':
        return this.has(address, 'create', 'complete') || adopted === 'recorded' || leftOut === true
      case 'update':
        return this.has(address, 'update', 'complete')
      case 'delete':
        return this.hasDestroyed(address)
      case 'read':
        return this.has(address, 'read', 'complete')
      // Imports, moves and forgets have no events. Only a later plan shows whether they are left.
      case 'forget':
      case 'no-op':
      case 'unknown':
        return false
    }
  }

  unfinished(): ResourceChange[] {
    return this.plan.changes.filter((change) => isChange(change) && !this.isFinished(change))
  }

  /** What a later plan must be told to replace, since the reason may not show any more. */
  pendingReplacements(): string[] {
    return this.unfinished()
      .filter(({ action, address }) => action === 'replace' && !this.progress(address).adopted)
      .map(({ address }) => address)
      .filter((address) => !this.hasDestroyed(address))
  }

  private count(address: string, action: string, outcome: Operation['outcome']): number {
    const operations = this.ledger.get(address)?.operations ?? []
    return operations.filter((done) => done.action === action && done.outcome === outcome).length
  }
}
