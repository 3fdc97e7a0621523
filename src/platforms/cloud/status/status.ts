// Tells from a resource's attributes whether its object is ready. A wrong "ready" turns a failed
// run green, so whatever is in doubt has no status.
import { isList, valueAt } from '../../../support/json.js'
import type { Readiness, ReadinessRule } from '../../readiness-rule.js'
import { aws } from './aws.js'
import { azure } from './azure.js'
import { google } from './google.js'
import { ibm } from './ibm.js'

export type Meaning = 'ready' | 'pending' | 'failed' | 'deleting' | 'gone'

export interface Status {
  attribute: string
  /** As the provider wrote it. */
  value: string
  meaning: Meaning
}

/** Whether the provider alone sets this top-level attribute: it is computed, and not optional. */
export type IsComputed = (attribute: string) => boolean

const TABLES = [aws, google, azure, ibm]
const ENTRIES = new Map(
  TABLES.flatMap(({ entries }) => entries).flatMap((entry) =>
    entry.types.map((type) => [type, entry] as const),
  ),
)
const MISLEADING = new Set(TABLES.flatMap(({ misleading }) => misleading))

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
const READY_LAST: readonly Meaning[] = ['failed', 'deleting', 'gone', 'pending', 'ready']

/** The user's rules decide first, then the tables, then the default. Undefined if none can tell. */
export function statusOf(
  type: string,
  values: unknown,
  { isComputed, userRules = [] }: { isComputed: IsComputed; userRules?: readonly ReadinessRule[] },
): Status | undefined {
  const own = userRules.find((rule) => rule.type.test(type))
  if (own) return read(own, values)
  const status = builtIn(type, values, isComputed)
  // Google's APIs keep the last settled state while they work towards a new one, and say so here.
  const isBusy = valueAt(values, 'reconciling') === true && isComputed('reconciling')
  return status?.meaning === 'ready' && isBusy
    ? { attribute: 'reconciling', value: 'true', meaning: 'pending' }
    : status
}

function builtIn(type: string, values: unknown, isComputed: IsComputed): Status | undefined {
  if (MISLEADING.has(type)) return undefined
  const entry = ENTRIES.get(type)
  if (!entry) return byDefault(values, isComputed)
  if (entry.unlessSet?.some((argument) => isSet(valueAt(values, argument)))) return undefined
  // Another version of the provider may take it as an argument.
  const [root = ''] = stepsOf(entry.attribute)
  return isComputed(root) ? read(entry, values) : undefined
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
  const shown = ['status', 'state'].flatMap((attribute) => {
    const value = scalarAt(values, attribute)
    if (value === undefined || !isComputed(attribute)) return []
    const word = value.toLowerCase().replace(/[ -]/g, '_')
    const meaning = READY_LAST.find((meaning) => WELL_KNOWN[meaning].includes(word))
    return [meaning && { attribute, value, meaning }]
  })
  const [first] = READY_LAST.flatMap((meaning) => shown.filter((one) => one?.meaning === meaning))
  // The one with the unknown value may be the one that the provider waits for.
  return first?.meaning === 'ready' && shown.includes(undefined) ? undefined : first
}

function stepsOf(attribute: string): string[] {
  return attribute.match(/[\w-]+/g) ?? []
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

function isSet(value: unknown): boolean {
  return isList(value) ? value.length > 0 : Boolean(value)
}
