import { gravestEffect } from '../../diagnose/effect.js'
import type { Effect } from '../../diagnose/types.js'
import { isSameObject, type ObjectId } from '../../platforms/target.js'
import type { LedgerEvent, WriteFailure } from '../../record/events.js'
import { cached } from '../../support/lazy.js'
import { Operations, type Invoked, type Operation } from '../../terraform/events/operations.js'
import { keyOfInvocation } from '../../terraform/invocation.js'
import { isChange, type PlannedInvocation, type ResourceChange } from '../../terraform/plan/plan.js'
import type { Contract } from './contract.js'

/** What has happened to one address in this run. `record/events.ts` explains the flags. */
interface Account {
  operations: Operation[]
  /** The operations that failed, each with its effect on the object. */
  failed: (Operation & WriteFailure)[]
  /** What the next apply may do about the last failed operation. */
  allowed?: 'repeat' | 'replace'
  isUpdateProven?: boolean
  /** An import or an untaint took the place of the rest of this resource's own create. */
  isStandIn?: boolean
  /** A recovery has put the object into state (`recorded`), or the next apply will (`planned`). */
  adopted?: 'planned' | 'recorded'
  awaited?: boolean
  edited?: boolean
  leftOut?: boolean
  hasUnappliedValues?: boolean
  /** Changes done before this run: `''` for the current object, or a deposed object's key. */
  doneEarlier?: string[]
  /** A create, in this run or an earlier try of the contract, left its new object tainted. */
  isHalfMade?: boolean
}

/** How much of a contract is done, as of the given events. It does not follow later events. */
export class Progress {
  private readonly accounts = new Map<string, Account>()
  private readonly invoked: Invoked[] = []
  private readonly deletions: ObjectId[] = []

  constructor(
    readonly contract: Contract,
    all: readonly LedgerEvent[],
  ) {
    // The current contract's plan already reflects the work done under earlier contracts.
    const events = all.slice(all.findLastIndex(({ type }) => type === 'contract-made') + 1)
    for (const apply of appliesIn(events)) {
      for (const operation of apply.all) this.account(operation.address).operations.push(operation)
      this.invoked.push(...apply.invoked)
    }
    for (const event of events) {
      if (event.type === 'deletion-awaited') this.deletions.push(event.object)
      else if ('address' in event && event.address) note(event, this.account(event.address))
    }
  }

  of(address: string): Readonly<Account> {
    return this.account(address)
  }

  get hasAwaitedDeletions(): boolean {
    return this.deletions.length > 0
  }

  /** Whether a recovery has waited until this object was gone. */
  hasAwaitedDeletion(object: ObjectId): boolean {
    return this.deletions.some((one) => isSameObject(one, object))
  }

  /** The contract's action invocations that have not completed. */
  owedInvocations(): PlannedInvocation[] {
    const done = this.invoked.filter(({ outcome }) => outcome === 'complete').map(keyOfInvocation)
    return this.contract.plan.invocations.filter((invocation) => {
      const { address = '', event = '' } = invocation.trigger ?? {}
      // A change starts only after its `before_*` actions, so if it is done then so are they.
      if (event.startsWith('Before') && this.of(address).doneEarlier?.includes('')) return false
      const index = done.indexOf(keyOfInvocation(invocation))
      if (index >= 0) done.splice(index, 1)
      return index < 0
    })
  }

  /** The owed invocations whose resource is done, so that no plan will trigger them again. */
  strandedInvocations(): PlannedInvocation[] {
    return this.owedInvocations().filter(({ trigger }) => {
      const change = trigger && this.contract.change(trigger.address)
      return change && (this.isFinished(change) || this.of(change.address).awaited)
    })
  }

  has(address: string, action: string, outcome: Operation['outcome']): boolean {
    return this.count(address, action, outcome) > 0
  }

  /** Whether the latest operation of this kind on an address has failed. */
  hasFailedLast(address: string, action: string): boolean {
    const last = this.of(address).operations.findLast((one) => one.action === action)
    return last?.outcome === 'errored'
  }

  /** The failed tries of a write. For a create, only those since the last completed delete. */
  failedTries(address: string, action: string): (Operation & WriteFailure)[] {
    const { operations, failed } = this.of(address)
    const cleared = operations.findLast(endedAs('delete', 'complete'))
    const since = action === 'create' ? (cleared?.started ?? -Infinity) : -Infinity
    return failed.filter((one) => one.action === action && one.started >= since)
  }

  /** The most serious effect among the failed tries of a write. */
  effectOf(address: string, action: string): Effect {
    return gravestEffect(this.failedTries(address, action).map(({ effect }) => effect))
  }

