import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'
import { createKubernetesInspector } from '../../../../src/platforms/kubernetes/inspector.js'

const CREATED = Date.parse('2000-01-01T00:00:00Z')
const MANIFEST = { apiVersion: 'lab/v1', kind: 'Thing', metadata: { name: 'a' }, spec: { size: 1 } }

/** Departs from a manifest that an earlier run left, on a provider that forgets those. */
async function originOf({ manager = 'Terraform', labels, ...subject }) {
  const metadata = {
    name: 'a',
    labels,
    creationTimestamp: new Date(CREATED).toISOString(),
    managedFields: [{ manager }],
  }
  const object = kubeObject.parse({ ...MANIFEST, metadata })
  const cluster = {
    get: async () => ({ object, skew: { least: 0, most: 0 } }),
    list: async () => ({ items: [] }),
  }
  const inspector = createKubernetesInspector({ of: async () => cluster })
  const target = await inspector.locate({
    stackId: () => 'a1',
    type: 'kubernetes_manifest',
    values: { manifest: MANIFEST, wait: [{ fields: { 'status.phase': 'Ready' } }] },
    message: '',
    providerVersion: '2.22.0',
    ...subject,
  })
  const [observation] = await inspector.observe([target])
  return observation.object.origin
}

const during = (started, ended) => ({
  unanswered: [{ started: CREATED + started, ended: CREATED + ended }],
})

test.each([
  ['an identical manifest, which another state may have', {}, 'unknown'],
  ['a manifest by another hand', { manager: 'kubectl' }, 'foreign'],
  ['a manifest with an owner', { labels: { 'app.kubernetes.io/managed-by': 'Helm' } }, 'foreign'],
  ['one created during our unanswered create', during(-500, 500), 'this-run'],
  ['one created then by another hand', { ...during(-500, 500), manager: 'kubectl' }, 'foreign'],
  ['one created before it', during(5000, 6000), 'unknown'],
])('%s', async (_, facts, origin) => {
  expect(await originOf(facts)).toBe(origin)
})
