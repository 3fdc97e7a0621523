import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, failureOf } from '../support/results.js'

test('outputs that are settled after a patch give no warning', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'shared', { data: { foreign: 'kept' } })
  const output = 'output "key" { value = kubernetes_config_map_v1.shared.data.key }'
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'shared') + output } })

  const result = await stack.action({ command: 'apply' })

  expect(result.outputs).toMatchObject({ outcome: 'recovered', outputs: '{"key":"declared"}' })
  expect([result.report.notices, result.report.warnings]).toEqual([[], []])
})

const address = (label) => `kubernetes_config_map_v1.${label}`

describe('a ConfigMap with foreign keys', () => {
  test('is patched and left out of state, on this run and the next', async () => {
    const namespace = await cluster.namespace()
    await k8s.createConfigMap(namespace, 'shared', { data: { theirs: 'kept' } })
    await k8s.createConfigMap(namespace, 'empty')
    const main = (value) =>
      k8s.configMap(namespace, 'shared', { data: `{ key = "${value}" }` }) +
      k8s.configMap(namespace, 'empty')
    const stack = createStack({ files: { 'main.tf': `${main('one')}output "done" { value = 1 }` } })
    const data = async () => (await cluster.get(k8s.configMaps(namespace, 'shared'))).data

    const first = await stack.action({ command: 'apply' })

    expectRecovered(first)
    expect(await data()).toEqual({ theirs: 'kept', key: 'one' })
    expect(await stack.state()).toEqual([address('empty')])
    const { warning, lastingFix } = failureOf(first, address('shared'))
    expect(warning).toContain('left out of state')
    expect(lastingFix.code).toBe('manage-keys-only')
    expect(first.summary).toContain('kubernetes_config_map_v1_data')

    stack.write({ 'main.tf': `${main('two')}output "done" { value = 1 }` })
    const second = await stack.action({ command: 'apply' })

    expectRecovered(second, 1)
    expect(second.outputs.outputs).toBe('{"done":1}')
    expect(await data()).toEqual({ theirs: 'kept', key: 'two' })

    stack.write({ 'main.tf': k8s.configMap(namespace, 'empty') + lastingFix.snippet.code })
    expect((await stack.apply()).code).toBe(0)
    expect(await data()).toEqual({ theirs: 'kept', key: 'one' })
    expect(await stack.plan()).toEqual({})
  })

  test('takes different keys from two addresses, but not two values for one key', async () => {
    const namespace = await cluster.namespace()
    await k8s.createConfigMap(namespace, 'shared', { data: { theirs: 'kept' } })
    const main = (data) =>
      k8s.configMap(namespace, 'a', { name: '"shared"', data: '{ a = "1" }' }) +
      k8s.configMap(namespace, 'b', { name: '"shared"', data })
    const stack = createStack({ files: { 'main.tf': main('{ a = "2" }') } })
    const data = async () => (await cluster.get(k8s.configMaps(namespace, 'shared'))).data

    expectFailed(await stack.action({ command: 'apply' }), 'already-exists')
    expect(await data()).toEqual({ theirs: 'kept' })

    stack.write({ 'main.tf': main('{ b = "2" }') })
    expectRecovered(await stack.action({ command: 'apply' }), 1)
    expect(await data()).toEqual({ theirs: 'kept', a: '1', b: '2' })
  })

  test('is refused, untouched, if other changes wait on it', async () => {
    const namespace = await cluster.namespace()
    const before = await k8s.createConfigMap(namespace, 'shared', { data: { theirs: 'kept' } })
    const main = `${k8s.configMap(namespace, 'shared')}
      locals { indirect = kubernetes_config_map_v1.shared.id }
      resource "terraform_data" "dependent" { input = local.indirect }`
    const stack = createStack({ files: { 'main.tf': main } })

    const result = await stack.action({ command: 'apply' })

    expectFailed(result, 'already-exists')
    expectRefusal(result, address('shared'), 'needed-in-state')
    expect(result.summary).toContain('kubernetes_config_map_v1_data')
    expect(await cluster.get(k8s.configMaps(namespace, 'shared'))).toEqual(before)
    expect(await stack.state()).toEqual([])
  })
})
