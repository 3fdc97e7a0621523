import { createScriptedStack } from '../../lab/index.js'
import { adviceWith, expectFailed, expectRefusal, failureOf, WAITING } from '../support/results.js'

const ADDRESS = 'lab_thing.kiln'
const RULES = `version: 1
readiness:
  - { type: lab_thing, attribute: heat, ready: [hot], failed: [cracked] }`

/** Its create times out, and only the user knows that `heat` is its status. */
async function slowKiln(more = {}, read = undefined) {
  const script = {
    attributes: { heat: { computed: true }, status: { computed: true } },
    read,
    create(values, { objects }) {
      const state = { ...values, id: 'kiln', heat: 'warming', ...more }
      objects.set('kiln', state)
      const message = "timeout while waiting for state to become 'hot' (timeout: 1s)"
      throw Object.assign(new Error(message), { state })
    },
  }
  const main = 'resource "lab_thing" "kiln" { name = "kiln" }'
  return createScriptedStack({ script, files: { 'main.tf': main, '../rules.yml': RULES } })
}

async function applyUntil(stack, heat) {
  const running = stack.action({ command: 'apply', rules: 'rules.yml' })
  await running.waitFor(WAITING)
  stack.objects.get('kiln').heat = heat
  return running
}

test('a type that shows no status stops the run, and stays tainted', async () => {
  const stack = await slowKiln()

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'wait-timeout')
  expect(failureOf(result, ADDRESS).nextStep).toMatchObject(
    adviceWith('untaint', `terraform -chdir=stack untaint ${ADDRESS}`),
  )
  expect(await stack.plan()).toEqual({ [ADDRESS]: 'delete,create' })
  expect(stack.calls()).toEqual(['create kiln'])
})

test("a user's rule says when it is ready", async () => {
  const stack = await slowKiln()

  const result = await applyUntil(stack, 'hot')

  expect(result.outputs.outcome).toBe('recovered')
  expect(await stack.plan()).toEqual({})
  expect(stack.calls()).toEqual(['create kiln'])
})

test("a user's rule says when it has failed", async () => {
  const stack = await slowKiln()

  const result = await applyUntil(stack, 'cracked')

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, ADDRESS, 'wait-is-hopeless', /heat.*"cracked"/)
  expect((await stack.instance(ADDRESS)).status).toBe('tainted')
})

test('a status that takes a value of unknown meaning is not taken for a ready one', async () => {
  const coming = [
    'creating',
    'creating',
    'creating',
    'creating',
    'rolling_back',
    'rolling_back',
    'failed',
  ]
  const stack = await slowKiln({ status: 'creating' }, (_, { objects }) => {
    objects.get('kiln').status = coming.shift() ?? 'failed'
  })

  const result = await stack.action({ command: 'apply', keep: ADDRESS })

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, ADDRESS, 'wait-is-hopeless', /status.*"failed"/)
  expect((await stack.instance(ADDRESS)).status).toBe('tainted')
})
