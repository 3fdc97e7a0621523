import { cluster, createStack } from '../../lab/index.js'
import { HELD, heldStack } from '../support/held.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered } from '../support/results.js'

test('passes deferred data sources, moved blocks, and names unknown in the first plan', async () => {
  const { stack, namespace, apply, path } = await heldStack((namespace) => ({
    before: k8s.configMap(namespace, 'old_name', { name: '"moved"' }),
    gate: { name: 'terraform_data.names.output.gate' },
    after: `
      resource "terraform_data" "names" { input = { gate = "gate", dns = "dns", value = "late" } }
      moved {\n from = kubernetes_config_map_v1.old_name\n to = kubernetes_config_map_v1.new_name\n }
      data "kubernetes_config_map_v1" "read" {
        metadata {\n name = "dns"\n namespace = "${namespace}"\n }
        depends_on = [${HELD}, kubernetes_config_map_v1.dns]
      }
      ${k8s.configMap(namespace, 'dns', { name: 'terraform_data.names.output.dns', data: '{ key = terraform_data.names.output.value }' })}
      ${k8s.configMap(namespace, 'new_name', { name: '"moved"', data: 'data.kubernetes_config_map_v1.read.data' })}`,
  }))
  await k8s.createConfigMap(namespace, 'dns')
  const uids = () => Promise.all([path('dns'), path('moved')].map(k8s.uidOf))
  const before = await uids()

  expectRecovered(await apply())

  expect(await uids()).toEqual(before)
  expect((await cluster.get(path('moved'))).data).toEqual({ key: 'late' })
  expect(await stack.plan()).toEqual({})
})

test("does not let an import's update fire a dependent's replace_triggered_by", async () => {
  const namespace = await cluster.namespace()
  const dependent = (trigger) => `resource "terraform_data" "dependent" {\n ${trigger}\n}\n`
  const stack = createStack({ files: { 'main.tf': dependent('') } })
  await stack.apply()
  const before = await stack.instance('terraform_data.dependent')
  await k8s.createSecret(namespace, 'older')
  const trigger = 'lifecycle { replace_triggered_by = [kubernetes_secret_v1.older] }'
  stack.write({ 'main.tf': dependent(trigger) + k8s.secret(namespace, 'older') })

  const result = await stack.action({ command: 'apply', adopt: 'kubernetes_secret_v1.older' })

  expectFailed(result, 'stale-plan')
  expect((await stack.instance('terraform_data.dependent')).attributes).toEqual(before.attributes)
  expect(await stack.state()).toEqual(['terraform_data.dependent'])
})
