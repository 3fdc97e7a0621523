// Follows the operations of a write that its provider has lost sight of. A network shows no status,
// and a database or a cluster says that it is running after an update that has failed.
import { messageOf } from '../../../support/errors.js'
import { childrenOf, isRecord, textAt, valueAt } from '../../../support/json.js'
import { oneLine } from '../../../support/text.js'
import { isDuring, type TimeSpan } from '../../observation.js'
import type { Status } from '../../readiness-rule.js'
import type { Period, Subject } from '../../target.js'
import { createdAtOf } from '../status/created-at.js'
import type { GoogleApi } from './api.js'
import { operationListingOf, type Listing } from './services.js'

export interface OperationOutcome {
  /** Undefined if no operation of that write is found. */
  status?: Status
  /** Why it has failed, in the API's words. */
  reason?: string
  /** When the operation that makes the object was begun. */
  createdAt?: TimeSpan
  /** Why the operations cannot be read. */
  problem?: string
  /** Its service lists operations, and none of that write was seen. */
  isUnseen?: boolean
}

interface Begun {
  at: TimeSpan
  isCreate: boolean
  isDone: boolean
  /** Empty if it has failed and does not say why. */
  error: string | undefined
}

const MOST_PAGES = 20
const LONGEST_REASON = 300
/** A write's last operation may seem to be later than its end, by the API's clock. */
const SKEW_MS = 60_000
const CREATES = /^(?:insert|CLONE|CREATE(?:_CLONE|_REPLICA|_READ_POOL|_CLUSTER|_NODE_POOL)?)$/

export class GoogleOperations {
  private last: OperationOutcome = {}

  constructor(
    private readonly subject: Pick<Subject, 'type' | 'recorded' | 'unanswered' | 'earlierTries'>,
    private readonly api: Pick<GoogleApi, 'page'>,
  ) {}

  /** `values` are those that the provider has read of the object. */
  async outcome(values: unknown, signal: AbortSignal): Promise<OperationOutcome> {
    const { type, recorded, earlierTries = [], unanswered = earlierTries } = this.subject
    const listing = operationListingOf(type, values)
    const hasEnded = this.last.status && this.last.status.meaning !== 'pending'
    if (!listing || unanswered.length === 0 || hasEnded) return this.last
    try {
      const since = Math.min(...unanswered.map(({ started }) => started))
      const begun = await this.list(listing, since, signal)
      // An operation that was seen running counts as running until it is seen to end.
      this.last = outcomeOf(begun, unanswered, recorded !== 'old') ?? this.last
      return { ...this.last, isUnseen: !this.last.status }
    } catch (error) {
      return { ...this.last, isUnseen: !this.last.status, problem: messageOf(error) }
    }
  }

  private async list(listing: Listing, since: number, signal: AbortSignal): Promise<Begun[]> {
    const found: Begun[] = []
    let next: string | undefined
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const page = await this.api.page(listing, next, signal)
      if (!isRecord(page) || listing.isPartial?.(page)) break
      for (const [, one] of childrenOf(page[listing.field])) {
        const target = listing.targetOf(one)
        if (target) found.push(read(one, target === 'object', listing))
      }
      next = textAt(page, 'nextPageToken')
      if (!next || (listing.isNewestFirst && found.some(({ at }) => at.latest < since)))
        return found
    }
    throw new Error('Google Cloud returned an incomplete list')
  }
}

function outcomeOf(
  all: Begun[],
  tries: readonly Period[],
  isCreate: boolean,
): OperationOutcome | undefined {
  const firstOf = (period: Period) =>
    all.find((one) => isDuring(one.at, [period]) && one.isCreate === isCreate)
  // An earlier try may have failed, and been made good by this one.
  const period = tries.findLast(firstOf)
  if (!period) return undefined
  const createdAt = isCreate ? firstOf(period)?.at : undefined
  const own = all.filter(({ at }) => isDuring(at, [{ ...period, ended: period.ended + SKEW_MS }]))
  const reason = own.find(({ isDone, error }) => isDone && error !== undefined)?.error
  if (reason !== undefined) return { createdAt, status: statusOf('FAILED', 'failed'), reason }
  const isDone = own.every((one) => one.isDone)
  return { createdAt, status: isDone ? statusOf('DONE', 'ready') : statusOf('RUNNING', 'pending') }
}

function statusOf(value: string, meaning: Status['meaning']): Status {
  return { attribute: 'operation', value, meaning }
}

function read(operation: unknown, isOnObject: boolean, listing: Listing): Begun {
  const time = textAt(operation, 'insertTime') ?? textAt(operation, 'startTime')
  const at = createdAtOf('', { created_at: time }, () => true)
  if (!at) throw new Error('one of them has no start time')
  return {
    at,
    isCreate: isOnObject && CREATES.test(textAt(operation, 'operationType') ?? ''),
    isDone: textAt(operation, 'status') === 'DONE',
    error: errorOf(operation, listing),
  }
}

function errorOf(operation: unknown, { olderErrorField }: Listing): string | undefined {
  const error = valueAt(operation, 'error')
  const note = olderErrorField && textAt(operation, olderErrorField)
  if (childrenOf(error).length === 0 && note === undefined) return undefined
  const text = textAt(error, 'errors', 0, 'message') ?? textAt(error, 'message') ?? note ?? ''
  // A part of a secret would not be recognised, so a text is shown whole or not at all.
  if (text && text.length <= LONGEST_REASON) return oneLine(text)
  return textAt(error, 'errors', 0, 'code') ?? ''
}