  /** Whether the object that the address had at the start is destroyed. */
  hasDestroyed(address: string): boolean {
    // Events do not say which object was deleted, so there must be more deletes than
    // deposed objects.
    return this.count(address, 'delete', 'complete') > this.contract.deposedOf(address).length
  }

  /** A replacement is finished once its new object exists, even if the old is still deposed. */
  isFinished({ address, action, deposed }: ResourceChange): boolean {
    const { adopted, leftOut, doneEarlier } = this.of(address)
    if (doneEarlier?.includes(deposed ?? '')) return true
    if (deposed !== undefined) {
      return this.count(address, 'delete', 'complete') >= this.contract.deposedOf(address).length
    }
    switch (action) {
      case 'create':
      case 'replace':
        return this.has(address, 'create', 'complete') || adopted === 'recorded' || leftOut === true
      case 'update':
      case 'read':
        return this.has(address, action, 'complete')
      case 'delete':
        return this.hasDestroyed(address)
      // Imports, moves and forgets have no events. Only a later plan shows whether they are left.
      case 'forget':
      case 'no-op':
      case 'unknown':
        return false
    }
  }

  unfinished(): ResourceChange[] {
    return this.contract.plan.changes.filter((one) => isChange(one) && !this.isFinished(one))
  }

  /** The addresses that a later plan needs `-replace` for, as the original cause may be gone. */
  pendingReplacements(): string[] {
    return this.unfinished()
      .filter(({ action, address }) => action === 'replace' && !this.of(address).adopted)
      .map(({ address }) => address)
      .filter((address) => !this.hasDestroyed(address))
  }

  private count(address: string, action: string, outcome: Operation['outcome']): number {
    return this.of(address).operations.filter(endedAs(action, outcome)).length
  }

  private account(address: string): Account {
    return cached(this.accounts, address, () => ({ operations: [], failed: [] }))
  }
}

const endedAs = (action: string, outcome: Operation['outcome']) => (operation: Operation) =>
  operation.action === action && operation.outcome === outcome

/** Groups events by apply, so that a start in one apply is not paired with an end in the next. */
function appliesIn(events: readonly LedgerEvent[]): Operations[] {
  const applies = [new Operations()]
  for (const event of events) {
    switch (event.type) {
      case 'command-started':
        applies.push(new Operations())
        break
      case 'operation-begun':
      case 'operation-ended':
      case 'action-begun':
      case 'action-ended':
        applies.at(-1)?.observe(event)
        break
      case 'create-doomed': {
        const made = applies
          .at(-1)
          ?.all.findLast((one) => one.address === event.address && one.action === 'create')
        if (made) made.outcome = 'errored'
        break
      }
      default:
    }
  }
  return applies
}

function note(event: LedgerEvent, account: Account): void {
  switch (event.type) {
    case 'write-failed': {
      const { action, started, effect, wasWaiting, isHalfMade, hasProvisionerFailed } = event
      const isThatTry = (one: Operation) => one.action === action && one.started === started
      const failed = account.operations.filter(endedAs(action, 'errored')).findLast(isThatTry)
      if (!failed) break
      // A process that takes over a run re-reads the last apply, so a try may be recorded twice.
      account.failed = account.failed.filter((one) => !isThatTry(one))
      account.failed.push({ ...failed, effect, wasWaiting, isHalfMade, hasProvisionerFailed })
      if (action === 'create') account.isHalfMade = isHalfMade
      break
    }
    case 'operation-begun':
      // The delete of an allowed replacement may take several tries.
      if (account.allowed !== 'replace' || event.action !== 'delete') account.allowed = undefined
      account.isUpdateProven = false
      break
    case 'retry-allowed':
      if (account.allowed !== 'replace') account.allowed = event.retry
      break
    case 'update-proven':
      account.isUpdateProven = true
      break
    case 'import-planned':
      account.adopted = 'planned'
      account.isStandIn = event.isOwn
      break
    case 'untainted':
      account.adopted = 'recorded'
      account.isStandIn = true
      break
    case 'import-done':
    case 'found-kept':
      account.adopted = 'recorded'
      break
    case 'readiness-awaited':
      account.awaited = event.isOwnWork
      account.edited = event.isEdited
      break
    case 'found-done':
      account.doneEarlier = [...(account.doneEarlier ?? []), event.deposed ?? '']
      break
    case 'found-tainted':
      account.isHalfMade = true
      break
    case 'left-out':
      account.leftOut = true
      break
    case 'values-checked':
      account.hasUnappliedValues = event.hasUnappliedValues
      break
    default:
  }
}
