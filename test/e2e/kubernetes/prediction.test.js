import { byTfRecover, cluster, createStack, refuse, startProxy } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectClean } from '../support/results.js'

test('a plan says what apply will do about each object in its way, in a few reads', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'dns')
  await k8s.terminatingConfigMap(namespace, 'leaving')
  await k8s.createSecret(namespace, 'older')
  await k8s.createSecret(namespace, 'listed')
  const proxy = await startProxy()
  const main = [
    k8s.configMap(namespace, 'dns'),
    k8s.configMap(namespace, 'leaving'),
    k8s.configMap(namespace, 'free', { name: '"free-${count.index}"', more: 'count = 40' }),
    k8s.secret(namespace, 'older'),
    k8s.secret(namespace, 'listed'),
  ].join('')
  const stack = createStack({ connection: proxy, files: { 'main.tf': main } })

  const result = await stack.action({ adopt: 'kubernetes_secret_v1.listed' })

  expectClean(result)
  const predictions = result.report.predictions.map(
    ({ address, found, response }) => `${address} ${found} ${response}`,
  )
  expect(predictions.sort()).toEqual([
    'kubernetes_config_map_v1.dns exists patch',
    'kubernetes_config_map_v1.leaving terminating wait',
    'kubernetes_secret_v1.listed exists import',
    'kubernetes_secret_v1.older exists refuse',
  ])
  expect(result.summary).toContain('adopt: |\n  kubernetes_secret_v1.older')
  const requests = proxy.requests.filter(byTfRecover)
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(['GET']))
  expect(requests.length).toBeLessThan(15)
})

test('a cluster that cannot be read does not fail the plan', async () => {
  const proxy = await startProxy((request, response, forward) =>
    byTfRecover(request) ? refuse(response, 403) : forward(),
  )
  const stack = createStack({
    connection: proxy,
    files: { 'main.tf': k8s.configMap('default', 'it') },
  })

  const result = await stack.action()

  expectClean(result)
  expect(result.summary).toContain('1 object could not be checked for conflicts')
})
