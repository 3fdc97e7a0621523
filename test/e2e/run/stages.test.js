import fs from 'node:fs'
import { join } from 'node:path'
import { definitionOf } from '../../lab/client.js'
import { cluster, createStack, tools, unique } from '../../lab/index.js'
import { helmFiles } from '../support/helm.js'
import { expectClean, expectFailed, expectGreen, expectRecovered } from '../support/results.js'
import { expectStoppedBy, failureOf } from '../support/results.js'
import { FLAKY_ONCE } from '../support/suites.js'

const STAGED = { command: 'apply', 'max-stages': 3, 'recovery-timeout': '10s' }
const ENGINES = [
  ['Terraform', tools.terraform],
  ['OpenTofu', tools.tofu],
]

const data = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`
const keyedBy = (name, source) => data(name, `for_each = toset([${source}])`)
const SEED = data('seed')
const EACH = keyedBy('each', 'terraform_data.seed.id')
const plain = (files, tool) => createStack({ provider: null, tool, files })
const blocksOf = async (stack) =>
  (await stack.state()).map((one) => one.replace(/\[".*?"\]/g, '')).sort()

test.concurrent.each(ENGINES)(
  'unknown instances in nested modules take three stages (%s)',
  async (_, tool) => {
    const stack = plain(
      {
        'main.tf': `${SEED}
        module "outer" {
          source = "./outer"
          key    = terraform_data.seed.id
        }
        output "last" { value = length(module.outer.ids) }`,
        'outer/main.tf': `variable "key" {}
        ${keyedBy('each', 'var.key')}
        module "inner" {
          source   = "./inner"
          for_each = toset(values(terraform_data.each)[*].id)
        }
        output "ids" { value = keys(module.inner) }`,
        'outer/inner/main.tf': data('leaf') + 'output "id" { value = terraform_data.leaf.id }',
      },
      tool,
    )

    const refused = await stack.action({ command: 'apply' })
    expectFailed(refused, 'permanent')
    expect([refused.summary, await stack.state()]).toEqual([
      expect.stringContaining('max-stages'),
      [],
    ])

    const result = await stack.action(STAGED)

    expectClean(result)
    expect(result.outputs).toMatchObject({ attempts: '1', outputs: '{"last":1}' })
    expect(result.report.plan.toAdd).toBe(3)
    expect(
      result.report.stages.map(({ deferred }) => deferred.map(({ address }) => address)),
    ).toEqual([
      ['module.outer.terraform_data.each', 'module.outer.module.inner.terraform_data.leaf'],
      ['module.outer.module.inner'],
      [],
    ])
    expect(result.log).not.toContain('Error:')
    expect(await stack.plan()).toEqual({})
  },
)

function kindOf() {
  const kind = unique('Staged').replace('-', '')
  const described = {
    kind,
    group: 'lab.example.com',
    plural: `${kind.toLowerCase()}s`,
    scope: 'Cluster',
  }
  const definition = definitionOf(described, { size: { type: 'integer' } })
  const object = (name = kind) => ({
    apiVersion: 'lab.example.com/v1',
    kind: name,
    metadata: { name: 'it' },
  })
  return { definition, object, path: `/apis/lab.example.com/v1/${described.plural}/it` }
}

const manifest = (name, body, more = '') =>
  `resource "kubernetes_manifest" "${name}" {\n manifest = ${JSON.stringify(body)}\n ${more}\n}\n`

test.concurrent('a CRD is applied before its resource, though one block has both', async () => {
  const { definition, object, path } = kindOf()
  const both = (resource) => `resource "kubernetes_manifest" "all" {
    for_each = { a = ${JSON.stringify(JSON.stringify(definition))}, b = ${JSON.stringify(JSON.stringify(resource))} }
    manifest = jsondecode(each.value)
  }`
  const stack = createStack({ files: { 'main.tf': both(object('Misspelt')) } })

  const refused = await stack.action(STAGED)
  expectStoppedBy(refused, 'stage-is-no-cure')
  expect(await stack.state()).toEqual([])

  stack.write({ 'main.tf': both(object()) })
  expectGreen(await stack.action(STAGED))
  expect([Boolean(await cluster.get(path)), await stack.plan()]).toEqual([true, {}])
})

test.concurrent('so is a chart that has the CRD', async () => {
  const { definition, object, path } = kindOf()
  const files = helmFiles(await cluster.namespace(), {
    templates: [JSON.stringify(definition)],
    timeout: 30,
  })
  const { 'versions.tf': versions, ...rest } = files
  const stack = createStack({
    files: {
      ...rest,
      'helm.tf': versions.slice(versions.indexOf('provider "helm"')),
      'object.tf': manifest('it', object(), 'depends_on = [helm_release.app]'),
    },
  })

  expectGreen(await stack.action(STAGED))

  expect(await cluster.get(path)).toBeDefined()
})

test.concurrent.each(ENGINES)(
  'a manifest waits for the cluster that configures its provider (%s)',
  async (_, tool) => {
    const metadata = { name: 'it', namespace: await cluster.namespace() }
    const main = `${data('cluster', `input = "${cluster.host}"`)}
    provider "kubernetes" {
      host                   = terraform_data.cluster.output
      token                  = "${cluster.token}"
      cluster_ca_certificate = ${JSON.stringify(cluster.ca)}
    }
    ${manifest('it', { apiVersion: 'v1', kind: 'ConfigMap', metadata })}`
    const stack = createStack({ connection: false, tool, files: { 'main.tf': main } })

    const result = await stack.action(STAGED)

    expectClean(result)
    expect(result.report.stages[0].deferred).toEqual([
      {
        address: 'kubernetes_manifest.it',
        reason: expect.stringContaining('terraform_data.cluster'),
      },
    ])
    expect(await stack.plan()).toEqual({})
  },
)

test.concurrent.each(ENGINES)(
  'a plan shows the first stage, and its apply does the rest (%s)',
  async (_, tool) => {
    const after = data('after', 'input = [terraform_data.each, var.given]')
    const stack = plain({ 'main.tf': `variable "given" {}\n${SEED}${EACH}${after}` }, tool)
    const reviewed = { ...STAGED, 'plan-file': 'tfplan', 'plan-passphrase': 'correct horse' }

    const plan = await stack.action({ ...reviewed, command: 'plan', vars: 'given=x' })
    expectClean(plan)
    expect(plan.summary).toMatch(
      /first stage: 1 to add[^]*Deferred[^]*terraform_data\.each[^]*terraform_data\.after/,
    )
    expect(await stack.state()).toEqual([])

    const alone = await stack.action({ ...reviewed, 'max-stages': 1 })
    expect([alone.report.stop.message, await stack.state()]).toEqual([
      expect.stringContaining('"max-stages"'),
      [],
    ])

    expectClean(await stack.action(reviewed))
    expect(await stack.plan('-var=given=x')).toEqual({})
    const again = await stack.action({ ...reviewed, 'stale-plan': 'resume' })
    expectGreen(again)
    expect(again.report.plan.changes.every(({ earlier }) => earlier)).toBe(true)

    await stack.terraform('state', 'rm', 'terraform_data.each')
    const removed = await stack.action({ ...reviewed, 'stale-plan': 'resume' })
    expectFailed(removed, 'stale-plan')
    expect(removed.summary).toContain('may have removed it')
    expect(await stack.state()).toEqual(['terraform_data.after', 'terraform_data.seed'])
  },
)

test.concurrent.each([
  ['destroys', {}, keyedBy('each', '"old"'), EACH, 'stage-destroys', 'would destroy it'],
  [
    'updates after a review',
    { 'plan-file': 'tfplan' },
    data('after'),
    EACH + data('after', 'input = keys(terraform_data.each)'),
    'stage-not-reviewed',
    'would update it',
  ],
])('a later stage never %s', async (_, inputs, before, now, code, fact) => {
  const stack = plain({ 'main.tf': before })
  await stack.apply()
  const old = await stack.state()
  stack.write({ 'main.tf': SEED + now })
  if (inputs['plan-file']) await stack.action({ ...STAGED, ...inputs, command: 'plan' })

  const result = await stack.action({ ...STAGED, ...inputs })

  expectFailed(result, 'stale-plan')
  expectStoppedBy(result, code)
  expect(result.report.failures[0].evidence.join()).toContain(fact)
  expect((await stack.state()).sort()).toEqual([...old, 'terraform_data.seed'].sort())
  expect(result.report.stages.map(({ done }) => done)).toEqual([true, false])
})

test.concurrent.each([
  ['another error stands beside it', SEED + EACH + data('bad', 'input = file("missing")'), 3],
  ['no apply would make its keys known', SEED + keyedBy('each', 'uuid()'), 3],
])('nothing is applied if %s', async (_, main, stages) => {
  const stack = plain({ 'main.tf': main })

  expectFailed(await stack.action({ ...STAGED, 'max-stages': stages }), 'permanent')

  expect(await stack.state()).toEqual([])
})

test.concurrent('a stack that needs more stages than are allowed fails', async () => {
  const stack = plain({
    'main.tf': SEED + EACH + keyedBy('third', 'values(terraform_data.each)[0].id'),
  })

  const result = await stack.action({ ...STAGED, 'max-stages': 2 })

  expectFailed(result, 'permanent')
  expectStoppedBy(result, 'out-of-stages', '2 stages')
})

test.concurrent('each stage is recovered, and no finished work is repeated', async () => {
  const always = data(
    'always',
    'triggers_replace = timestamp()\nprovisioner "local-exec" { command = "echo ran >> log" }',
  )
  const stack = plain({
    'main.tf':
      data('seed', FLAKY_ONCE) +
      EACH +
      always +
      'output "n" { value = length(terraform_data.each) }',
  })

  const result = await stack.action({ ...STAGED, 'max-attempts': 2 })

  expectRecovered(result)
  expect(failureOf(result, 'terraform_data.seed').status).toBe('recovered')
  expect([result.outputs.outputs, result.report.plan.toAdd]).toEqual(['{"n":1}', 3])
  expect(fs.readFileSync(join(stack.dir, 'log'), 'utf8')).toBe('ran\n')
})

test.concurrent("a suite's apply is staged too", async () => {
  const stack = plain({ 'main.tf': SEED + EACH })
  const run = 'terraform init && terraform apply -auto-approve'

  const result = await stack.action({ ...STAGED, command: 'run', run })

  expectGreen(result)
  expect(result.log).toContain('Apply complete! Resources: 2 added')
  expect(await blocksOf(stack)).toEqual(['terraform_data.each', 'terraform_data.seed'])
})

const versioned = (version) => data('version', `input = ${version}`)
const rebuilt = (version) => data('base', `triggers_replace = ${version}`)
const AFTER_EACH = 'depends_on = [terraform_data.each]'
const TRIGGERED = 'lifecycle { replace_triggered_by = [terraform_data.version] }'
const USES_BASE = 'input = terraform_data.base.id'

test.concurrent.each(
  [
    [
      'miss its replace_triggered_by',
      versioned(1) + data('user', TRIGGERED),
      versioned(2) + data('user', `${AFTER_EACH}\n${TRIGGERED}`),
      'would miss the replacement',
    ],
    [
      'lose an object that it uses',
      rebuilt(1) + data('user', USES_BASE),
      rebuilt(2) + data('user', `${AFTER_EACH}\n${USES_BASE}`),
      'would destroy terraform_data.base while terraform_data.user',
    ],
    [
      'be asked to be replaced',
      data('user'),
      data('user', AFTER_EACH),
      'it is deferred to a later stage',
      { replace: 'terraform_data.user' },
    ],
  ].map(([name, before, now, why, inputs = {}]) => [name, before, now, why, inputs]),
)('nothing is applied if a deferred resource would %s', async (_, before, now, why, inputs) => {
  const stack = plain({ 'main.tf': before })
  await stack.apply()
  const state = fs.readFileSync(join(stack.dir, 'terraform.tfstate'), 'utf8')
  stack.write({ 'main.tf': SEED + EACH + now })

  const result = await stack.action({ ...STAGED, ...inputs })

  // A replacement that cannot be made is a bad input, which has no code.
  if (inputs.replace)
    expect(result.report.stop).toMatchObject({
      kind: 'bad-input',
      message: expect.stringContaining(why),
    })
  else expectStoppedBy(result, 'stage-does-harm', why)
  expect(fs.readFileSync(join(stack.dir, 'terraform.tfstate'), 'utf8')).toBe(state)
})

test.concurrent('a later stage may rest on a resource that every plan updates', async () => {
  const stack = plain({ 'main.tf': data('seed', 'input = timestamp()') + EACH })

  expectClean(await stack.action(STAGED))

  expect(await blocksOf(stack)).toEqual(['terraform_data.each', 'terraform_data.seed'])
})
