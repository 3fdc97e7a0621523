import fs from 'node:fs'
import { join } from 'node:path'
import { createScriptedStack } from '../../lab/index.js'
import { expectClean, expectFailed, expectStoppedBy, nextStepsOf } from '../support/results.js'
import { FLAKE, refusedOnce, thing } from '../support/suites.js'

const ACTION = 'action.local_command.it'
const APPLY = { command: 'apply', 'recovery-timeout': '2s' }

async function stackWith(event, { first = 'true', script } = {}) {
  const action = `action "local_command" "it" {
    config {
      command   = "sh"
      arguments = ["-c", "${first}; echo ran >> runs"]
    }
  }\n`
  const trigger = `lifecycle {\n action_trigger {\n events = [${event}]\n actions = [${ACTION}]\n }\n }`
  const stack = await createScriptedStack({
    script,
    files: { 'main.tf': action + thing('a', trigger) },
  })
  const file = join(stack.dir, 'runs')
  const runs = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8').match(/ran/g).length : 0)
  return Object.assign(stack, { runs })
}

test('an action that fails after its resource stops the run, with a command that works', async () => {
  const first = `test -f once || { touch once; echo '${FLAKE}' >&2; exit 1; }`
  const stack = await stackWith('after_create', { first })
  const result = await stack.action(APPLY)

  expectFailed(result, 'transient')
  expect(result.report.plan.changes).toMatchObject([
    { action: 'create', done: true },
    { action: 'invoke', address: ACTION, reason: 'after the create of lab_thing.a', done: false },
  ])
  expectStoppedBy(result, 'action-failed', ACTION)
  expect(nextStepsOf(result)).toEqual(['invoke-by-hand'])
  const [program, place, ...args] = result.report.failures[0].nextStep.snippet.code.split(' ')
  expect([program, place, stack.runs()]).toEqual(['terraform', '-chdir=stack', 0])
  await stack.terraform(...args, '-auto-approve')
  expect(stack.runs()).toBe(1)
})

test('an action that has run before a create is not run again by its retry', async () => {
  const stack = await stackWith('before_create', { script: { create: refusedOnce('a') } })
  const result = await stack.action(APPLY)
  expectFailed(result, 'stale-plan')
  expectStoppedBy(result, 'outside-the-plan')
  expect(result.summary).toContain('a second time')
  expect(stack.runs()).toBe(1)
})

test('an adoption that would skip an action is refused', async () => {
  const create = () => Promise.reject(new Error('a thing with this name already exists'))
  const stack = await stackWith('after_create', { script: { create } })
  stack.objects.set('a', { name: 'a' })
  const result = await stack.action({ ...APPLY, adopt: 'lab_thing.a => a' })
  expectFailed(result, 'already-exists')
  expectStoppedBy(result, 'skips-actions', ACTION)
  expect(await stack.state()).toEqual([])
})

test('an update whose reply was lost does not lose its action', async () => {
  function update(values, { objects }) {
    objects.set('a', values)
    throw new Error(FLAKE)
  }
  const stack = await stackWith('after_update', { script: { update } })
  await stack.apply()
  stack.objects.set('a', { name: 'a', value: 'drifted' })
  const result = await stack.action(APPLY)
  expectFailed(result, 'stale-plan')
  expect(nextStepsOf(result)).toEqual(['invoke-by-hand'])
  expect(result.summary).toContain(`terraform -chdir=stack apply -invoke=${ACTION}`)
})

test('-invoke is shown in the plan, and runs once', async () => {
  const stack = await stackWith('after_update')
  const inputs = { 'plan-args': `-invoke=${ACTION}`, 'plan-file': 'reviewed' }
  const { summary, outputs } = await stack.action(inputs)
  expect(summary).toContain('0 to destroy, 1 action to invoke')
  expect(summary).toMatch(/invoke \| `action.local_command.it`/)
  expect(outputs.changes).toBe('true')
  expectClean(await stack.action({ command: 'apply', 'plan-file': 'reviewed' }))
  expect(stack.runs()).toBe(1)
})
