import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, recoveriesOf } from '../support/results.js'
import { webhookThatIsDown } from '../support/webhook.js'

test("waits until a webhook's Service has a ready endpoint", async () => {
  const namespace = await cluster.namespace()
  const bringUp = await webhookThatIsDown(namespace)
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'it') } })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(`Service ${namespace}/checker to have a ready endpoint`)
  await bringUp()
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ 'kubernetes_config_map_v1.it': 'not-ready: wait' })
  expect(await stack.plan()).toEqual({})
})

test('a kind that is absent at plan time is permanent', async () => {
  const kind = { apiVersion: 'absent.example.com/v1', kind: 'Absent', scope: 'Namespaced' }
  const stack = createStack({ files: { 'main.tf': k8s.widget('default', 'it', { kind }) } })

  expectFailed(await stack.action({ command: 'apply' }), 'permanent')
})
