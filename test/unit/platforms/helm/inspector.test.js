import { createHelmPlatform } from '../../../../src/platforms/helm/inspector.js'
import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'

/** The handle of a release whose revisions have these statuses, the oldest first. */
function locate(statuses, { env = {}, ...subject } = {}) {
  const items = statuses.map((status, index) => {
    const labels = { status, version: String(index + 1) }
    return kubeObject.parse({
      metadata: { name: 'r', labels, creationTimestamp: '2000-01-01T00:00:00Z' },
    })
  })
  const cluster = {
    get: async () => ({}),
    list: async () => ({ items, skew: { least: 0, most: 0 } }),
  }
  return createHelmPlatform({ of: async () => cluster }, { env }).locate({
    values: { name: 'api', namespace: 'web' },
    message: '',
    providerArguments: async () => ({}),
    ...subject,
  })
}

const unusable = (command) => ({
  object: {
    unusable: { advice: { snippet: { code: expect.stringContaining(`helm ${command} api`) } } },
  },
})

test.each([
  [[], { kind: 'absent' }],
  [['deployed'], { object: { readiness: 'ready', born: expect.anything() } }],
  [
    [...Array(9).fill('superseded'), 'deployed'],
    { object: { readiness: 'ready', born: undefined } },
  ],
  [['failed'], unusable('uninstall')],
  [['deployed', 'pending-upgrade'], unusable('rollback')],
  [['uninstalling'], { kind: 'deleting' }],
])('sees a release that is %j', async (statuses, sighting) => {
  expect(await (await locate(statuses)).look()).toMatchObject(sighting)
})

test('cannot see a release that is kept outside the cluster', async () => {
  const handle = await locate(['deployed'], { env: { HELM_DRIVER: 'sql' } })
  expect(await handle.look()).toMatchObject({ kind: 'blind' })
})

test('names no release while its namespace is unknown', async () => {
  const handle = await locate([], { values: { name: 'api' }, unknown: { namespace: true } })
  expect(handle).toMatchObject({ importId: undefined, needsValues: true })
})

test.each([
  ['cannot re-use a name that is still in use', false],
  ['cannot reuse a name that is still in use', false],
  ['secrets "api" already exists', true],
])('"%s" is about an object inside the chart: %s', async (message, aboutAnotherObject) => {
  const handle = await locate([], { message, class: 'already-exists' })
  expect(handle).toMatchObject({ importId: 'web/api', aboutAnotherObject })
})
