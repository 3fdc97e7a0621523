// Tells from a resource's attributes whether its object is ready. A wrong "ready" turns a failed
// run green, so whatever is in doubt has no status.
import { isList, valueAt } from '../../../support/json.js'
import { STATUS_ATTRIBUTES, type Readiness } from '../../readiness-rule.js'
import { stepsOf } from '../../records/arguments.js'
import type { TypeRecord } from '../../records/record.js'

export type Meaning = 'ready' | 'pending' | 'failed' | 'deleting' | 'gone'

export interface Status {
  attribute: string
  /** As the provider wrote it. */
  value: string
  meaning: Meaning
}

/** Whether the provider alone sets this top-level attribute: it is computed, and not optional. */
export type IsComputed = (attribute: string) => boolean

/**
 * The words that mean the same in every API. `running`, `created` and `enabled` are not among them:
 * a job that is running is not done, and the other two often come before the work.
 */
const WELL_KNOWN: Record<Meaning, readonly string[]> = {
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
export const READY_LAST: readonly Meaning[] = ['failed', 'deleting', 'gone', 'pending', 'ready']

/** The record decides, or else the default. Undefined if neither can tell. */
export function statusOf(
  record: TypeRecord,
  values: unknown,
  isComputed: IsComputed,
): Status | undefined {
  if (record.status && record.isStatusGiven) return read(record.status, values)
  const status = builtIn(record, values, isComputed)
  // Google's APIs keep the last settled state while they work towards a new one, and say so here.
  const isBusy = valueAt(values, 'reconciling') === true && isComputed('reconciling')
  return status?.meaning === 'ready' && isBusy
    ? { attribute: 'reconciling', value: 'true', meaning: 'pending' }
    : status
}

function builtIn(record: TypeRecord, values: unknown, isComputed: IsComputed): Status | undefined {
  const { status, isStatusMisleading } = record
  if (isStatusMisleading) return undefined
  if (!status) return byDefault(values, isComputed)
  // Another version of the provider may take it as an argument.
  const [root = ''] = stepsOf(status.attribute)
  return isComputed(root) ? read(status, values) : undefined
}

function read(readiness: Readiness, values: unknown): Status | undefined {
  const { attribute } = readiness
  const value = scalarAt(values, attribute)
  if (value === undefined) return undefined
  const meaning = READY_LAST.find(
    (meaning) =>
      meaning !== 'pending' &&
      readiness[meaning]?.some((listed) => listed.toLowerCase() === value.toLowerCase()),
  )
  return { attribute, value, meaning: meaning ?? 'pending' }
}

function byDefault(values: unknown, isComputed: IsComputed): Status | undefined {
  const shown = STATUS_ATTRIBUTES.flatMap((attribute) => {
    const value = scalarAt(values, attribute)
    if (value === undefined || !isComputed(attribute)) return []
    const meaning = meaningOf(value)
    return [meaning && { attribute, value, meaning }]
  })
  const [first] = READY_LAST.flatMap((meaning) => shown.filter((one) => one?.meaning === meaning))
  // The one with the unknown value may be the one that the provider waits for.
  return first?.meaning === 'ready' && shown.includes(undefined) ? undefined : first
}

/** Undefined unless the word means the same in every API. */
export function meaningOf(value: string): Meaning | undefined {
  const word = value.toLowerCase().replace(/[ -]/g, '_')
  return READY_LAST.find((meaning) => WELL_KNOWN[meaning].includes(word))
}

/** A block is a list, so the index of the only one may be left out. An empty value is missing. */
function scalarAt(values: unknown, attribute: string): string | undefined {
  const found = stepsOf(attribute).reduce((parent, step) => {
    if (!isList(parent)) return valueAt(parent, step)
    if (/^\d+$/.test(step)) return parent[Number(step)]
    return parent.length === 1 ? valueAt(parent[0], step) : undefined
  }, values)
  if (typeof found === 'number' || typeof found === 'boolean') return String(found)
  return typeof found === 'string' && found !== '' ? found : undefined
}
