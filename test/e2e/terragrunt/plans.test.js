import fs from 'node:fs'
import { join } from 'node:path'
import { tools } from '../../lab/index.js'
import { expectClean, expectGreen } from '../support/results.js'
import { expectSample } from '../support/samples.js'
import { createUnits, data, GIVES_ID, MOCKS, needs, TAKES_ID } from '../support/terragrunt.js'
import { outcomesOf, rowOf, script } from '../support/terragrunt.js'

const FILE = { 'plan-file': 'plans', 'plan-passphrase': 'correct horse' }
const failureOf = ({ report }) => report.failures.map(({ stack, rule }) => [stack, rule])

test.concurrent.each(['terraform', 'tofu'])(
  'a plan that rests on mocks is flagged and never applied, and the next one is (%s)',
  async (engine) => {
    const stack = createUnits(
      {
        net: [GIVES_ID],
        app: [TAKES_ID, needs('net', MOCKS)],
        // It has mocks, and reads none.
        after: [data('it'), `dependency "up" {\nconfig_path = "../net"\n${MOCKS}\n}`],
      },
      { tool: tools[engine] },
    )

    const planned = await stack.units('plan', { ...FILE, 'fail-on-changes': true })
    expect(planned.report.stop.kind).toBe('changes')
    expect(planned.outputs['plan-file']).toBe(join(stack.workspace, 'plans'))
    expect([rowOf(planned, 'app').mockedBy, rowOf(planned, 'after').mockedBy]).toEqual([
      ['net'],
      [],
    ])
    expect(planned.summary).toContain('mock outputs of net')
    expect(fs.readFileSync(planned.outputs['plan-file'], 'latin1')).not.toContain('tfplan')

    stack.clearCaches()
    const first = await stack.units('apply', FILE)
    expect(first.outputs['failure-class']).toBe('stale-plan')
    expect(outcomesOf(first)).toEqual({ net: 'clean', after: 'clean', app: 'failed' })
    expect([failureOf(first), stack.objectsOf('app')]).toEqual([[['app', 'mock-outputs']], []])
    if (engine === 'terraform') expectSample('docs/terragrunt.md', first, 3)

    expectClean(await stack.units('plan', FILE))
    expectClean(await stack.units('apply', FILE))
    expect(stack.objectsOf('app')).toMatchObject([{ input: { value: 'one' } }])
  },
)

test.concurrent(
  'a mock that is merged into real outputs is flagged too, and outdated inputs are not applied',
  async () => {
    const merging =
      'mock_outputs = { id = "mock", zone = "mock" }\nmock_outputs_merge_strategy_with_state = "shallow"'
    const stack = createUnits({ net: [GIVES_ID], app: [TAKES_ID, needs('net', merging)] })
    expectClean(await stack.units('apply'))
    stack.define('net', `${GIVES_ID.replace('one', 'two')}\noutput "zone" { value = "a" }`)
    stack.define('zoned', TAKES_ID, needs('net', merging).replace('outputs.id', 'outputs.zone'))

    stack.define('skipping', TAKES_ID, needs('net', `${MOCKS}\nskip_outputs = true`))
    const generated =
      'path = "id.tf"\nif_exists = "overwrite"\ncontents = "# ${dependency.up.outputs.id}"'
    stack.define('generating', data('it'), `${needs('net')}\ngenerate "id" {\n${generated}\n}`)

    const planned = await stack.units('plan', FILE)
    expect([rowOf(planned, 'app'), rowOf(planned, 'zoned')]).toMatchObject([
      { mockedBy: [], awaits: ['net'] },
      { mockedBy: ['net'] },
    ])

    const applied = await stack.units('apply', FILE)
    expect(failureOf(applied).sort()).toEqual([
      ['app', 'outdated-inputs'],
      ['generating', 'outdated-inputs'],
      ['skipping', 'mock-outputs'],
      ['zoned', 'mock-outputs'],
    ])
    expect([applied.code, stack.objectsOf('zoned')]).toEqual([1, []])
  },
)

