import { join } from 'node:path'
import { cluster, createStack, PROVIDER, tools, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import {
  expectClean,
  expectFailed,
  expectRecovered,
  recoveriesOf,
  WAITING,
} from '../support/results.js'

/** Waits, patches, imports and, for the manifest, imports or untaints, all in one run. */
async function recoverEverything(options, inputs = {}) {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'dns')
  await k8s.createSecret(namespace, 'older')
  const letGo = await k8s.terminatingConfigMap(namespace, 'leaving')
  const child =
    k8s.configMap(namespace, 'dns', { data: '{ key = var.value }' }) +
    k8s.secret(namespace, 'older')
  const files = {
    'main.tf': `variable "value" {}\nmodule "child" {\n source = "./child"\n value = var.value\n}
      ${k8s.configMap(namespace, 'leaving')}${k8s.widget(namespace, 'slow')}`,
    'child/main.tf': `variable "value" {}\n${child}`,
    ...options.files,
  }
  const stack = createStack({ ...options, files })
  const env = options.pathPrefix && {
    PATH: `${join(stack.dir, options.pathPrefix)}:${stack.env.PATH}`,
  }

  const running = stack.action(
    { command: 'apply', vars: 'value=1', adopt: '*.older', ...inputs },
    { env },
  )
  await running.waitFor(WAITING)
  await Promise.all([letGo(), k8s.setStatus(widgets.path(namespace, 'slow'), { phase: 'Ready' })])
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({
    'module.child.kubernetes_config_map_v1.dns': 'already-exists: patch',
    'module.child.kubernetes_secret_v1.older': 'already-exists: import',
    'kubernetes_config_map_v1.leaving': 'pending-deletion: wait',
    'kubernetes_manifest.slow': `wait-timeout: ${options.provider === PROVIDER.forgetful ? 'import' : 'untaint'}`,
  })
  expect(await stack.plan('-var=value=1')).toEqual({})
  expect(stack.leftovers()).toEqual([])
  return result
}

test('OpenTofu', async () => {
  const { report } = await recoverEverything({ tool: tools.tofu, provider: PROVIDER.forgetful })
  expect(report.engine.name).toBe('tofu')
})

test('Terraform 1.5.7, behind a setup-terraform style wrapper', async () => {
  const files = {
    'bin/terraform': '#!/bin/sh\necho "[command]terraform-bin $*"\n"$0-bin" "$@" || exit 1\n',
    'bin/terraform-bin': `#!/bin/sh\nexec "${tools.terraform15}" "$@"\n`,
  }
  const { report, log } = await recoverEverything({
    tool: tools.terraform15,
    files,
    pathPrefix: 'bin',
  })
  expect(report.engine).toEqual({ name: 'terraform', version: '1.5.7' })
  expect(log).not.toContain('[command]')
})

test('Terraform 1.3, which says that it cannot preview imports', async () => {
  const { summary } = await recoverEverything({
    tool: tools.terraform13,
    provider: PROVIDER.tainting,
  })
  expect(summary).toContain('cannot be previewed')
})

test('Terraform 1.3 takes back an import that would replace the object', async () => {
  const namespace = await cluster.namespace()
  await k8s.createSecret(namespace, 'typed', { type: 'example.com/other' })
  const files = { 'main.tf': k8s.secret(namespace, 'typed') }
  const stack = createStack({ tool: tools.terraform13, provider: PROVIDER.tainting, files })

  expectFailed(await stack.action({ command: 'apply', adopt: '*' }), 'already-exists')

  expect(await stack.state()).toEqual([])
  expect(stack.leftovers()).toEqual([])
})

test("OpenTofu's encrypted state, with its key in a variable", async () => {
  const main = `variable "key" { sensitive = true }
    terraform {
      encryption {
        key_provider "pbkdf2" "it" {\n passphrase = var.key\n iterations = 200000\n }
        method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
        state { method = method.aes_gcm.it }
        plan { method = method.aes_gcm.it }
      }
    }
    resource "terraform_data" "it" {}`
  const stack = createStack({ tool: tools.tofu, provider: null, files: { 'main.tf': main } })

  const result = await stack.action({
    command: 'apply',
    vars: 'key=a passphrase of some length',
    taint: 'terraform_data.it',
  })

  expectClean(result)
  expect(result.outputs['to-add']).toBe('1')
})

test('Terraform 0.12 gets an early statement, and nothing runs', async () => {
  const stack = createStack({ tool: tools.terraform012, provider: null, files: { 'main.tf': '' } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, '', 0)
  expect(result.annotations).toMatchObject([
    { message: expect.stringContaining('0.12.31 is too old') },
  ])
})
