// Tells from a resource's attributes whether its object is ready. A wrong "ready" turns a failed
// run green, so whatever is in doubt has no status.
import { valueAt } from '../../../support/json.js'
import {
  STATUS_ATTRIBUTES,
  type Meaning,
  type Status,
  type StatusRule,
} from '../../readiness-rule.js'
import { scalarAt, stepsOf } from '../../records/arguments.js'
import type { TypeRecord } from '../../records/record.js'

export type StatusWords = Partial<Record<Meaning, readonly string[]>>

/** Whether the provider alone sets this top-level attribute: it is computed, and not optional. */
export type IsComputed = (attribute: string) => boolean

/**
 * The words that mean the same in every API. `running`, `created` and `enabled` are not among them:
 * a job that is running is not done, and the other two often come before the work.
 */
const WELL_KNOWN: StatusWords = {
  ready: ['active', 'available', 'ready', 'succeeded'],
  pending: [
    ...['pending', 'creating', 'provisioning', 'initializing', 'starting', 'deploying'],
    ...['updating', 'modifying', 'upgrading', 'reconciling', 'in_progress'],
    ...['create_in_progress', 'creation_in_progress', 'update_in_progress'],
  ],
  failed: [
    ...['failed', 'error', 'create_failed', 'creation_failed'],
    ...['update_failed', 'delete_failed'],
  ],
  deleting: ['deleting', 'terminating', 'delete_in_progress', 'deletion_in_progress'],
  gone: ['deleted'],
}

/** Of two statuses that one object shows, the one that comes first here decides. */
const READY_LAST: readonly Meaning[] = ['failed', 'deleting', 'gone', 'pending', 'ready']

/** Google's APIs keep the last steady state while they work towards a new one, and say so here. */
export const RECONCILING: Status = { attribute: 'reconciling', value: 'true', meaning: 'pending' }

/** The record decides, or else the default. Undefined if neither can tell. */
export function statusOf(
  record: TypeRecord,
  values: unknown,
  isComputed: IsComputed,
): Status | undefined {
  if (record.status && record.isStatusGiven) return read(record.status, values)
  const status = builtIn(record, values, isComputed)
  const isBusy = valueAt(values, 'reconciling') === true && isComputed('reconciling')
  return status?.meaning === 'ready' && isBusy ? RECONCILING : status
}

function builtIn(record: TypeRecord, values: unknown, isComputed: IsComputed): Status | undefined {
  const { status, isStatusMisleading } = record
  if (isStatusMisleading) return undefined
  if (!status) return byDefault(values, isComputed)
  // Another version of the provider may take it as an argument.
  const [root = ''] = stepsOf(status.attribute)
  return isComputed(root) ? read(status, values) : undefined
}

function read({ attribute, ...words }: StatusRule, values: unknown): Status | undefined {
  const value = scalarAt(values, attribute)
  if (value === undefined) return undefined
  return { attribute, value, meaning: meaningAmong(words, value) ?? 'pending' }
}

function byDefault(values: unknown, isComputed: IsComputed): Status | undefined {
  const shown = STATUS_ATTRIBUTES.flatMap((attribute) => {
    const value = scalarAt(values, attribute)
    if (value === undefined || !isComputed(attribute)) return []
    const meaning = meaningOf(value)
    return [meaning && { attribute, value, meaning }]
  })
  const worst = worstOf(shown)
  // The one with the unknown value may be the one that the provider waits for.
  return worst?.meaning === 'ready' && shown.includes(undefined) ? undefined : worst
}

export function worstOf(shown: readonly (Status | undefined)[]): Status | undefined {
  return READY_LAST.flatMap((meaning) => shown.filter((one) => one?.meaning === meaning))[0]
}

export function meaningAmong(words: StatusWords, value: string): Meaning | undefined {
  const isIt = (word: string) => word.toLowerCase() === value.toLowerCase()
  return READY_LAST.find((meaning) => words[meaning]?.some(isIt))
}

/** Undefined unless the word means the same in every API. */
export function meaningOf(value: string): Meaning | undefined {
  return meaningAmong(WELL_KNOWN, value.replace(/[ -]/g, '_'))
}
