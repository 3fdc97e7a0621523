import { cluster, createStack, startCluster } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, failureOf, WAITING } from '../support/results.js'

test('a deletion that was waited out in one cluster excuses none in another', async () => {
  const other = await startCluster()
  const namespace = await cluster.namespace()
  await other.create('/api/v1/namespaces', { metadata: { name: namespace } })
  const elsewhere = `provider "kubernetes" {
      alias       = "other"
      config_path = "${other.kubeconfig}"
    }
    ${k8s.configMap(namespace, 'there', { name: '"app"', more: 'provider = kubernetes.other' })}`
  const stack = createStack({ files: { 'main.tf': elsewhere } })
  await stack.apply()
  stack.write({ 'here.tf': k8s.configMap(namespace, 'here', { name: '"app"' }) })
  const letGo = await k8s.terminatingConfigMap(namespace, 'app')

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await other.delete(k8s.configMaps(namespace, 'app'))
  await letGo()
  const result = await running

  expectFailed(result, 'stale-plan')
  expect(failureOf(result, 'kubernetes_config_map_v1.there').status).toBe('stopped')
  expect(await other.get(k8s.configMaps(namespace, 'app'))).toBeUndefined()
})