test.concurrent(
  'a failed apply of the plans is stale on a re-run, and can be resumed',
  async () => {
    const stack = createUnits({ done: [data('it')] })
    const ready = join(stack.workspace, 'ready')
    stack.define(
      'half',
      data('a') + data('b', `depends_on = [terraform_data.a]\n${script(`test -f ${ready}`)}`),
    )
    await stack.units('plan', FILE)
    stack.define('newer', data('it'))
    const resume = { ...FILE, 'stale-plan': 'resume' }

    expect(outcomesOf(await stack.units('apply', resume))).toEqual({
      done: 'clean',
      half: 'failed',
    })
    const [before] = stack.objectsOf('done')
    fs.writeFileSync(ready, '')

    const stale = await stack.units('apply', FILE)
    expect(stale.outputs['failure-class']).toBe('stale-plan')
    expect(stale.summary).not.toContain(stack.tmp)

    expectGreen(await stack.units('apply', resume))
    expect([
      stack.objectsOf('done'),
      stack.objectsOf('half').length,
      stack.objectsOf('newer'),
    ]).toEqual([[before], 2, []])
  },
)

test.concurrent('a destroy plan is applied against the order of dependencies', async () => {
  const note = (name) =>
    `provisioner "local-exec" {\nwhen = destroy\ncommand = "echo ${name} >> $HOME/order"\n}`
  const stack = createUnits({
    net: [`${data('it', note('net'))}output "id" { value = 1 }`],
    app: [`variable "id" {}\n${data('it', note('app'))}`, needs('net')],
  })
  await stack.units('apply')
  await stack.units('plan', { ...FILE, 'plan-args': '-destroy' })

  expectClean(await stack.units('apply', FILE))

  expect(fs.readFileSync(join(stack.env.HOME, 'order'), 'utf8')).toBe('app\nnet\n')
})

test.concurrent(
  'a file that is not for this run, or a unit that is gone, is never green',
  async () => {
    const stack = createUnits({ a: [data('it')], b: [data('it')] })
    const clear = { 'plan-file': 'plans' }
    await stack.units('plan', clear)
    const file = join(stack.workspace, 'plans')
    fs.writeFileSync(`${file}-cut`, fs.readFileSync(file).subarray(0, 600))
    const messageOf = async (running) => (await running).report.stop.message

    expect(await messageOf(stack.units('destroy', clear))).toContain('not a destroy plan')
    expect(await messageOf(stack.units('apply', { 'plan-file': 'plans-cut' }))).toContain(
      'is damaged',
    )
    expect(
      await messageOf(stack.units('apply', { ...clear, 'working-directory': 'live/a' })),
    ).toContain('was planned in live')
    expect(
      await messageOf(
        stack.action({ command: 'apply', ...clear, 'working-directory': 'modules/a' }),
      ),
    ).toContain('was made with "tool: terragrunt"')
    fs.rmSync(join(stack.dir, 'b'), { recursive: true })
    expect((await stack.units('apply', clear)).report.stop).toMatchObject({
      code: 'units-not-run',
      message: expect.stringContaining('plan: b.'),
    })
  },
)

test.concurrent('a dependency in a file that the unit reads is checked too', async () => {
  const stack = createUnits({ net: [GIVES_ID] })
  await stack.units('apply')
  const merging =
    'mock_outputs = { zone = "mock" }\nmock_outputs_merge_strategy_with_state = "shallow"'
  stack.write({
    'shared.hcl': `dependency "up" {\nconfig_path = "${stack.dir}/net"\n${merging}\n}`,
  })
  const reading = 'locals { shared = read_terragrunt_config("../shared.hcl") }'
  for (const key of ['id', 'zone']) {
    stack.define(
      key,
      TAKES_ID,
      `${reading}\ninputs = { id = local.shared.dependency.up.outputs.${key} }`,
    )
  }

  stack.define('net', GIVES_ID.replace('one', 'two'))
  stack.define('app', TAKES_ID, needs('net'))

  const planned = await stack.units('plan', FILE)

  expect(['id', 'zone'].map((unit) => rowOf(planned, unit).mockedBy)).toEqual([[], ['net']])
  expect(failureOf(await stack.units('apply', FILE)).sort()).toEqual([
    ['app', 'outdated-inputs'],
    ['id', 'outdated-inputs'],
    ['zone', 'mock-outputs'],
  ])
})

