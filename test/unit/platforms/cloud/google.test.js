import { googleFixOf, googleOperationOf } from '../../../../src/platforms/cloud/google/errors.js'
import { GoogleOperations } from '../../../../src/platforms/cloud/google/operations.js'
import { answerOf } from '../../../../src/platforms/cloud/http-log/answer.js'
import { keyOf } from '../../../../src/platforms/cloud/import-ids.js'
import { builtInRecordOf } from '../../../../src/platforms/records/records.js'

const START = Date.UTC(2026, 0, 1)
const TRY = { started: START, ended: START + 10_000 }
const LINK = 'https://compute.example/compute/v1/projects/p/global/networks/n'

const operation = (seconds, more) => ({
  ...{ targetLink: LINK, operationType: 'insert', status: 'DONE' },
  insertTime: new Date(START + seconds * 1000).toISOString(),
  ...more,
})

/** Reads once for each of `pages`. */
async function meaningAfter(recorded, ...pages) {
  const page = async () => (pages[0] instanceof Error ? Promise.reject(pages[0]) : pages[0])
  const subject = { type: 'google_compute_network', recorded, unanswered: [TRY] }
  const operations = new GoogleOperations(subject, { page })
  let outcome
  for (; pages.length > 0; pages.shift())
    outcome = await operations.outcome({ name: 'n', self_link: LINK })
  return outcome.status?.meaning
}

const running = { items: [operation(1, { status: 'RUNNING' })] }

test.each([
  ['has ended', [{ items: [operation(1)] }], 'ready'],
  ['has failed', [{ items: [operation(1, { error: { errors: [{}] } })] }], 'failed'],
  ['has ended with a note', [{ items: [operation(1, { statusMessage: 'Done.' })] }], 'ready'],
  ['is older than the create', [{ items: [operation(-5)] }], undefined],
  ['is later than the create', [{ items: [operation(15)] }], undefined],
  ['is on another object', [{ items: [operation(1, { targetLink: `${LINK}2` })] }], undefined],
  ['is no create', [{ items: [operation(1, { operationType: 'patch' })] }], undefined],
  ['is in a list with no end', [{ items: [operation(1)], nextPageToken: 'a' }], undefined],
  ['can no longer be read', [running, new Error('403')], 'pending'],
  ['is no longer listed', [running, {}], 'pending'],
])('a create whose operation %s', async (_, pages, meaning) => {
  expect(await meaningAfter('absent', ...pages)).toBe(meaning)
})

const SQL = ['google_sql_database_instance', { project: 'p', name: 'db' }]
const GKE = ['google_container_cluster', { id: 'projects/p/locations/l/clusters/c' }]
const onDatabase = (operationType) => [operation(1, { targetId: 'db', operationType })]
const onCluster = (more) => [
  operation(1, { targetLink: '/clusters/c', operationType: 'CREATE_CLUSTER', ...more }),
]

test.each([
  ['a read pool', SQL, { items: onDatabase('CREATE_READ_POOL') }, 'ready'],
  ['a database, if only a user was made', SQL, { items: onDatabase('CREATE_USER') }, undefined],
  [
    'a database, if a region is out of reach',
    SQL,
    { items: onDatabase('CREATE'), warnings: [{ code: 'REGION_UNREACHABLE' }] },
    undefined,
  ],
  ['a cluster', GKE, { operations: onCluster() }, 'ready'],
  ['a cluster, with a note', GKE, { operations: onCluster({ statusMessage: 'No.' }) }, 'failed'],
  [
    'a cluster, if a zone is missing',
    GKE,
    { operations: onCluster(), missingZones: ['z'] },
    undefined,
  ],
])('the create of %s', async (_, [type, values], page, meaning) => {
  const subject = { type, recorded: 'absent', unanswered: [TRY] }
  const { status } = await new GoogleOperations(subject, { page: async () => page }).outcome(values)
  expect(status?.meaning).toBe(meaning)
})

test('an update is not over while one of its operations runs', async () => {
  const patch = (seconds, status) => operation(seconds, { operationType: 'patch', status })
  expect(await meaningAfter('old', { items: [patch(1, 'DONE'), patch(11, 'RUNNING')] })).toBe(
    'pending',
  )
})

test.each([
  [
    'Error waiting to create Network: Error waiting for Creating Network: timeout while waiting for state',
    true,
    false,
  ],
  ['Error waiting for Create Instance: error while retrieving operation: EOF', true, false],
  ['Error waiting for Updating Network: Internal error', false, true],
  ['Error creating Network: Post "_": EOF', false, false],
])('%s', (message, hasMadeObject, hasFailed) => {
  const subject = { type: 'google_compute_network', recorded: 'absent', message }
  expect(googleOperationOf(subject, { naming: 'unique' }, 'id')).toEqual({
    hasMadeObject,
    hasFailed,
  })
})

test.each([
  ['google_container_cluster', { name: 'c' }, 'projects/own/locations/z/clusters/c'],
  [
    'google_container_node_pool',
    { name: 'n', project: 'a', cluster: 'projects/b/locations/l/clusters/c' },
    'projects/b/locations/l/clusters/c/nodePools/n',
  ],
  ['google_container_node_pool', { cluster: 'c', name_prefix: 'n' }, undefined],
  // This provider has no region.
  ['google_compute_subnetwork', { name: 's', project: 'p' }, undefined],
])('%s with %j has the ID %s', async (type, values, id) => {
  const account = async () => ({ account: 'own', region: '', zone: 'z' })
  const key = await keyOf({ type, values, message: 'EOF', account }, builtInRecordOf(type))
  expect(key.id).toBe(id)
})

test.each([
  ['google_service_account', 'already-exists', 'absent', 'google-accept-account'],
  ['google_compute_network', 'already-exists', 'absent', undefined],
  ['google_container_cluster', 'wait-timeout', 'new', 'google-longer-create'],
  ['google_container_cluster', 'wait-timeout', 'old', undefined],
])('the lasting fix for %s, %s and %s, is %s', (type, found, recorded, code) => {
  expect(googleFixOf({ type, class: found, recorded, message: 'Error' })?.code).toBe(code)
})

test('a node pool has the status of its own entry in the list of its cluster', () => {
  const pools = 'projects/p/locations/l/clusters/c/nodePools'
  const entry = (name, status) => ({
    name,
    status,
    selfLink: `https://gke.example/v1/${pools}/${name}`,
  })
  const body = { nodePools: [entry('own', 'PROVISIONING'), entry('other', 'RUNNING')] }
  const responses = {
    isCut: () => false,
    all: [{ provider: 'google', body }],
    requested: new Set(),
  }
  const answer = answerOf(responses, 'google_container_node_pool', { id: `${pools}/own` })
  expect(answer.status.meaning).toBe('pending')
})
