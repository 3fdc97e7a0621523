// Terragrunt picks the units and the engine, and its configuration means what it means without us.
import fs from 'node:fs'
import { join } from 'node:path'
import { tools } from '../../lab/index.js'
import { expectClean } from '../support/results.js'
import { createUnits, data, GIVES_ID, MOCKS, needs, TAKES_ID } from '../support/terragrunt.js'
import { outcomesOf, rowOf, script } from '../support/terragrunt.js'

const EXCLUDED = 'exclude {\nif = true\nactions = ["all"]\n}'
const FAILS = data('it', script('echo the moon is full; exit 1'))
const ignoring = (pattern) =>
  `errors {\nignore "moon" {\nignorable_errors = ["${pattern}"]\nsignals = { seen = true }\n}\n}`
const RETRYING =
  'errors {\nretry "moon" {\nretryable_errors = [".*moon is full.*"]\nmax_attempts = 2\nsleep_interval_sec = 0\n}\n}'

/** A unit that has its module beside its configuration, and its state where the others have theirs. */
const unit = (name, main, more) => ({
  [`${name}/main.tf`]: main,
  [`${name}/terragrunt.hcl`]: `include "root" { path = find_in_parent_folders("root.hcl") }\n${more}`,
})
const extra = (command, body) =>
  `terraform {\nextra_arguments "more" {\ncommands = ["${command}"]\n${body}\n}\n}`

test.concurrent('each unit runs as under "run --all", and no other is evaluated', async () => {
  const stack = createUnits({
    commented: [data('it'), `/*\nterraform_binary = "${tools.tofu}"\n*/`],
    prod: [data('it'), 'locals { key = run_cmd("touch", "evaluated") }'],
    told: [TAKES_ID, 'inputs = { id = join(" ", get_terraform_cli_args()) }'],
  })
  stack.write({
    'terragrunt.hcl': EXCLUDED,
    ...unit('node', data('it'), extra('apply', 'env_vars = { NODE_OPTIONS = "--no-such-flag" }')),
  })
  stack.env.TG_DOWNLOAD_DIR = join(stack.workspace, 'downloads')

  const result = await stack.units('apply', { 'terragrunt-args': "--filter '!./prod'" })

  expectClean(result)
  expect(outcomesOf(result)).toEqual({
    ...{ '.': 'skipped', commented: 'clean', told: 'clean', node: 'clean' },
  })
  expect(rowOf(result, 'commented').engine.name).toBe('terraform')
  expect(stack.objectsOf('told')[0].input.value).not.toContain('recover')
  expect(fs.existsSync(join(stack.dir, 'prod/evaluated'))).toBe(false)
})

