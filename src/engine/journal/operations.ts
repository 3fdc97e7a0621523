// Works out from the ledger alone which of this run's operations a later run must know about.
import { omit } from 'es-toolkit/object'
import type { OperationEntry } from '../../journal/format.js'
import { isOnlyInState } from '../../platforms/traits.js'
import type { LedgerEvent } from '../../record/events.js'
import { typeOf } from '../../terraform/address.js'

interface Entry extends Omit<OperationEntry, 'run'> {
  /** The previous try, which may have had an effect even if the latest try was refused. */
  earlier?: Entry
  /** The API refused this update, but state may have its values all the same. */
  isRefused?: boolean
}

/** The operations that state may not reflect, or whose objects may not be ready. */
export function openOperations(events: readonly LedgerEvent[]): Omit<OperationEntry, 'run'>[] {
  const open = new OpenOperations()
  for (const event of events) open.take(event)
  return open.all().map((entry) => omit(entry, ['earlier', 'isRefused']))
}

class OpenOperations {
  private readonly entries = new Map<string, Entry>()
  private isInterrupted = false
  /** Terraform prints errors last, so if it died, nothing says whether a wait is what failed. */
  private hasDied = false

  all(): Entry[] {
    // Leave out a tainted object that can never be kept: the next plan simply replaces it.
    const isForPlan = ({ isInState, wasFinal, address }: Entry) =>
      isInState && (wasFinal ?? isOnlyInState(typeOf(address)))
    return [...this.entries.values()].filter((one) => !isForPlan(one))
  }

  take(event: LedgerEvent): void {
    switch (event.type) {
      case 'apply-begun':
        this.hasDied = false
        for (const write of event.writes) {
          const earlier = this.entries.get(keyOf(write))
          const started = earlier?.started ?? event.at
          this.entries.set(keyOf(write), { ...write, result: 'planned', started, earlier })
        }
        break
      case 'operation-begun':
        this.update(event, ({ earlier, started }) => ({
          result: 'begun',
          started: earlier ? started : event.at,
        }))
        break
      case 'operation-ended': {
        const { outcome, at: ended, id } = event
        if (outcome === 'complete') this.update(event, () => ({ result: 'done', ended, id }))
        else if (!this.isInterrupted) this.update(event, () => ({ result: 'failed', ended }))
        break
      }
      case 'write-failed': {
        const { effect, action, isHalfMade } = event
        const wasWaiting = this.hasDied ? undefined : event.wasWaiting
        const entry = this.entries.get(keyOf(event))
        const isRefused = effect === 'refused'
        if (entry && (action === 'delete' || (isRefused && action === 'create')))
          this.withdraw(entry)
        else
          this.update(event, () => ({ wasWaiting, isRefused, isInState: isHalfMade || undefined }))
        break
      }
      case 'failure-judged': {
        const isFinal = /^(permanent|unknown)$/.test(event.class) && !this.isInterrupted
        const create = { address: event.address ?? '', action: 'create' }
        this.update(create, () => ({ wasFinal: isFinal || undefined }))
        break
      }
      case 'values-checked': {
        const { address, hasUnappliedValues } = event
        const entry = this.entries.get(keyOf({ address, action: 'update' }))
        if (entry?.isRefused && !hasUnappliedValues) this.withdraw(entry)
        else if (entry) this.update(entry, () => ({ hasUnappliedValues }))
        break
      }
      case 'found-tainted':
      case 'object-recorded':
        this.update({ ...event, action: 'create' }, () => ({ isInState: true }))
        break
      case 'apply-ended':
        for (const one of this.entries.values())
          if (one.result === 'planned' && !this.followsFailedCreate(one)) this.withdraw(one)
        break
      case 'apply-saved':
        for (const [key, one] of this.entries) if (one.result === 'done') this.entries.delete(key)
        break
      case 'untainted':
      case 'import-done':
      case 'left-out':
      case 'create-doomed':
        this.entries.delete(keyOf({ ...event, action: 'create' }))
        break
      case 'update-proven':
        this.entries.delete(keyOf({ ...event, action: 'update' }))
        break
      case 'process-ended':
        this.hasDied ||= event.hasDied
        break
      case 'run-interrupted':
        this.isInterrupted = true
        break
      default:
    }
  }

  private update(which: Keyed, change: (entry: Entry) => Partial<Entry>): void {
    const entry = this.entries.get(keyOf(which))
    if (entry) this.entries.set(keyOf(which), { ...entry, ...change(entry) })
  }

  /** Whether a delete's create failed. Keeping the delete shows that the create came first. */
  private followsFailedCreate({ address, action }: Entry): boolean {
    const { result = '' } = this.entries.get(keyOf({ address, action: 'create' })) ?? {}
    return action === 'delete' && /^(begun|failed)$/.test(result)
  }

  /** Forgets the entry's latest try, which had no effect. */
  private withdraw(entry: Entry): void {
    if (entry.earlier) this.entries.set(keyOf(entry), entry.earlier)
    else this.entries.delete(keyOf(entry))
  }
}

interface Keyed {
  address: string
  action: string
}

const keyOf = ({ action, address }: Keyed) => `${action} ${address}`
