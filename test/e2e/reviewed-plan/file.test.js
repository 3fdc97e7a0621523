import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectClean, expectFailed, expectRecovered } from '../support/results.js'
import { dataStack, FILE } from '../support/reviewed-plan.js'

const SEALED = { ...FILE, 'plan-passphrase': 'open sesame, please' }

test('a later job with none of the variables applies an encrypted, targeted plan, and recovers', async () => {
  const namespace = await cluster.namespace()
  const files = {
    'main.tf': `variable "value" { sensitive = true }
      variable "big" { type = number }
      resource "terraform_data" "untargeted" {}
      ${k8s.configMap(namespace, 'dns', { data: '{ key = var.value, big = var.big }' })}`,
  }
  const [planning, applying] = [createStack({ files }), createStack({ files })]
  const vars = ['value=reviewed-value', 'big=12345678901234567891']
  const planned = await planning.action({
    ...SEALED,
    vars,
    targets: 'kubernetes_config_map_v1.dns',
  })
  expectClean(planned)
  const content = readFileSync(planned.outputs['plan-file'])
  expect(content.toString('latin1')).not.toContain('tfplan')
  applying.write({ [`../${FILE['plan-file']}`]: content })
  await k8s.createConfigMap(namespace, 'dns')

  const result = await applying.action({ ...SEALED, command: 'apply' })

  expectRecovered(result)
  expect((await cluster.get(k8s.configMaps(namespace, 'dns'))).data).toEqual({
    key: 'reviewed-value',
    big: '12345678901234567891',
  })
  expect(await applying.state()).toEqual(['kubernetes_config_map_v1.dns'])
  expect(result.log + result.summary).not.toContain('reviewed-value')
  expect(applying.leftovers()).toEqual([])
})

test('a stale plan stops the run', async () => {
  const stack = dataStack()
  await stack.action(FILE)
  await stack.apply()
  const before = await stack.instance('terraform_data.it')

  expectFailed(await stack.action({ ...FILE, command: 'apply' }), 'stale-plan')

  expect(await stack.instance('terraform_data.it')).toEqual(before)
})

test('a wrong or missing passphrase, a damaged file and a wrong kind of plan are clear errors', async () => {
  const stack = dataStack()
  await stack.action(SEALED)
  const path = join(stack.workspace, FILE['plan-file'])
  const messageFor = async (inputs) =>
    (await stack.action({ command: 'apply', ...inputs })).report.stop.message

  expect(await messageFor({ ...SEALED, 'plan-passphrase': 'a wrong guess' })).toContain(
    'is not the passphrase',
  )
  expect(await messageFor(FILE)).toContain('is encrypted. Set "plan-passphrase"')
  expect(await messageFor({ ...SEALED, command: 'destroy' })).toContain('is not a destroy plan')
  writeFileSync(path, readFileSync(path).subarray(0, -1))
  expect(await messageFor(SEALED)).toContain('is damaged')
  writeFileSync(path, 'not a plan')
  expect(await messageFor(FILE)).toContain('cannot be used')
  expect(await stack.state()).toEqual([])
})

test('a plan that is saved with an empty passphrase comes with a warning', async () => {
  const stack = dataStack('"value"')
  const warnings = async (inputs) => (await stack.action(inputs)).report.notices
  expect(await warnings({ ...FILE, 'plan-passphrase': '' })).toEqual([
    { level: 'warning', text: expect.stringContaining('is not encrypted') },
  ])
  expect(await warnings(SEALED)).toEqual([])
})
