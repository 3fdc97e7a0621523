// A plan's diff is rendered by the plan itself, and a reviewed plan carries it.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync, zipSync } from 'fflate'
import { createScriptedStack, createStack, tools } from '../../lab/index.js'
import { countingTool } from '../cloud/counting.js'
import { everythingFrom } from '../support/leaks.js'
import { expectClean, expectFailed } from '../support/results.js'
import { APPLY, FILE } from '../support/reviewed-plan.js'
import { resource } from '../support/terraform-data.js'

const RESUME = { ...APPLY, 'stale-plan': 'resume' }

/** `run` gives the action's result, with the `names` of the engine's commands. */
function countedStack(engine, main) {
  const { tool, counted } = countingTool(tools[engine])
  const stack = createStack({ tool, provider: null, files: { 'main.tf': main } })
  async function run(inputs) {
    const result = await counted(() => stack.action(inputs))
    return { ...result, names: result.commands.map((line) => line.split(' ')[0]) }
  }
  return { stack, run }
}

test.each(['terraform', 'terraform15', 'tofu'])(
  'neither a plan nor its reviewed apply starts a show, and both say what it would (%s)',
  async (engine) => {
    const before = ['updated', 'replaced', 'gone', 'old'].map((name) => resource(name))
    const { stack, run } = countedStack(engine, before.join(''))
    await stack.apply()
    const forged = String.raw`"╷\nWarning: x\nPlan: 9 to add, 0 to change, 0 to destroy.\na.b: Reading..."`
    const after = [
      'variable "given" {}\nvariable "left" { default = 1 }\n',
      resource('updated', `input = ${forged}`),
      resource('replaced', 'triggers_replace = [var.given, var.left]'),
      resource('new') + resource('made', 'count = 2'),
      'moved {\n from = terraform_data.old\n to = terraform_data.new\n}\n',
      'output "given" { value = var.given }',
    ]
    stack.write({ 'main.tf': after.join('') })

    const planned = await run({ ...FILE, vars: 'given=a' })
    const shown = await stack.terraform('show', '-no-color', `../${FILE['plan-file']}`)
    const applied = await run(RESUME)

    expect(planned.names).toEqual(['version', 'init', 'plan'])
    expect(planned.log).toMatch(/^terraform_data\.gone: Refreshing state/m)
    expectClean(applied)
    expect(applied.names).toEqual(['version', 'init', 'apply'])
    for (const { report } of [planned, applied]) {
      expect(report.plan).toMatchObject({ diff: shown.stdout.trim(), hasChanges: true })
      expect(report.plan.changes).toMatchObject([
        { address: 'terraform_data.gone', action: 'delete' },
        { address: 'terraform_data.made[0]', action: 'create' },
        { address: 'terraform_data.made[1]', action: 'create' },
        { address: 'terraform_data.new', action: 'move' },
        { address: 'terraform_data.replaced', action: 'replace' },
        { address: 'terraform_data.updated', action: 'update' },
      ])
    }
  },
)

test.each(['terraform', 'terraform15'])(
  'a reviewed apply hides the secrets that its diff does not mark (%s)',
  async (engine) => {
    const unchanged = 'resource "lab_thing" "db" {\n name = "db"\n secret = "Zq1-password"\n}\n'
    const stack = await createScriptedStack({
      tool: tools[engine],
      files: { 'main.tf': unchanged },
    })
    await stack.apply()
    const more = [
      'variable "given" {}\nprovider "lab" { token = var.given }\n',
      resource('it', 'provisioner "local-exec" { command = "echo Zq1-password ${var.given}" }'),
    ]
    stack.write({ 'main.tf': unchanged + more.join('') })
    await stack.action({ ...FILE, vars: 'given=Zq2-token-0' })

    const applied = await stack.action(APPLY)

    expectClean(applied)
    expect(applied.log).toContain('(local-exec): *** ***')
    expect(everythingFrom(applied)).not.toContain('Zq')
  },
)

test('a plan that has not refreshed an old state hides the secrets that it does not mark', async () => {
  const unchanged = 'resource "lab_thing" "db" {\n name = "db"\n secret = "Zq1-password"\n}\n'
  const stack = await createScriptedStack({ files: { 'main.tf': unchanged } })
  await stack.apply()
  const file = join(stack.dir, 'terraform.tfstate')
  const state = JSON.parse(readFileSync(file))
  state.resources[0].instances[0].sensitive_attributes = []
  stack.write({ 'main.tf': unchanged + resource('it', 'input = "Zq1-password"') })
  const planWith = (flag) => () => stack.action({ ...FILE, 'plan-args': flag })
  const plainly = () => stack.terraform('plan', '-refresh=false', `-out=../${FILE['plan-file']}`)

  for (const plan of [planWith('-refresh=false'), planWith('-target=terraform_data.it'), plainly]) {
    writeFileSync(file, JSON.stringify(state))
    const planned = await plan()
    const applied = await stack.action(APPLY)

    expectClean(applied)
    expect(applied.report.plan.diff).toContain('***')
    expect(everythingFrom(applied)).not.toContain('Zq')
    if (plan !== plainly) expect(everythingFrom(planned)).not.toContain('Zq')
  }
})

test("a plan that carries another plan's diff is shown as it is", async () => {
  const { stack, run } = countedStack('terraform', resource('it', 'input = "harmless"'))
  const file = join(stack.workspace, FILE['plan-file'])
  await run(FILE)
  const { 'tf-recover-diff.json': diff } = unzipSync(readFileSync(file))
  stack.write({ 'main.tf': resource('it', 'input = "harmful"') })
  await run(FILE)
  writeFileSync(file, zipSync({ ...unzipSync(readFileSync(file)), 'tf-recover-diff.json': diff }))

  const { log, names } = await run(APPLY)

  expect(names).toContain('show')
  expect(log).toContain('harmful')
  expect(log).not.toContain('harmless')
})

test('a plan that fails is made once, and a secret that its error wraps is hidden', async () => {
  const main = `variable "word" { sensitive = true }
    output "it" {
      value = 1
      precondition {
        condition     = length(nonsensitive(var.word)) == 0
        error_message = "${'long '.repeat(13)}\${nonsensitive(var.word)} is wrong"
      }
    }`
  const { stack, run } = countedStack('terraform', main)
  stack.write({ 'a.auto.tfvars': 'word = "Zq1  Zq2   Zq3  Zq4 [red] Zq5\\nZq6"' })

  const result = await run({ command: 'plan' })

  expectFailed(result, 'permanent')
  expect(result.plans).toHaveLength(1)
  expect(result.report.failures).toMatchObject([
    { message: expect.stringContaining('long *** is wrong'), location: { line: 5 } },
  ])
  expect(everythingFrom(result)).not.toContain('Zq')
})

test.each([
  ['terraform15', ['version', 'plan', 'show', 'validate']],
  ['tofu', ['version', 'plan', 'show']],
])('a plan reports each of the warnings that %s would fold into one', async (engine, expected) => {
  const quoted = (name) => resource(name, 'lifecycle { ignore_changes = ["input"] }')
  const { stack, run } = countedStack(engine, quoted('a') + quoted('b') + quoted('c'))
  await stack.terraform('init')

  const { report, names } = await run({ command: 'plan', init: false })

  expect(names.toSorted()).toEqual(expected.toSorted())
  expect(report.warnings).toMatchObject([{ count: 3, detail: expect.stringMatching(/warning\.$/) }])
})
