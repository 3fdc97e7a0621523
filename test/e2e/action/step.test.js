import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'yaml'
import { createStack, ROOT, until } from '../../lab/index.js'

const declared = parse(fs.readFileSync(join(ROOT, 'action.yml'), 'utf8'))

/** A stack whose one resource runs `script` when it is created. */
const stackRunning = (script) =>
  createStack({
    provider: null,
    files: {
      'script.sh': script,
      'main.tf': `resource "terraform_data" "a" {
        provisioner "local-exec" { command = "sh script.sh" }
      }
      output "name" { value = "a" }`,
    },
  })

test('a clean apply sets every output, and writes its files even with summary: never', async () => {
  const stack = stackRunning('true')
  const { code, outputs, summary, annotations, commands } = await stack.action({
    command: 'apply',
    summary: 'never',
  })
  expect(code).toBe(0)
  expect(Object.keys(outputs)).toEqual(Object.keys(declared.outputs))
  expect(outputs).toMatchObject({
    outcome: 'clean',
    attempts: '1',
    'failure-class': '',
    changes: 'true',
    'to-add': '1',
    recoveries: '[]',
    outputs: '{"name":"a"}',
  })
  expect({ summary, annotations }).toEqual({ summary: '', annotations: [] })
  expect(dirname(outputs['report-file'])).toBe(stack.tmp)
  expect(fs.readFileSync(outputs['summary-file'], 'utf8')).toContain('Apply complete')
  expect(commands.map(({ name }) => `${name} `).join('')).toMatch(/^(group endgroup )+$/)
})

test('bad inputs give outputs, a summary and one annotation, and run nothing', async () => {
  const stack = stackRunning('true')
  const result = await stack.action({ command: 'aply', timeout: 'soon\n::warning::x' })
  expect(result).toMatchObject({ code: 1, stderr: '', outputs: { outcome: 'failed' } })
  expect(result.annotations).toMatchObject([
    { level: 'error', message: expect.stringMatching(/"command".*plan, apply.*"timeout"/s) },
  ])
  expect(result.summary).toContain('Bad value for "command"')
  expect(result.report.stop.kind).toBe('bad-input')
  expect(fs.existsSync(join(stack.dir, 'terraform.tfstate'))).toBe(false)
})

test('Terraform sees neither the token nor the passphrase, and the passphrase is masked', async () => {
  const stack = stackRunning('env > seen.txt')
  const inputs = {
    'plan-file': 'p',
    'plan-passphrase': 'open sesame',
    'github-token': 'ghs_abc123',
  }
  await stack.action({ ...inputs, command: 'plan' })
  const ofActions = ['RUNTIME_TOKEN', 'RUNTIME_URL', 'CACHE_URL', 'CACHE_MODE', 'RESULTS_URL']
  const ofSteps = ['ACTIONS_ID_TOKEN_REQUEST_TOKEN', 'ACTIONS_ID_TOKEN_REQUEST_URL', 'STATE_BUCKET']
  const names = [...ofActions.map((name) => `ACTIONS_${name}`), 'STATE_stem', ...ofSteps]
  const env = Object.fromEntries(names.map((name) => [name, 'of-the-runner']))
  const { masks, log } = await stack.action({ ...inputs, command: 'apply' }, { env })
  const seen = fs.readFileSync(join(stack.dir, 'seen.txt'), 'utf8')
  expect(seen).not.toMatch(/sesame|ghs_|^INPUT_|^GITHUB_STATE=/m)
  expect(seen.match(/^\w+(?==of-the-runner)/gm).sort()).toEqual(ofSteps)
  expect(masks).toContain('open sesame')
  expect(log).not.toContain('sesame')
})

test('what a provisioner prints stays text, in the log and in its annotation', async () => {
  const stack = stackRunning(`printf '::add-mask::a\\n x\\r::warning::b ##[notice]c\\n'; exit 1`)
  const { commands, annotations, log } = await stack.action({ command: 'apply' })
  expect(log).toContain('warning::b')
  expect(commands.filter(({ name }) => !name.endsWith('group'))).toHaveLength(1)
  expect(annotations).toMatchObject([{ level: 'error', file: 'stack/main.tf' }])
})

test('when the reader of its log goes away, the apply still finishes and is reported', async () => {
  const stack = stackRunning('touch started; until [ -e go ]; do sleep 0.1; done; seq 5000')
  const running = stack.action({ command: 'apply' })
  await until(() => fs.existsSync(join(stack.dir, 'started')))
  running.child.stdout.destroy()
  running.child.stderr.destroy()
  stack.write({ go: '' })

  expect(await running).toMatchObject({ code: 0, outputs: { outcome: 'clean' } })
  expect(await stack.plan()).toEqual({})
})

test('a step that is killed while Terraform is still stopping has left its reports', async () => {
  const stack = stackRunning('true')
  stack.write({
    stubborn: `#!/bin/sh
      [ "$1" = apply ] || exec terraform "$@"
      trap '' INT
      touch started
      until [ -e go ]; do sleep 0.1; done`,
  })
  const running = stack.action({ command: 'apply', tool: 'stack/stubborn' })
  await until(() => fs.existsSync(join(stack.dir, 'started')))
  const { outputs, summary, report } = await running.cancel()
  stack.write({ go: '' })

  expect(outputs.outcome).toBe('failed')
  expect(summary.match(/^## .*/gm)).toEqual(['## ❌ Apply cancelled'])
  expect(report.stop.kind).toBe('cancelled')
})
