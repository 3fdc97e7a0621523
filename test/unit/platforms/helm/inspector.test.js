import { createHelmInspector } from '../../../../src/platforms/helm/inspector.js'
import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'
import { Platforms } from '../../../../src/platforms/platforms.js'

/** The target of a release whose revisions have these statuses, the oldest first. */
async function locate(statuses, { env = {}, ...subject } = {}) {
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
  const helm = createHelmInspector({ of: async () => cluster }, { env })
  const platforms = new Platforms({}, async () => ({ byPlatform: { helm } }))
  const target = await platforms.locate({
    type: 'helm_release',
    values: { name: 'api', namespace: 'web' },
    message: '',
    providerArguments: async () => ({}),
    ...subject,
  })
  return { ...target, observe: async () => (await platforms.observe([target]))[0] }
}

const UNINSTALLED = { code: 'helm-clear-history', values: [{ name: 'api', namespace: 'web' }] }

test.each([
  [[], { kind: 'absent' }],
  [['deployed'], { object: { readiness: 'ready', createdAt: expect.anything() } }],
  [
    [...Array(9).fill('superseded'), 'deployed'],
    { object: { readiness: 'ready', createdAt: undefined } },
  ],
  [['uninstalled'], { object: { unusable: { advice: UNINSTALLED } } }],
  [['uninstalling'], { kind: 'deleting' }],
])('sees a release that is %j', async (statuses, observation) => {
  expect(await (await locate(statuses)).observe()).toMatchObject(observation)
})

test('cannot see a release that is kept outside the cluster', async () => {
  const target = await locate(['deployed'], { env: { HELM_DRIVER: 'sql' } })
  expect(await target.observe()).toMatchObject({ kind: 'unknown' })
})

test('names no release while its namespace is unknown', async () => {
  const target = await locate([], { values: { name: 'api' }, unknown: { namespace: true } })
  expect(target).toMatchObject({ importId: undefined, needsValues: true })
})

test.each([
  ['cannot re-use a name that is still in use', false],
  ['cannot reuse a name that is still in use', false],
  ['secrets "api" already exists', true],
])('"%s" is about an object inside the chart: %s', async (message, aboutAnotherObject) => {
  const target = await locate([], { message, class: 'already-exists' })
  expect(target).toMatchObject({ importId: 'web/api', aboutAnotherObject })
})
