import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cluster, createScriptedStack, createStack, startProxy, tools } from '../lab/index.js'
import * as k8s from './support/objects.js'
import { expectClean, expectFailed, expectRecovered, WAITING } from './support/results.js'
import { flakyOnce, thing } from './support/suites.js'

const FILE = { 'plan-file': 'plans/reviewed.tfplan' }
const SEALED = { ...FILE, 'plan-passphrase': 'open sesame, please' }
const APPLY = { ...FILE, command: 'apply', 'recovery-timeout': '5s' }
const dataStack = (input = 1) =>
  createStack({
    provider: null,
    files: { 'main.tf': `resource "terraform_data" "it" { input = ${input} }` },
  })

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

test('a reviewed destroy plan is still a destroy when it is planned again', async () => {
  const stack = await createScriptedStack({
    script: { delete: flakyOnce('last') },
    files: { 'main.tf': thing('first') + thing('last', 'depends_on = [lab_thing.first]') },
  })
  await stack.apply()
  expect((await stack.action({ ...FILE, 'plan-args': '-destroy' })).outputs['to-destroy']).toBe('2')

  const running = stack.action(APPLY)
  await running.waitFor(WAITING)

  expectRecovered(await running)
  expect(await stack.state()).toEqual([])
})

test('"fail-on-changes" fails a plan with changes, and "plan-detail" keeps its values out', async () => {
  const result = await dataStack('"telling value"').action({
    'fail-on-changes': true,
    'plan-detail': 'addresses',
  })

  expectFailed(result, '')
  expect(result.outputs.changes).toBe('true')
  expect(result.summary).toContain('terraform_data.it')
  expect(result.log + result.summary + JSON.stringify(result.report)).not.toContain('telling value')
})

/** As a later job has it. */
const checkOutAgain = (stack) => rmSync(join(stack.dir, '.terraform'), { recursive: true })

describe('the state that a plan is for', () => {
  const BACKEND = 'terraform {\n backend "local" {}\n}\n'
  const PROD = { 'backend-config': 'path=prod.tfstate' }

  test('another backend is turned away, even before there is any state', async () => {
    const stack = await createScriptedStack({
      script: { create: flakyOnce('a') },
      files: { 'main.tf': BACKEND + thing('a') },
    })
    await stack.action({ ...FILE, ...PROD })
    checkOutAgain(stack)

    const { report } = await stack.action(APPLY)

    expect(report.stop.message).toContain('the local backend differs in path')
    expect(stack.calls()).toEqual([])
    checkOutAgain(stack)
    expectRecovered(await stack.action({ ...APPLY, ...PROD }))
  })

  test.each(['terraform', 'tofu', 'terraform13'])(
    "%s recovers in the workspace of plain Terraform's plan, and in no other",
    async (engine) => {
      const stack = await createScriptedStack({
        tool: tools[engine],
        script: { create: flakyOnce('a') },
        files: { 'main.tf': thing('a') },
      })
      await stack.terraform('workspace', 'new', 'prod')
      await stack.terraform('plan', '-out=../plain.tfplan')
      await stack.terraform('workspace', 'select', 'default')
      const inputs = { ...APPLY, 'plan-file': 'plain.tfplan' }

      const { report } = await stack.action({ ...inputs, workspace: 'default' })
      expect(report.stop.message).toContain('in the workspace prod, and this run is in default')
      expectRecovered(await stack.action(inputs))

      expect(await stack.state()).toEqual([])
      await stack.terraform('workspace', 'select', 'prod')
      expect(await stack.state()).toEqual(['lab_thing.a'])
    },
  )

  describe('if OpenTofu has encrypted the plan', () => {
    const ENCRYPTION = `terraform {
      encryption {
        key_provider "pbkdf2" "it" {\n passphrase = "a passphrase of some length"\n iterations = 200000\n hash_function = "sha256"\n }
        method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
        plan { method = method.aes_gcm.it }
      }
    }\n`
    const encryptedStack = (script) =>
      createScriptedStack({
        tool: tools.tofu,
        script,
        files: { 'main.tf': BACKEND + ENCRYPTION + thing('a') },
      })

    test('nothing is recovered in another state', async () => {
      const stack = await encryptedStack({ create: flakyOnce('a') })
      await stack.action({ ...FILE, ...PROD })
      checkOutAgain(stack)

      const result = await stack.action(APPLY)

      expectFailed(result, 'transient')
      expect(result.report.stop.message).toContain('does not say which state it is for')
      expect(stack.calls()).toEqual(['create a'])
    })

    test('its own state is recovered in, whether or not the failed apply wrote to it', async () => {
      const stack = await encryptedStack({ create: flakyOnce('a'), delete: flakyOnce('a') })

      await stack.action({ ...FILE, ...PROD })
      expectRecovered(await stack.action({ ...APPLY, ...PROD }))
      await stack.action({ ...FILE, ...PROD, 'plan-args': '-destroy' })
      expectRecovered(await stack.action({ ...APPLY, ...PROD, command: 'destroy' }))
    })
  })
})

