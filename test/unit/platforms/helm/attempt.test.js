import { Attempt } from '../../../../src/platforms/helm/attempt.js'
import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'

const RELEASE = { name: 'app', namespace: 'web' }
const MARKS = { 'meta.helm.sh/release-name': 'app', 'meta.helm.sh/release-namespace': 'web' }
const [BEFORE, THEN] = ['2000-01-01T00:00:00Z', '2001-01-01T00:00:00Z']
const TIMED_OUT = 'Upgrade "app" failed: context deadline exceeded'
const WEBHOOK = 'Upgrade "app" failed: failed calling webhook: context deadline exceeded'

const map = (name, data, metadata) => ({
  ...{ apiVersion: 'v1', kind: 'ConfigMap', data },
  metadata: { name, ...metadata },
})
const secret = (more) => ({ ...map('s'), kind: 'Secret', ...more })
const JOB = {
  ...map('j'),
  apiVersion: 'batch/v1',
  kind: 'Job',
  spec: { ttlSecondsAfterFinished: 0 },
}

async function survey({ earlier = [], latest, live, description = '' }) {
  const recordOf = (objects) => ({
    ...{ info: { description }, hooks: [] },
    manifest: objects.map((one) => JSON.stringify(one)).join('\n---\n'),
  })
  const stored = live.map(({ metadata, ...rest }) =>
    kubeObject.parse({
      ...rest,
      metadata: { annotations: MARKS, creationTimestamp: THEN, ...metadata },
    }),
  )
  const cluster = {
    get: async ({ name }) => ({ object: stored.find((one) => one.metadata.name === name) }),
  }
  const records = {
    ...{ latest: recordOf(latest), earlier: earlier.map(recordOf) },
    verb: earlier.length > 0 ? 'upgrade' : 'install',
    metadata: { creationTimestamp: THEN, managedFields: [] },
  }
  const attempt = new Attempt({ ...RELEASE, cluster }, records, {})
  const { state, isCutShort } = await attempt.survey()
  return { found: isCutShort ? 'cut short' : state, isAllItsOwn: attempt.isAllItsOwn }
}

const [ONE, TWO, OTHER] = [map('a', { x: '1' }), map('a', { x: '2' }), map('b')]
const upgrade = (live, more) => ({ earlier: [[ONE]], latest: [TWO], live, ...more })

test.each([
  ['an install with all its objects', { latest: [ONE], live: [ONE] }, 'ready'],
  ['an install that lacks one', { latest: [ONE, OTHER], live: [ONE] }, 'cut short'],
  ['an upgrade that has written', upgrade([TWO]), 'ready'],
  ['one whose object is old', upgrade([ONE], { description: WEBHOOK }), 'cut short'],
  ['one whose object is gone', upgrade([], { description: TIMED_OUT }), 'failed'],
  ['one that has not taken a key out', upgrade([ONE], { latest: [map('a')] }), 'cut short'],
  ['one that has not deleted', upgrade([TWO, OTHER], { earlier: [[ONE, OTHER]] }), 'cut short'],
  [
    "one that has not undone a failed revision's work",
    { earlier: [[TWO], [ONE]], latest: [ONE], live: [TWO] },
    'cut short',
  ],
  [
    'one that has written stringData',
    {
      earlier: [[secret({ stringData: { x: '1' } })]],
      latest: [secret({ stringData: { x: '2' } })],
      live: [secret({ data: { x: btoa('2') } })],
    },
    'ready',
  ],
  [
    'one whose Job is gone after its wait began',
    { latest: [JOB], live: [], description: TIMED_OUT },
    'ready',
  ],
  ['one whose Job may never have been made', { latest: [JOB], live: [] }, 'failed'],
])('%s', async (_, facts, found) => {
  expect(await survey(facts)).toMatchObject({ found })
})

test.each([
  [{}, true],
  [{ creationTimestamp: BEFORE }, false],
  [{ annotations: {} }, false],
])('uninstalling an install whose object has %j deletes only its own: %s', async (metadata, is) => {
  const live = [map('a', { x: '1' }, metadata)]
  expect(await survey({ latest: [ONE, OTHER], live })).toEqual({
    found: 'cut short',
    isAllItsOwn: is,
  })
})