test.concurrent(
  'a generated file of any kind is an input, and skipped units count in the totals',
  async () => {
    const gives = (id) => `output "id" { value = "${id}" }`
    const generated = `
    dependency "up" { config_path = "../net" }
    generate "values" {
      path      = "values.yaml"
      if_exists = "overwrite"
      contents  = yamlencode({ id = dependency.up.outputs.id })
    }`
    const stack = createUnits({
      net: [gives('one')],
      app: [data('it', 'input = file("values.yaml")'), generated],
      other: [data('it'), 'dependency "up" { config_path = "../net" }'],
    })
    await stack.units('apply')
    stack.define('net', gives('two'))
    stack.define('last', data('it'), 'dependencies { paths = ["../app"] }')
    stack.write({ 'other/notes.txt': 'one' })
    await stack.units('plan', FILE)
    stack.write({ 'other/notes.txt': 'two' })

    const result = await stack.units('apply', FILE)

    expect(failureOf(result)).toEqual([['app', 'outdated-inputs']])
    expect([outcomesOf(result).last, result.outputs['to-add']]).toEqual(['skipped', '1'])
  },
)

test.concurrent("a revert of a unit's inputs is not undone by resuming its plan", async () => {
  const main = 'variable "v" { default = "old" }\nresource "terraform_data" "it" { input = var.v }'
  const stack = createUnits({ app: [main] })
  await stack.units('apply')
  stack.define('app', main, 'inputs = { v = "new" }')
  const resume = { ...FILE, 'stale-plan': 'resume' }
  await stack.units('plan', FILE)
  expectClean(await stack.units('apply', resume))
  stack.define('app', main)
  await stack.units('apply')

  const result = await stack.units('apply', resume)

  expect(result.outputs['failure-class']).toBe('stale-plan')
  expect(stack.objectsOf('app')).toMatchObject([{ input: { value: 'old' } }])
})

test.concurrent('plan-json keeps no older plan of a unit that has not planned', async () => {
  const stack = createUnits({ net: ['resource {'], app: [TAKES_ID, needs('net')] })
  const older = ['net', 'app'].map((unit) => join(stack.workspace, 'json', unit, 'tfplan.json'))
  stack.write(Object.fromEntries(older.map((file) => [file, '{}'])))

  expect((await stack.units('plan', { 'plan-json': 'json' })).code).toBe(1)

  expect(older.filter((file) => fs.existsSync(file))).toEqual([])
})

test.concurrent(
  'protect stops a destroy before the units that depend on the listed one go',
  async () => {
    const stack = createUnits({ net: [GIVES_ID], app: [TAKES_ID, needs('net')] })
    await stack.units('apply')
    const [protect, file] = [{ protect: 'net:terraform_data.it' }, { 'plan-file': 'destroy.plan' }]
    await stack.units('plan', { 'plan-args': '-destroy', ...file })

    const [blind, reviewed] = [
      await stack.units('destroy', protect),
      await stack.units('destroy', { ...protect, ...file }),
    ]

    expect(blind.report.stop.kind).toBe('bad-input')
    expect(reviewed.report.stop.code).toBe('protected')
    expect(['net', 'app'].map((unit) => stack.objectsOf(unit).length)).toEqual([1, 1])
  },
)