describe('the configuration that a recovery plans from', () => {
  const main = (word) => `provider "lab" { token = "token-${word}" }
    ${thing('a')}
    module "job" {\n source = "./job"\n depends_on = [lab_thing.a]\n }
    output "word" { value = "${word}" }\n`
  const job = (word) =>
    `resource "terraform_data" "it" {\n provisioner "local-exec" { command = "echo ${word} > ran" }\n}\n`
  const filesFor = (word) => ({ 'main.tf': main(word), 'job/main.tf': job(word) })

  test('must be the reviewed one, in all but comments and layout', async () => {
    const stack = await createScriptedStack({
      script: { create: flakyOnce('a', 'b') },
      files: filesFor('reviewed'),
    })
    await stack.action(FILE)
    stack.write(filesFor('unreviewed'))

    const result = await stack.action(APPLY)

    expectFailed(result, 'stale-plan')
    expect(result.report.failures.at(-1).evidence.sort()).toEqual([
      'output "word" differs in value.',
      'provider "lab" differs in token.',
      'resource "terraform_data" "it" in module.job differs in provisioner.',
    ])
    expect(stack.calls()).toEqual(['create a'])
    expect(existsSync(join(stack.dir, 'ran'))).toBe(false)

    stack.write({ 'b.tf': thing('b') })
    await stack.action(FILE)
    stack.write({
      'b.tf': '# It has moved.',
      'c.tf': 'resource "lab_thing" "b" { name="b" }',
      'tf-recover-imports-1.tf': 'import {\n to = lab_thing.b\n id = "left by a killed run"\n}',
    })
    expectRecovered(await stack.action(APPLY))
  })

  test('must keep its variables, with no plan file too', async () => {
    const stack = await createScriptedStack({
      script: {
        create(...call) {
          stack.write({ 'terraform.tfvars': 'word = "later"' })
          flakyOnce('a')(...call)
        },
      },
      files: {
        ...filesFor('first'),
        'main.tf': `variable "word" { default = "first" }\n${main('${var.word}')}`,
      },
    })

    const result = await stack.action({ command: 'apply', 'recovery-timeout': '5s' })

    expectFailed(result, 'stale-plan')
    expect(result.report.stop.message).toContain('var.word differs')
    expect(stack.calls()).toEqual(['create a'])
  })
})

test('"destroy" takes a destroy plan of an empty state, but not a plan that only refreshes', async () => {
  const stack = dataStack()
  await stack.action({ ...FILE, 'plan-args': '-destroy' })
  expectClean(await stack.action({ ...FILE, command: 'destroy' }))
  await stack.apply()
  await stack.action({ ...FILE, 'plan-args': '-refresh-only' })

  const { report } = await stack.action({ ...FILE, command: 'destroy' })

  expect(report.stop.message).toContain('is not a destroy plan')
})

test("inputs that shape a plan may be the reviewed plan's own, and no others", async () => {
  const stack = dataStack()
  stack.write({ 'word.tf': 'variable "word" { default = "reviewed" }' })
  await stack.apply()
  const own = { targets: 'terraform_data.it', 'plan-args': '-replace=terraform_data.it' }
  await stack.action({ ...FILE, ...own })
  const messageFor = async (inputs) =>
    (await stack.action({ ...APPLY, ...inputs })).report.stop.message

  expect(await messageFor({ targets: 'a.b', 'plan-args': '-replace=c.d -refresh-only' })).toMatch(
    /the targets a.b, and the plan was made with terraform_data.it.* c.d.* -refresh-only/,
  )
  expect(await messageFor({ 'plan-args': '-destroy' })).toContain('is not a destroy plan')
  const result = await stack.action({ ...APPLY, ...own, vars: 'word=other' })
  expectClean(result)
  expect(result.report.notices).toEqual([
    {
      level: 'warning',
      text: expect.stringContaining('cannot change it: the value for var.word.'),
    },
  ])
})

test('outputs that are settled after a patch give no warning', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'shared', { data: { foreign: 'kept' } })
  const output = 'output "key" { value = kubernetes_config_map_v1.shared.data.key }'
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'shared') + output } })

  const result = await stack.action({ command: 'apply' })

  expect(result.outputs).toMatchObject({ outcome: 'recovered', outputs: '{"key":"declared"}' })
  expect(result.log).not.toContain('out of date')
})

test('a plan that is saved with an empty passphrase comes with a warning', async () => {
  const stack = dataStack('"value"')
  const warnings = async (inputs) => (await stack.action(inputs)).report.notices
  expect(await warnings({ ...FILE, 'plan-passphrase': '' })).toEqual([
    { level: 'warning', text: expect.stringContaining('is not encrypted') },
  ])
  expect(await warnings(SEALED)).toEqual([])
})