test.concurrent('a run that leaves every unit out says so', async () => {
  const stack = createUnits({ app: [data('it'), EXCLUDED] })

  const result = await stack.units('apply')

  expect([result.code, rowOf(result, 'app').isExcluded]).toEqual([0, true])
  expect(result.summary).toMatch(/^## .*nothing was applied/)
})

test.concurrent('an ignored error is green, and a retry is carried out', async () => {
  const stack = createUnits({ ignored: [FAILS, ignoring('.*moon is full.*')] })
  const once = join(stack.workspace, 'once')
  const flaky = script(`test -f ${once} || { touch ${once}; echo the moon is full; exit 1; }`)
  stack.define('retried', data('it', flaky), RETRYING)

  const result = await stack.units('apply')

  expect([result.code, outcomesOf(result)]).toEqual([
    0,
    { ignored: 'failed', retried: 'recovered' },
  ])
  expect(result.summary).toMatch(/^## ⚠️ .*1 unit failed/)
  expect(JSON.parse(fs.readFileSync(join(stack.dir, 'ignored/error-signals.json')))).toEqual({
    seen: true,
  })
})

test.concurrent('neither block gets past a refusal of ours', async () => {
  const stack = createUnits({})
  const grows = `${data('more', 'count = fileexists("failed") ? 1 : 0')}
    ${data('it', script('touch failed; echo the moon is full; exit 1'))}`
  stack.write({
    ...unit('grows', grows, RETRYING),
    ...unit(
      'state',
      data('it'),
      `${extra('apply', 'arguments = ["-state=x"]')}\n${ignoring('.*')}`,
    ),
  })

  const result = await stack.units('apply')

  expect([result.code, outcomesOf(result)]).toEqual([1, { grows: 'failed', state: 'failed' }])
  expect(rowOf(result, 'grows').stop.class).toBe('stale-plan')
  expect([stack.objectsOf('grows').length, stack.objectsOf('state')]).toEqual([1, []])
  expect(result.summary).toMatch(/^## .*failed/)
})

test.concurrent(
  'protect holds under an ignore block, and the units after it are skipped',
  async () => {
    const after = (name) => `dependencies { paths = ["../${name}"] }\n${ignoring('.*')}`
    const stack = createUnits({ db: [data('it')] })
    await stack.units('apply')
    stack.define('net', data('it'))
    stack.define('db', data('other'), after('net'))
    stack.define('app', data('it'), after('db'))
    const before = stack.objectsOf('db')

    const result = await stack.units('apply', { protect: 'db:terraform_data.it' })

    expect([result.code, result.report.stop.code]).toEqual([1, 'protected'])
    expect(outcomesOf(result)).toEqual({ net: 'clean', db: 'failed', app: 'skipped' })
    expect([stack.objectsOf('db'), stack.objectsOf('app')]).toEqual([before, []])
    expect(rowOf(result, 'app').blockedBy).toEqual(['db'])
    expect(result.report.notices).toMatchObject([{ text: expect.stringContaining(': net.') }])
  },
)

test.concurrent('what an auth command gives is hidden from the first hook on', async () => {
  const print = 'echo $AWS_SECRET_ACCESS_KEY $DB $AWS_REGION'
  const hook = `terraform {\nbefore_hook "it" {\ncommands = ["init"]\nexecute = ["sh", "-c", "${print}"]\n}\n}`
  const stack = createUnits({})
  const main = `variable "id" {}\n${data('it', `input = var.id\n${script(`${print}; exit 1`)}`)}`
  const output = {
    awsCredentials: { ACCESS_KEY_ID: 'id', SECRET_ACCESS_KEY: 'hush1x2y3z' },
    envs: { DB: 'hush4x5y6z', TF_VAR_id: 'hush7x8y9z', AWS_REGION: 'eu-north-1' },
  }
  stack.write({ ...unit('app', main, hook), '../auth.json': JSON.stringify(output) })

  const { log, summary, report } = await stack.units('apply', {
    'terragrunt-args': `--auth-provider-cmd 'cat ${stack.workspace}/auth.json'`,
  })

  expect(log).toContain('\n*** *** eu-north-1\n')
  expect(stack.objectsOf('app')).toMatchObject([{ input: { value: 'hush7x8y9z' } }])
  expect(JSON.stringify([log, summary, report])).not.toContain('hush')
})

test.concurrent("a panic's exit code is not taken for that of -detailed-exitcode", async () => {
  const stack = createUnits({ app: [data('it')] })
  const tool = join(stack.workspace, 'terragrunt')
  fs.writeFileSync(tool, '#!/bin/sh\necho "panic: nil map"\nexit 2', { mode: 0o700 })

  const { report } = await stack.units('plan', { tool, 'plan-file': 'plans' })

  expect(report.stop.code).toBe('terragrunt-failed')
  expect(fs.existsSync(join(stack.workspace, 'plans'))).toBe(false)
})

test.concurrent('a mock in terragrunt.autoinclude.hcl is flagged', async () => {
  const stack = createUnits({ net: [GIVES_ID], app: [TAKES_ID] })
  stack.write({ 'app/terragrunt.autoinclude.hcl': needs('net', MOCKS) })

  const result = await stack.units('plan', { 'terragrunt-args': '--experiment stack-dependencies' })

  expect([result.code, rowOf(result, 'app').mockedBy]).toEqual([0, ['net']])
})

test.concurrent('-detailed-exitcode in extra_arguments fails a plan that has changes', async () => {
  const stack = createUnits({})
  stack.write(unit('app', data('it'), extra('plan', 'arguments = ["-detailed-exitcode"]')))

  const { report } = await stack.units('plan')

  expect(report.stop.kind).toBe('changes')
})

test.concurrent("a script's saved plan is not applied with a mock in it", async () => {
  const stack = createUnits({ net: [GIVES_ID], app: [TAKES_ID, needs('net', MOCKS)] })
  const all = `terragrunt run --all --non-interactive --out-dir ${stack.workspace}/plans --`

  const result = await stack.action({ command: 'run', run: `${all} plan\n${all} apply` })

  expect([result.code, stack.objectsOf('net').length, stack.objectsOf('app')]).toEqual([1, 1, []])
})

test.concurrent("nor is a script's saved plan with a mock in a generated file", async () => {
  const generating = `dependency "up" {
      config_path = "../net"
      ${MOCKS}
    }
    generate "id" {
      path      = "id.tf"
      if_exists = "overwrite"
      contents  = "locals { id = \\"\${dependency.up.outputs.id}\\" }"
    }`
  const stack = createUnits({ net: [GIVES_ID], app: [data('it', 'input = local.id'), generating] })
  const all = `terragrunt run --all --non-interactive --out-dir ${stack.workspace}/plans --`
  const inputs = { command: 'run', run: `${all} plan\n${all} apply` }

  const mocked = await stack.action(inputs)
  expect([mocked.code, stack.objectsOf('net').length, stack.objectsOf('app')]).toEqual([1, 1, []])

  expect((await stack.action(inputs)).code).toBe(0)
  expect(stack.objectsOf('app')).toMatchObject([{ input: { value: 'one' } }])
})
