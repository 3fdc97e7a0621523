// The unit tests check our reading of these invocations against what they were made to mean. Here
// the real engines are checked against the same.
import fs from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { createScriptedStack, createStack, launch, tools } from '../../lab/index.js'
import { invocations } from '../../unit/terraform/arguments/invocations.js'
import { expectClean, expectRecovered } from '../support/results.js'
import { refusedOnce, thing } from '../support/suites.js'
import { inputsIn } from '../support/terraform-data.js'

const SEED = Number(process.env.PROPERTY_SEED ?? 1)
const RUNS = Number(process.env.PROPERTY_RUNS ?? 400) / 5

const NAMES = ['a', 'b', 'c']
const THREE = `variable "v" { default = "default" }
  ${NAMES.map((name) => `resource "terraform_data" "${name}" { input = var.v }`).join('\n')}`

test.each(['terraform', 'tofu'])('%s reads each invocation as it was meant', async (engine) => {
  const stack = createStack({ provider: null, tool: tools[engine], files: { 'main.tf': THREE } })
  await stack.apply('-var=v=old')
  const state = fs.readFileSync(join(stack.dir, 'terraform.tfstate'))
  const sample = fc.sample(
    invocations.filter((one) => !one.isRedundant),
    { seed: SEED, numRuns: RUNS },
  )
  for (const { command, words, env, meaning } of sample) {
    stack.write({ 'terraform.tfstate': state })
    const options = { cwd: stack.dir, env: { ...stack.env, ...env } }
    const { code } = await launch(tools[engine], [command, '-auto-approve', ...words], options)

    const { mode, targets = [], value = 'default' } = meaning ?? {}
    const isPicked = (name) => targets.length === 0 || targets.includes(name)
    const inputs = NAMES.flatMap((name) => {
      if (mode === 'destroy' && isPicked(name)) return []
      return [[name, mode === 'normal' && isPicked(name) ? value : 'old']]
    })
    const call = { command, words, env }
    expect({ call, code, inputs: inputsIn(stack) }).toEqual({
      call,
      code: meaning ? 0 : 1,
      inputs: Object.fromEntries(inputs),
    })
  }
})

test.each([
  [{ TF_CLI_ARGS_plan: '-destroy' }, 'TF_CLI_ARGS_plan has -destroy'],
  [{ TF_CLI_ARGS: '-target="terraform_data.a' }, 'TF_CLI_ARGS cannot be read'],
])('%j is an error before anything runs', async (env, message) => {
  const stack = createStack({ provider: null, files: { 'main.tf': THREE } })
  const { code, report } = await stack.action({ command: 'apply' }, { env })
  expect([code, report.attempts, report.stop.kind]).toEqual([1, 0, 'bad-input'])
  expect(report.stop.message).toContain(message)
})

test('-out in TF_CLI_ARGS_plan saves the plan of a plan, and of nothing else', async () => {
  const stack = createStack({ provider: null, files: { 'main.tf': THREE } })
  const env = { TF_CLI_ARGS_plan: '-out=saved -var v=planned' }
  expectClean(await stack.action({ command: 'plan' }, { env }))
  expect((await stack.terraform('show', 'saved')).stdout).toContain('"planned"')
  fs.rmSync(join(stack.dir, 'saved'))
  expectClean(await stack.action({ command: 'apply' }, { env }))
  expect([inputsIn(stack).a, stack.leftovers()]).toEqual(['planned', []])
})

test('takes TF_CLI_ARGS as plan arguments, so a -replace in them happens once', async () => {
  const main = `variable "value" {}
    resource "terraform_data" "it" {
      input = var.value
      provisioner "local-exec" { command = "echo ran >> runs" }
    }`
  const script = { create: refusedOnce('a') }
  const stack = await createScriptedStack({ script, files: { 'main.tf': main } })
  await stack.apply('-var=value=a b')
  stack.write({ 'flaky.tf': thing('a') })
  const env = { TF_CLI_ARGS: "-var 'value=a b'", TF_CLI_ARGS_plan: '-replace=terraform_data.it' }

  expectRecovered(await stack.action({ command: 'apply', 'recovery-timeout': '2s' }, { env }))

  expect(fs.readFileSync(join(stack.dir, 'runs'), 'utf8')).toBe('ran\nran\n')
})
