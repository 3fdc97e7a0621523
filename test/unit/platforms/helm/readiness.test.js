import { abandonedAt } from '../../../../src/platforms/helm/abandoned.js'
import { ruleFor } from '../../../../src/platforms/helm/readiness.js'
import { objectsIn } from '../../../../src/platforms/helm/record.js'
import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'

const annotations = (revision) => ({ 'deployment.kubernetes.io/revision': revision })
const object = (spec, status, revision = '2') =>
  kubeObject.parse({
    metadata: {
      ...{ name: 'app', generation: 1, annotations: annotations(revision) },
      ownerReferences: [{ kind: 'Deployment', name: 'app' }],
    },
    spec,
    status: { observedGeneration: 1, ...status },
  })

async function stateOf(kind, spec, status, items = []) {
  const ref = { apiVersion: kind.replace(/\w+$/, 'v1'), kind: kind.split('/').at(-1), name: 'app' }
  const cluster = { list: async () => ({ items }) }
  return (await ruleFor(ref, true)(object(spec, status), { cluster, ref })).state
}

const rolling = (rollingUpdate) => ({ type: 'RollingUpdate', rollingUpdate })

test.each([
  [4, { maxUnavailable: '25%', maxSurge: '25%' }, 3, 'ready'],
  [4, { maxUnavailable: '25%', maxSurge: '25%' }, 2, 'pending'],
  [3, { maxUnavailable: '25%', maxSurge: '25%' }, 2, 'pending'],
  [3, { maxUnavailable: '25%', maxSurge: 0 }, 2, 'ready'],
  [2, undefined, 1, 'pending'],
])('a Deployment of %i with %j and %i new pods is %s', async (replicas, limits, ready, state) => {
  const sets = [object({}, { readyReplicas: replicas }, '1'), object({}, { readyReplicas: ready })]
  const spec = { replicas, strategy: rolling(limits) }

  expect(await stateOf('apps/Deployment', spec, {}, sets)).toBe(state)
})

const daemons = { desiredNumberScheduled: 3, updatedNumberScheduled: 3 }
const members = { updatedReplicas: 2, readyReplicas: 2, updateRevision: 'b' }

test.each([
  ['apps/Deployment', { paused: true }, {}, 'ready'],
  ['apps/Deployment', {}, { observedGeneration: 0 }, 'pending'],
  [
    'apps/DaemonSet',
    { updateStrategy: rolling({ maxUnavailable: 1 }) },
    { ...daemons, numberReady: 2 },
    'ready',
  ],
  [
    'apps/DaemonSet',
    { updateStrategy: rolling({ maxUnavailable: 1 }) },
    { ...daemons, numberReady: 1 },
    'pending',
  ],
  ['apps/DaemonSet', { updateStrategy: { type: 'OnDelete' } }, daemons, 'ready'],
  [
    'apps/StatefulSet',
    { replicas: 2, updateStrategy: rolling() },
    { ...members, currentRevision: 'b' },
    'ready',
  ],
  [
    'apps/StatefulSet',
    { replicas: 2, updateStrategy: rolling() },
    { ...members, currentRevision: 'a' },
    'pending',
  ],
  [
    'apps/StatefulSet',
    { replicas: 2, updateStrategy: rolling({ partition: 1 }) },
    { ...members, updatedReplicas: 1 },
    'ready',
  ],
  ['batch/Job', { completions: 1, backoffLimit: 1 }, { failed: 1 }, 'pending'],
  ['batch/Job', { completions: 1, backoffLimit: 1 }, { failed: 2 }, 'failed'],
  ['Service', { type: 'LoadBalancer', clusterIP: 'x' }, {}, 'pending'],
  ['Service', { type: 'LoadBalancer', clusterIP: 'x', externalIPs: ['y'] }, {}, 'ready'],
  ['Service', { type: 'ExternalName' }, {}, 'ready'],
  ['PersistentVolumeClaim', {}, { phase: 'Pending' }, 'pending'],
  ['apiextensions.k8s.io/CustomResourceDefinition', {}, {}, 'pending'],
])('%s with %j and %j is %s', async (kind, spec, status, state) => {
  expect(await stateOf(kind, spec, status)).toBe(state)
})

test('a namesake of a built-in kind is not awaited, nor a Job unasked', () => {
  expect(ruleFor({ apiVersion: 'serving.knative.dev/v1', kind: 'Service' }, true)).toBeUndefined()
  expect(ruleFor({ apiVersion: 'batch/v1', kind: 'Job' }, false)).toBeUndefined()
})

test("a manifest's objects are found in lists, and behind empty documents", () => {
  const manifest = `---\n# Source: app/templates/a.yaml\n# nothing\n---\n# Source: app/templates/b.yaml
kind: List\nitems: [{ apiVersion: v1, kind: Pod, metadata: { name: a, namespace: other } }]
---\napiVersion: v1\nkind: Pod\nkind: Pod\nmetadata: { name: b }`

  expect(objectsIn(manifest, 'web').map(({ ref }) => [ref.namespace, ref.name])).toEqual([
    ['other', 'a'],
    ['web', 'b'],
  ])
})

test.each([
  ['by Terraform', true, false, 30, 60],
  ['with hooks', true, true, 30, 90],
  ['by the helm command, whose timeout is not known', false, false, 30, 360],
  ['with a long timeout', true, false, 900, 960],
])(
  'an operation %s is dead after its timeout',
  (_, writtenByTerraform, hooks, timeout, seconds) => {
    const revision = { writtenByTerraform, metadata: { labels: { modifiedAt: '1000' } } }
    const record = { info: { last_deployed: new Date(1).toISOString() }, hooks: [] }

    expect(abandonedAt(revision, record, hooks, { timeout })).toBe((1000 + seconds) * 1000)
  },
)
