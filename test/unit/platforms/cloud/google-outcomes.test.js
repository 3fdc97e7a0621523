// What the operations of a write add to the reads of its object.
import { createServer } from 'node:http'
import { GoogleApi } from '../../../../src/platforms/cloud/google/api.js'
import { GoogleOperations } from '../../../../src/platforms/cloud/google/operations.js'
import { CloudObserver } from '../../../../src/platforms/cloud/observer.js'
import { Poller } from '../../../../src/platforms/poller.js'
import { VirtualClock } from '../../support/virtual-clock.js'

const START = Date.UTC(2026, 0, 1)
const TRIES = [{ started: START, ended: START + 10_000 }]
const RUNNING = { attribute: 'status', value: 'RUNNING', meaning: 'ready' }
const { signal } = new AbortController()

const listed = (more) => ({
  operations: [
    {
      ...{ targetLink: '/clusters/c', operationType: 'UPDATE_CLUSTER', status: 'DONE' },
      ...{ startTime: new Date(START + 1000).toISOString(), ...more },
    },
  ],
})

/** Of a cluster that says that it is running. Each read takes the next of `pages`. */
function watching(facts, ...pages) {
  const subject = { type: 'google_container_cluster', values: {}, recorded: 'old', ...facts }
  const page = async () => (pages[0] instanceof Error ? Promise.reject(pages[0]) : pages.shift())
  const operations = new GoogleOperations(subject, { page })
  const observer = new CloudObserver(subject, { name: {} }, {}, {}, undefined, operations)
  const values = { id: 'projects/p/locations/l/clusters/c' }
  const reading = { kind: 'found', values, answer: { status: RUNNING, showsUpdates: true } }
  return { observer, read: () => observer.observationOf(reading, () => false) }
}

describe.each(['unanswered', 'earlierTries'])('an update among the %s', (key) => {
  test.each([
    ['has ended', listed(), { object: { readiness: 'ready' } }],
    ['runs', listed({ status: 'RUNNING' }), { object: { readiness: 'pending' } }],
    ['has failed', listed({ statusMessage: 'No.' }), { object: { readiness: 'failed' } }],
    ['is not listed', {}, { kind: 'unknown' }],
    ['cannot be read', new Error('403'), { kind: 'unknown', isPassing: key === 'unanswered' }],
  ])('whose operation %s', async (_, page, observation) => {
    expect(await watching({ [key]: TRIES }, page).read()).toMatchObject(observation)
  })
})

test('a wait for an object that its failed operation takes away ends with the reason', async () => {
  const pages = [listed({ status: 'RUNNING' }), listed({ statusMessage: 'Over quota.' })]
  const { observer, read } = watching({ unanswered: TRIES }, ...pages)
  const observe = async () => [await observer.absence(signal)]
  const poller = new Poller({ observe }, new VirtualClock())

  expect(await poller.watch({}, 'ready', await read(), signal)).toMatchObject({
    kind: 'hopeless',
    reason: expect.stringContaining('Over quota'),
  })
})

test('a wait for an object that fails ends with the advice for that object', async () => {
  const pages = [listed({ status: 'RUNNING' }), listed({ statusMessage: 'No.' })]
  const { read } = watching({ unanswered: TRIES }, ...pages)
  const poller = new Poller({ observe: async () => [await read()] }, new VirtualClock())

  const { advice } = await poller.watch({}, 'ready', await read(), signal)

  expect(advice.code).toBe('repair-object')
})

test.each([
  [[503, 429, 200], 'fulfilled'],
  [[503, 503, 503], 'rejected'],
  [[403], 'rejected'],
])('a list that is answered with %j is %s', async (statuses, outcome) => {
  const left = [...statuses]
  const server = createServer((_, response) => response.writeHead(left.shift()).end('{}'))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const settings = { sql_custom_endpoint: `http://127.0.0.1:${server.address().port}/` }
  const reader = { readData: async () => [{ access_token: 'invented' }] }
  const api = new GoogleApi(
    { providerArguments: async () => settings },
    { reader, env: {}, clock: new VirtualClock(), addSecret() {} },
  )

  const listing = { service: 'sql', path: 'operations' }
  const [{ status }] = await Promise.allSettled([api.page(listing, undefined, signal)])
  server.close().closeAllConnections()

  expect([status, left]).toEqual([outcome, []])
})
