import { ApiError } from '../../../../src/platforms/kubernetes/client/api.js'
import { Cluster } from '../../../../src/platforms/kubernetes/client/cluster.js'
import { createKubernetesInspector } from '../../../../src/platforms/kubernetes/inspector.js'
import { readReplaceRequest } from '../../../../src/platforms/kubernetes/replace-request.js'
import { Platforms } from '../../../../src/platforms/platforms.js'

const OBJECT = { metadata: { name: 'a', annotations: { 'tf-recover/replace': 'a.b' } } }
const BODIES = {
  '/apis': { groups: [] },
  '/api/v1': { resources: [{ name: 'configmaps', kind: 'ConfigMap', namespaced: true }] },
  '/api/v1/namespaces/web/configmaps/a': OBJECT,
}

/** A cluster with one ConfigMap, whose patches are answered with these statuses in turn. */
function clustersAnswering(statuses) {
  const request = async ({ method, path }) => {
    if (method !== 'PATCH') return { body: BODIES[path] }
    const status = statuses.shift()
    if (status !== 200) throw new ApiError(`answered ${status}`, status)
    return { body: OBJECT }
  }
  return { of: async () => new Cluster({ request }) }
}

test.each([
  [200, { kind: 'patched' }],
  [409, { kind: 'changed' }],
  [403, { kind: 'failed', reason: 'answered 403' }],
])('a patch that is answered with %i is %j', async (status, result) => {
  const kubernetes = createKubernetesInspector(clustersAnswering([status]))
  const platforms = new Platforms({}, async () => ({ byPlatform: { kubernetes } }))
  const target = await platforms.locate({
    ...{ address: 'kubernetes_config_map.a', type: 'kubernetes_config_map', message: '' },
    values: { metadata: [{ name: 'a', namespace: 'web' }] },
    stackId: () => 'a1',
    providerArguments: async () => ({}),
    providerReference: async () => 'kubernetes',
  })
  await platforms.observe([target])

  expect(await platforms.patch(target, 'merge')).toEqual(result)
})

describe('taking a line out of a replace request', () => {
  async function remove(statuses) {
    const wanted = { kind: 'configmap', namespace: 'web', name: 'a' }
    const request = await readReplaceRequest(clustersAnswering(statuses), wanted, { versions: {} })
    await request.remove(() => true)
    return statuses
  }

  test('is tried again after a conflict', async () => {
    expect(await remove([409, 409, 200])).toEqual([])
  })

  test('fails if the object keeps changing', async () => {
    await expect(remove(Array(6).fill(409))).rejects.toThrow('ConfigMap web/a keeps changing')
  })
})
