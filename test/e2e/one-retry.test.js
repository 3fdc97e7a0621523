import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { flakyOnce, thing } from './support/suites.js'
import { cluster, createScriptedStack, createStack, widgets } from '../lab/index.js'
import * as k8s from './support/objects.js'
import {
  expectClean,
  expectFailed,
  expectRecovered,
  failureOf,
  recoveriesOf,
  WAITING,
} from './support/results.js'

test('recovers different failures together, in nested modules with count and for_each', async () => {
  const namespace = await cluster.namespace()
  const odd = 'a,b "ü" ${x}'
  await k8s.createConfigMap(namespace, 'odd')
  await k8s.createSecret(namespace, 'counted-1')
  const letGo = await k8s.terminatingConfigMap(namespace, 'leaving')
  const stack = createStack({
    directory: 'my stacks/prod',
    files: {
      'main.tf': `module "outer" {\n source = "../outer"\n for_each = toset(["x.y"])\n}\n${k8s.widget(namespace, 'slow')}`,
      '../outer/main.tf': 'module "inner" {\n source = "./inner"\n count = 1\n}',
      '../outer/inner/main.tf':
        k8s.configMap(namespace, 'keyed', {
          name: 'each.value',
          more: `for_each = { "a,b \\"ü\\" $\${x}" = "odd", plain = "leaving" }`,
        }) +
        k8s.secret(namespace, 'counted', { name: '"counted-${count.index}"', more: 'count = 2' }),
    },
  })
  const inner = 'module.outer["x.y"].module.inner[0]'

  const running = stack.action({
    command: 'apply',
    adopt: `${inner}.kubernetes_secret_v1.counted[1]`,
  })
  await running.waitFor(WAITING)
  await Promise.all([letGo(), k8s.setStatus(widgets.path(namespace, 'slow'), { phase: 'Ready' })])
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({
    [`${inner}.kubernetes_config_map_v1.keyed[${JSON.stringify(odd).replace('$', '$$$$')}]`]:
      'already-exists: patch',
    [`${inner}.kubernetes_config_map_v1.keyed["plain"]`]: 'pending-deletion: wait',
    [`${inner}.kubernetes_secret_v1.counted[1]`]: 'already-exists: import',
    'kubernetes_manifest.slow': 'wait-timeout: untaint',
  })
  expect(new Set(result.annotations.map(({ file }) => file))).toEqual(
    new Set(['my stacks/prod/main.tf', 'my stacks/outer/inner/main.tf']),
  )
  expect(result.log.match(/^::group::.*/gm)).toEqual([
    '::group::Init',
    '::group::Attempt 1',
    '::group::Attempt 2',
  ])
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

test('a permanent error stops after one attempt, and what the run created is still recorded', async () => {
  const namespace = await cluster.namespace()
  const untouched = await k8s.createConfigMap(namespace, 'patchable')
  const main =
    k8s.configMap(namespace, 'invalid', { data: '{ "not a key" = "x" }' }) +
    k8s.configMap(namespace, 'patchable') +
    k8s.widget(namespace, 'slow')
  const stack = createStack({ provider: '2.16.1', files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'permanent')
  expect(result.log).not.toMatch(WAITING)
  expect(failureOf(result, 'kubernetes_config_map_v1.patchable').status).toBe('left')
  expect(await cluster.get(k8s.configMaps(namespace, 'patchable'))).toEqual(untouched)
  expect(await stack.state()).toEqual(['kubernetes_manifest.slow'])
})

test('"recover" and "max-attempts" limit what is done', async () => {
  const namespace = await cluster.namespace()
  const untouched = await k8s.createConfigMap(namespace, 'dns')
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'dns') } })

  const forbidden = await stack.action({ command: 'apply', recover: 'wait, import' })
  const spent = await stack.action({ command: 'apply', 'max-attempts': 1 })

  expectFailed(forbidden, 'already-exists')
  expect(forbidden.summary).toContain('does not allow')
  expectFailed(spent, 'already-exists')
  expect(await cluster.get(k8s.configMaps(namespace, 'dns'))).toEqual(untouched)
})

test('takes TF_CLI_ARGS as plan arguments, so a -replace in them happens once', async () => {
  const main = `variable "value" {}
    resource "terraform_data" "it" {
      input = var.value
      provisioner "local-exec" { command = "echo ran >> runs" }
    }`
  const script = { create: flakyOnce('a') }
  const stack = await createScriptedStack({ script, files: { 'main.tf': main } })
  await stack.apply('-var=value=a b')
  stack.write({ 'flaky.tf': thing('a') })
  const env = { TF_CLI_ARGS: "-var 'value=a b'", TF_CLI_ARGS_plan: '-replace=terraform_data.it' }

  expectRecovered(await stack.action({ command: 'apply', 'recovery-timeout': '2s' }, { env }))

  expect(readFileSync(join(stack.dir, 'runs'), 'utf8')).toBe('ran\nran\n')
})

test('plans, applies and destroys a sound stack in one attempt each', async () => {
  const main = `variable "size" { type = number }
    variable "tags" { type = map(string) }
    resource "terraform_data" "it" { input = "\${terraform.workspace} \${var.size} \${var.tags.a}" }
    resource "terraform_data" "untargeted" {}
    output "shown" { value = terraform_data.it.output }
    output "hidden" {\n value = "s3cret"\n sensitive = true\n }`
  const stack = createStack({
    provider: null,
    files: { 'main.tf': main, 'prod.tfvars': 'size = 3' },
  })
  await stack.terraform('workspace', 'new', 'prod')
  await stack.terraform('workspace', 'select', 'default')
  const inputs = {
    workspace: 'prod',
    'var-files': 'prod.tfvars',
    vars: 'tags={ a = "b, c" }',
    targets: 'terraform_data.it',
  }

  const planned = await stack.action(inputs)
  const applied = await stack.action({ ...inputs, command: 'apply' })
  const settled = await stack.action({ ...inputs, 'fail-on-changes': true })
  const destroyed = await stack.action({ ...inputs, command: 'destroy' })

  for (const result of [planned, applied, settled, destroyed]) expectClean(result)
  expect(planned.outputs).toMatchObject({
    changes: 'true',
    'to-add': '1',
    attempts: '1',
    recoveries: '[]',
  })
  expect(applied.log).toContain('Apply complete! Resources: 1 added, 0 changed, 0 destroyed.')
  expect(JSON.parse(applied.outputs.outputs)).toEqual({ shown: 'prod 3 b, c' })
  expect(settled.outputs.changes).toBe('false')
  expect(destroyed.outputs['to-destroy']).toBe('1')
  expect((await stack.terraform('workspace', 'show')).stdout.trim()).toBe('default')
  expect(stack.leftovers()).toEqual([])
})
