import { cluster, createStack, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, recoveriesOf } from '../support/results.js'

const MANIFEST = 'kubernetes_manifest.it'
const DATA = 'kubernetes_config_map_v1_data.shared'

test('names the other manager and the fields, and takes them only under adopt', async () => {
  const namespace = await cluster.namespace()
  const manifest = (value) => {
    const object = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'it', namespace },
      data: { key: value },
    }
    return `resource "kubernetes_manifest" "it" { manifest = ${JSON.stringify(object)} }`
  }
  const stack = createStack({ files: { 'main.tf': manifest('one') } })
  await stack.apply()
  const theirs = { data: { key: 'theirs', other: 'kept' }, fieldManager: 'operator' }
  await cluster.patch(k8s.configMaps(namespace, 'it'), { data: { key: 'theirs' } }, theirs)
  await k8s.createConfigMap(namespace, 'shared', theirs)
  const shared = k8s.configMap(namespace, 'shared', {
    type: 'kubernetes_config_map_v1_data',
    data: '{ key = "two" }',
  })
  stack.write({ 'main.tf': manifest('two') + shared })
  const data = () =>
    Promise.all(
      ['it', 'shared'].map(
        async (name) => (await cluster.get(k8s.configMaps(namespace, name))).data,
      ),
    )

  const refused = await stack.action({ command: 'apply' })

  expectFailed(refused, 'field-conflict')
  for (const address of [MANIFEST, DATA])
    expectRefusal(refused, address, 'fields-owned', 'operator', '.data.key')
  expect(await data()).toEqual([{ key: 'theirs' }, theirs.data])

  const forced = await stack.action({ command: 'apply', adopt: [MANIFEST, DATA] })

  expectRecovered(forced)
  expect(recoveriesOf(forced)).toEqual({
    [MANIFEST]: 'field-conflict: patch',
    [DATA]: 'field-conflict: patch',
  })
  expect(await data()).toEqual([{ key: 'two' }, { key: 'two', other: 'kept' }])
  expect(await stack.plan()).toEqual({})
})

test('is green only once what it forced meets the wait condition', async () => {
  const namespace = await cluster.namespace()
  const path = widgets.path(namespace, 'it')
  const main = k8s.widget(namespace, 'it').replace('timeouts { create = "1s" }', '')
  const stack = createStack({ files: { 'main.tf': main } })
  const created = stack.apply()
  await k8s.appeared(path)
  await k8s.setStatus(path, { phase: 'Ready' })
  await created
  await cluster.patch(path, { spec: { size: 2 } }, { fieldManager: 'operator' })
  await k8s.setStatus(path, { phase: 'Resizing' })

  const result = await stack.action({ command: 'apply', adopt: MANIFEST, 'recovery-timeout': '1s' })

  expectFailed(result, 'field-conflict')
  expectRefusal(result, MANIFEST, 'out-of-time', 'to be ready')
  expect(result.summary).toMatch(/### Takeovers[^#]*`spec\.size` \| `2` \| `1`/)
  expect((await cluster.get(path)).spec.size).toBe(1)
})
