import { cluster, createStack, PROVIDER, until } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import {
  expectFailed,
  expectRecovered,
  failureOf,
  recoveriesOf,
  WAITING,
} from '../support/results.js'

test('provider 1.11.3: waits out the old half of a replacement, then creates it once', async () => {
  const namespace = await cluster.namespace()
  const main = k8s.deployment(namespace, 'api', { type: 'kubernetes_deployment' })
  const stack = createStack({ provider: PROVIDER.legacy, files: { 'main.tf': main } })
  const path = k8s.deployments(namespace, 'api')
  await stack.apply()
  await k8s.hold(path)
  const plain = await stack.apply('-replace=kubernetes_deployment.api')
  expect(plain.output).toContain('object is being deleted')
  await k8s.release(path)
  await stack.apply()
  await k8s.hold(path)
  const old = await k8s.uidOf(path)

  const running = stack.action({ command: 'apply', replace: 'kubernetes_deployment.api' })
  await running.waitFor(WAITING)
  await k8s.release(path)
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ 'kubernetes_deployment.api': 'pending-deletion: wait' })
  expect(result.outputs).toMatchObject({ 'to-add': '1', 'to-destroy': '1', changes: 'true' })
  expect(result.summary).toContain('1.13.0')
  expect(result.annotations).toEqual([
    expect.objectContaining({ level: 'warning', file: 'stack/main.tf', line: 2 }),
  ])
  const uid = await k8s.uidOf(path)
  expect(uid).not.toBe(old)
  expect((await stack.instance('kubernetes_deployment.api')).attributes.metadata[0].uid).toBe(uid)
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

test('waits for an object that is being deleted, and never imports it, even under adopt', async () => {
  const namespace = await cluster.namespace()
  const letGo = await k8s.terminatingConfigMap(namespace, 'old')
  const old = await k8s.uidOf(k8s.configMaps(namespace, 'old'))
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'old') } })
  expect((await stack.apply()).output).toContain('object is being deleted')

  const running = stack.action({ command: 'apply', adopt: '*' })
  await running.waitFor(WAITING)
  await letGo()
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ 'kubernetes_config_map_v1.old': 'pending-deletion: wait' })
  expect(await k8s.uidOf(k8s.configMaps(namespace, 'old'))).not.toBe(old)
  expect(await stack.plan()).toEqual({})
})

test('waits out a terminating namespace, and re-creates it with what was in it', async () => {
  const namespace = await cluster.namespace().then((name) => `${name}-own`)
  const inside = (label) =>
    k8s.configMap('NS', label).replace('"NS"', 'kubernetes_namespace_v1.this.id')
  const main = `resource "kubernetes_namespace_v1" "this" {
    metadata { name = "${namespace}" }
  }${inside('earlier')}`
  const stack = createStack({ files: { 'main.tf': main } })
  await stack.apply()
  await k8s.hold(k8s.configMaps(namespace, 'earlier'))
  await cluster.delete(`/api/v1/namespaces/${namespace}`)
  stack.write({ 'more.tf': inside('later') })
  expect((await stack.apply()).output).toContain('because it is being terminated')

  const running = stack.action({ command: 'apply' })
  await running.waitFor(`Namespace ${namespace} to be deleted`)
  await k8s.release(k8s.configMaps(namespace, 'earlier'))
  const result = await running

  expectRecovered(result)
  expect((await cluster.get(`/api/v1/namespaces/${namespace}`)).status.phase).toBe('Active')
  expect(await cluster.get(k8s.configMaps(namespace, 'later'))).toBeDefined()
  expect(await stack.plan()).toEqual({})
})

test('names a finalizer that never clears, and leaves it in place', async () => {
  const namespace = await cluster.namespace()
  await k8s.terminatingConfigMap(namespace, 'stuck')
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'stuck') } })

  const result = await stack.action({ command: 'apply', 'recovery-timeout': '2s' })

  expectFailed(result, 'pending-deletion')
  expect(failureOf(result, 'kubernetes_config_map_v1.stuck').evidence.join()).toContain(k8s.HOLD)
  expect(result.summary).toContain(k8s.HOLD)
  expect(result.annotations[0]).toMatchObject({ level: 'error', file: 'stack/main.tf' })
  const { metadata } = await cluster.get(k8s.configMaps(namespace, 'stuck'))
  expect(metadata.finalizers).toEqual([k8s.HOLD])
  expect(await stack.state()).toEqual([])
})

describe('destroy', () => {
  test('ties errors without an address to their namespaces, and waits until those are gone', async () => {
    const names = [await cluster.namespace(), await cluster.namespace()].map(
      (name) => `${name}-own`,
    )
    const main = `resource "kubernetes_namespace_v1" "slow" {
      for_each = toset(${JSON.stringify(names)})
      metadata { name = each.key }
      timeouts { delete = "1s" }
    }`
    const stack = createStack({ files: { 'main.tf': main } })
    await stack.apply()
    for (const name of names) await k8s.createConfigMap(name, 'held', { finalizers: [k8s.HOLD] })

    const running = stack.action({ command: 'destroy' })
    await running.waitFor(WAITING)
    for (const name of names) await until(() => k8s.release(k8s.configMaps(name, 'held')))
    const result = await running

    expectRecovered(result)
    expect(recoveriesOf(result)).toEqual(
      Object.fromEntries(
        names.map((name) => [`kubernetes_namespace_v1.slow["${name}"]`, 'pending-deletion: wait']),
      ),
    )
    expect(result.annotations[0]).toMatchObject({ file: 'stack/main.tf', line: 1 })
    for (const name of names)
      expect(await cluster.get(`/api/v1/namespaces/${name}`)).toBeUndefined()
    expect(await stack.state()).toEqual([])
  })
})
