import { join } from 'node:path'
import { cluster, createStack, PROVIDER, tools, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { runPasted } from '../support/pasted.js'
import { adviceWith, expectClean, expectFailed, expectRecovered } from '../support/results.js'
import { failureOf, recoveriesOf, stepsOf, WAITING } from '../support/results.js'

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

describe('Terraform 1.3, which cannot preview an import', () => {
  const oldStack = (main) =>
    createStack({
      tool: tools.terraform13,
      provider: PROVIDER.tainting,
      files: { 'main.tf': main },
    })

  test('still waits and untaints', async () => {
    const namespace = await cluster.namespace()
    const letGo = await k8s.terminatingConfigMap(namespace, 'leaving')
    const stack = oldStack(k8s.configMap(namespace, 'leaving') + k8s.widget(namespace, 'slow'))

    const running = stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    await Promise.all([letGo(), k8s.setStatus(widgets.path(namespace, 'slow'), { phase: 'Ready' })])
    const result = await running

    expectRecovered(result)
    expect(recoveriesOf(result)).toEqual({
      'kubernetes_config_map_v1.leaving': 'pending-deletion: wait',
      'kubernetes_manifest.slow': 'wait-timeout: untaint',
    })
    expect(result.summary).toContain('cannot be previewed')
    expect(await stack.plan()).toEqual({})
    expect(stack.leftovers()).toEqual([])
  })

  test('patches and imports nothing, even under adopt, and gives commands that work', async () => {
    const namespace = await cluster.namespace()
    const before = [
      await k8s.createConfigMap(namespace, 'dns'),
      await k8s.createSecret(namespace, 'older'),
      // Its import would lead to its replacement.
      await k8s.createSecret(namespace, 'typed', { type: 'example.com/other' }),
    ]
    const paths = [
      k8s.configMaps(namespace, 'dns'),
      k8s.secrets(namespace, 'older'),
      k8s.secrets(namespace, 'typed'),
    ]
    const addresses = [
      'kubernetes_config_map_v1.dns',
      'kubernetes_secret_v1.older',
      'kubernetes_secret_v1.typed',
    ]
    const stack = oldStack(
      k8s.configMap(namespace, 'dns') +
        k8s.secret(namespace, 'older') +
        k8s.secret(namespace, 'typed'),
    )

    const result = await stack.action({ command: 'apply', adopt: '*.older\n*.typed' })

    expectFailed(result, 'already-exists')
    expect(await Promise.all(paths.map((path) => cluster.get(path)))).toEqual(before)
    expect([stepsOf(result), await stack.state(), stack.leftovers()]).toEqual([[], [], []])
    for (const address of addresses) {
      const command = `terraform -chdir=stack import ${address} ${namespace}/${address.split('.')[1]}`
      const { refusalCode, nextStep } = failureOf(result, address)
      expect([refusalCode, nextStep]).toMatchObject([
        'import-needs-preview',
        adviceWith('import-by-command', command),
      ])
      await runPasted(stack, nextStep)
    }
    const [dns, older, typed] = addresses
    expect(await stack.plan()).toEqual({
      [dns]: 'update',
      [older]: 'update',
      [typed]: 'delete,create',
    })
  })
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
