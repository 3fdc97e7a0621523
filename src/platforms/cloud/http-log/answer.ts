// Tells what an API's own description of an object says of it. Of all that such a description holds,
// only a status word, the reason for a failure and a time leave this file.
import { snakeCase } from 'es-toolkit/string'
import { childrenOf, isRecord, textAt, valueAt, type Path } from '../../../support/json.js'
import type { Answer } from '../../reader.js'
import type { Status } from '../../readiness-rule.js'
import { createdAtOf } from '../status/created-at.js'
import { meaningAmong, meaningOf, RECONCILING, worstOf, type Words } from '../status/status.js'
import { ownAnswers } from './own-answers.js'
import type { Body, Responses } from './responses.js'

interface Field {
  path: Path
  /** Besides the words that mean the same in every API. */
  words?: Words
  /** It is known to tell of provisioning, so any other word means that this is not over. */
  isSure?: boolean
}

const AZURE: Field[] = [
  // Resource Manager has three final states. Each service has its own words for the time before.
  {
    path: ['properties', 'provisioningState'],
    words: { failed: ['Canceled', 'Cancelled'], deleting: ['Dropping'] },
    isSure: true,
  },
  { path: ['properties', 'state'], words: { deleting: ['Dropping'] } },
  { path: ['properties', 'status'], words: { ready: ['Online'] } },
]
const GOOGLE: Field[] = [{ path: ['status'] }, { path: ['state'] }]

const sure = (name: string, words?: Words): Field[] => [{ path: [name], words, isSure: true }]
const GKE = sure('status', {
  ready: ['RUNNING'],
  failed: ['DEGRADED', 'RUNNING_WITH_ERROR'],
  deleting: ['STOPPING'],
})
const CLOUD_SQL = sure('state', { ready: ['RUNNABLE'], deleting: ['PENDING_DELETE'] })
const BY_TYPE = new Map([
  ['aws_dynamodb_table', sure('TableStatus')],
  ['aws_eks_addon', sure('status')],
  ['google_composer_environment', sure('state', { ready: ['RUNNING'] })],
  ['google_container_cluster', GKE],
  ['google_container_node_pool', GKE],
  ['google_sql_database_instance', CLOUD_SQL],
])

/** Cloud SQL has no state for an update. */
const SHOW_UPDATES = new Set([...BY_TYPE.keys()].filter((type) => !type.startsWith('google_sql_')))

/** Where an API says why an object has failed. A provider's errors quote the same texts. */
const REASONS: Path[] = [
  ['properties', 'status', 'provisioningError'],
  ['properties', 'provisioningError'],
  ['properties', 'error'],
  ['conditions', 0],
  ['health', 'issues', 0],
  ['statusMessage'],
  ['stateMessage'],
]
const LONGEST_REASON = 300
const WORD = /^[A-Za-z][A-Za-z_ -]{0,39}$/
const LIKE_A_STATUS = /(?:status|statuses|state|phase|conditions?|health|reconciling)$/i
/** Nothing in these is of the API's own making. */
const USERS_OWN = /^(?:tags|labels|userLabels|annotations)$/i

export function hasHttpLog(type: string): boolean {
  return /^(?:aws|google|azurerm)_/.test(type)
}

/** Undefined unless the log has a description of the very object that has these values. */
export function answerOf(responses: Responses, type: string, values: Body): Answer | undefined {
  const answers = ownAnswers(responses, type, values)
  const last = answers.at(-1)
  if (!last) return undefined
  // A resource that joins two objects, or sets a part of one, may have that object's ID.
  const isItself = type.startsWith('aws_') || isNamedIn(values, textAt(last, 'name'))
  const status = statusIn(last, type)
  return {
    status,
    reason: status?.meaning === 'failed' ? reasonIn(last) : undefined,
    showsUpdates: status?.attribute === 'provisioningState' || SHOW_UPDATES.has(type),
    createdAt: isItself ? createdAtOf(type, timesIn(last), () => true) : undefined,
    hasNoStatus: !answers.some((one) => mayHaveStatus(one)),
  }
}

function isNamedIn(values: Body, name = ''): boolean {
  const names = [name, name.split('/').at(-1)].map((one) => one?.toLowerCase())
  return Object.keys(values).some(
    (key) => /^name$|_id$/.test(key) && names.includes(textAt(values, key)?.toLowerCase() ?? '/'),
  )
}

function timesIn(body: Body): Body {
  const stamp = textAt(body, 'systemData', 'createdAt')
  if (stamp) return { created_at: stamp }
  const fields = [...childrenOf(valueAt(body, 'properties')), ...childrenOf(body)]
  return Object.fromEntries(fields.map(([name, value]) => [snakeCase(String(name)), value]))
}

function statusIn(body: Body, type: string): Status | undefined {
  const usual = type.startsWith('azurerm_') ? AZURE : type.startsWith('google_') ? GOOGLE : []
  const fields = (BY_TYPE.get(type) ?? usual).filter(({ path }) => textAt(body, ...path))
  const shown = fields.map((field) => read(field, body))
  const status = worstOf(shown)
  if (status?.meaning !== 'ready') return status
  const busy = workIn(body)
  if (busy) return busy
  // The field with the unknown word may be the one that tells of provisioning.
  return shown.includes(undefined) && !(fields[0]?.isSure && shown[0]) ? undefined : status
}

/** What goes on behind a status that is ready: Google's reconciling, a table's index or replica. */
function workIn(body: Body): Status | undefined {
  if (body.reconciling === true) return RECONCILING
  const parts = Object.entries({ GlobalSecondaryIndexes: 'IndexStatus', Replicas: 'ReplicaStatus' })
  const busy = parts
    .flatMap(([list, name]) =>
      childrenOf(body[list]).map(([, part]) => read({ path: [name], isSure: true }, part)),
    )
    .find((one) => one && one.meaning !== 'ready')
  // A part that is being deleted does not take its table along.
  return busy && { ...busy, meaning: busy.meaning === 'failed' ? 'failed' : 'pending' }
}

function read({ path, words = {}, isSure }: Field, body: unknown): Status | undefined {
  const value = textAt(body, ...path) ?? ''
  if (!WORD.test(value)) return undefined
  const meaning = meaningAmong(words, value) ?? meaningOf(value) ?? (isSure ? 'pending' : undefined)
  if (!meaning) return undefined
  const attribute = String(path.at(-1))
  // An object that the API still describes is not gone, and may keep its name.
  return { attribute, value, meaning: meaning === 'gone' ? 'deleting' : meaning }
}

function reasonIn(body: Body): string | undefined {
  const reasons = REASONS.map((path) =>
    [[], ['code'], ['message']].flatMap((part) => textAt(body, ...path, ...part) ?? []).join(': '),
  )
  const reason = reasons.find(Boolean)?.replace(/\s+/g, ' ').replace(/\.$/, '')
  // A part of a secret would not be recognised, so a text is shown whole or not at all.
  return reason && reason.length <= LONGEST_REASON ? reason : reason?.match(/^\w+(?=: )/)?.[0]
}

/** Searches the object's own fields and one level below, as in Azure's `properties`. */
function mayHaveStatus(body: Body, depth = 1): boolean {
  return Object.entries(body).some(
    ([name, value]) =>
      LIKE_A_STATUS.test(name) ||
      (depth > 0 && isRecord(value) && !USERS_OWN.test(name) && mayHaveStatus(value, depth - 1)),
  )
}
