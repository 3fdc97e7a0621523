// The unit tests check our reading of these invocations against what they were made to mean. Here
// the real engines are checked against the same.
import fs from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { createStack, launch, tools } from '../lab/index.js'
import { invocations } from '../unit/terraform/cli/invocations.js'
import { expectClean, expectRecovered } from './support/results.js'
import { FLAKY_ONCE } from './support/suites.js'

const SEED = Number(process.env.PROPERTY_SEED ?? 1)
const RUNS = Number(process.env.PROPERTY_RUNS ?? 400) / 5

const NAMES = ['a', 'b', 'c']
const THREE = `variable "v" { default = "default" }
  ${NAMES.map((name) => `resource "terraform_data" "${name}" { input = var.v }`).join('\n')}`

function inputsIn(stack) {
  const { resources } = JSON.parse(fs.readFileSync(join(stack.dir, 'terraform.tfstate'), 'utf8'))
  return Object.fromEntries(
    resources.map((one) => [one.name, one.instances[0].attributes.input.value]),
  )
}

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

test('a reviewed plan brings the const variables that its modules need', async () => {
  const main =
    'variable "m" {\n type = string\n const = true\n}\nmodule "m" { source = "./${var.m}" }'
  const child = `resource "terraform_data" "a" {\n${FLAKY_ONCE}\n}`
  const stack = createStack({ provider: null, files: { 'main.tf': main, 'child/main.tf': child } })
  expectClean(await stack.action({ vars: 'm=child', 'plan-file': 'reviewed' }))
  fs.rmSync(join(stack.dir, '.terraform'), { recursive: true })
  const inputs = { command: 'apply', 'plan-file': 'reviewed', 'recovery-timeout': '2s' }
  expectRecovered(await stack.action(inputs))
})

describe('a variable file that can be read only once', () => {
  const files = {
    'main.tf': `variable "v" { default = "default" }
      variable "password" {
        default   = "unused"
        sensitive = true
      }
      resource "terraform_data" "a" {
        input = var.v
        ${FLAKY_ONCE}
      }`,
  }
  const PIPED = `<(echo 'v = "piped"')`

  test.each([
    `terraform apply -auto-approve -var-file=${PIPED}`,
    `echo 'v = "piped"' | terraform apply -auto-approve -var-file /dev/stdin`,
    `echo 'v = "piped"' > file; TF_CLI_ARGS=-var-file=/dev/fd/3 terraform apply -auto-approve 3< file`,
    `mkfifo p.json; echo '{"v": "piped"}' > p.json & terraform apply -auto-approve -var-file=p.json`,
  ])('reaches every plan of: %s', async (run) => {
    const stack = createStack({ provider: null, files })
    expectRecovered(await stack.action({ command: 'run', run, 'recovery-timeout': '2s' }), 1)
    expect(inputsIn(stack)).toEqual({ a: 'piped' })
  })

  test('reaches a call that is passed through', async () => {
    const stack = createStack({ provider: null, files })
    const run = `echo 'v = "piped"' > file; terraform plan -var-file=/dev/fd/3 3< file`
    expect((await stack.action({ command: 'run', run })).log).toContain('"piped"')
  })

  test('reaches every plan of the CLI', async () => {
    const stack = createStack({ provider: null, files })
    const args = ['apply', '--var-files', '/dev/stdin', '--recovery-timeout', '2s']
    const { code, log } = await stack.cli(args, { input: 'v = "piped"\n' })
    expect([code, inputsIn(stack)]).toEqual([0, { a: 'piped' }])
    expect(log).toContain('recovered from 1 failure')
  })
})
