import { gravestEffect } from '../../diagnose/effect.js'
import type { Effect } from '../../diagnose/types.js'
import { isSameObject, type ObjectId } from '../../platforms/target.js'
import type { LedgerEvent, WriteFailure } from '../../record/events.js'
import { cached } from '../../support/lazy.js'
import { Operations, type Invoked, type Operation } from '../../terraform/events/operations.js'
import { keyOfInvocation } from '../../terraform/invocation.js'
import { isChange, type PlannedInvocation, type ResourceChange } from '../../terraform/plan/plan.js'
import type { Contract } from './contract.js'

/** What has happened to one address in this run. The ledger's events say what each means. */
interface Account {
  operations: Operation[]
  /** Those among them that have failed, each with what it did. */
  failed: (Operation & WriteFailure)[]
  /** What the next apply may do about the last of those. */
  allowed?: 'repeat' | 'replace'
  isUpdateProven?: boolean
  /** An import or an untaint has stood in for the rest of a create of its own. */
  isStandIn?: boolean
  /** A recovery has put its object into state, or has asked the next apply to. */
  adopted?: 'planned' | 'recorded'
  awaited?: boolean
  edited?: boolean
  leftOut?: boolean
  hasUnappliedValues?: boolean
  /** The changes that were done before this run: `''`, or the key of a deposed object. */
  doneEarlier?: string[]
  /** A create of this run, or of an earlier try of the contract, has left its new object tainted. */
  isHalfMade?: boolean
}

/** How much of a contract is done, by the events given. Later events need a new one. */
export class Progress {
  private readonly accounts = new Map<string, Account>()
  private readonly invoked: Invoked[] = []
  private readonly deletions: ObjectId[] = []

  constructor(
    readonly contract: Contract,
    all: readonly LedgerEvent[],
  ) {
    // What was done under an earlier contract is in this one's plan already.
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

  /** The actions that have not completed. */
  owedInvocations(): PlannedInvocation[] {
    const done = this.invoked.filter(({ outcome }) => outcome === 'complete').map(keyOfInvocation)
    return this.contract.plan.invocations.filter((invocation) => {
      const { address = '', event = '' } = invocation.trigger ?? {}
      // A change is not begun until the actions before it have completed.
      if (event.startsWith('Before') && this.of(address).doneEarlier?.includes('')) return false
      const index = done.indexOf(keyOfInvocation(invocation))
      if (index >= 0) done.splice(index, 1)
      return index < 0
    })
  }

  /** Those among them whose resource is done, so that nothing will trigger them again. */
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

  /** The tries of a write that have failed. A create's count from when its last object was destroyed. */
  failedTries(address: string, action: string): (Operation & WriteFailure)[] {
    const { operations, failed } = this.of(address)
    const cleared = operations.findLast(endedAs('delete', 'complete'))
    const since = action === 'create' ? (cleared?.started ?? -Infinity) : -Infinity
    return failed.filter((one) => one.action === action && one.started >= since)
  }

  /** The gravest of those tries. */
  effectOf(address: string, action: string): Effect {
    return gravestEffect(this.failedTries(address, action).map(({ effect }) => effect))
  }

  /** Whether the object that the address had at the start is destroyed. */
  hasDestroyed(address: string): boolean {
    // Events don't say which object a delete was of, so count past the deposed ones.
    return this.count(address, 'delete', 'complete') > this.contract.deposedOf(address).length
  }

  /** For a replacement, whether the new object is there; its old one may still be deposed. */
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

  /** What a later plan must be told to replace, since the reason may not show any more. */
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

/** What one apply never ended must not be paired with an end in the next. */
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
      // A process that finishes a run reads the last apply again.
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
