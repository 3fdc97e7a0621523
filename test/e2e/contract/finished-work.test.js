import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { AFTER_GATE, createGatedStack, GATE } from '../support/gate.js'
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'

const runsOf = (stack, name) =>
  readFileSync(join(stack.dir, name), 'utf8').trim().split('\n').length

/** A provisioner whose runs `runsOf` counts. */
const counting = (name) => `provisioner "local-exec" { command = "echo ran >> ${name}" }`

test('finishes each replacement exactly once, whatever had happened to it', async () => {
  const resource = (name, body) =>
    `resource "terraform_data" "${name}" {\n ${body}\n ${counting(name)}\n}\n`
  const main = (version, gated) =>
    [
      `resource "terraform_data" "trigger" { input = ${version} }\n`,
      resource('done', ''),
      resource('half_done', gated),
      resource('not_started', `${gated}\n lifecycle { create_before_destroy = true }`),
      resource(
        'triggered',
        `${gated}\n lifecycle {\n create_before_destroy = true\n replace_triggered_by = [terraform_data.trigger]\n }`,
      ),
      // Its old object stays deposed until what uses it has been updated.
      resource(
        'deposing',
        `triggers_replace = ${version}\n lifecycle { create_before_destroy = true }`,
      ),
      `resource "terraform_data" "user" {\n input = terraform_data.deposing.id\n ${gated}\n}\n`,
    ].join('')
  const stack = await createGatedStack({ before: main(1, ''), after: main(2, AFTER_GATE) })
  const names = ['done', 'half_done', 'not_started', 'triggered', 'deposing']
  const runs = () => names.map((name) => runsOf(stack, name))
  let midway

  const result = await stack.applyThroughGate(
    { replace: names.slice(0, 3).map((name) => `terraform_data.${name}`) },
    () => {
      midway = {
        runs: runs(),
        state: readFileSync(join(stack.dir, 'terraform.tfstate'), 'utf8'),
      }
    },
  )

  expectRecovered(result)
  expect(midway.runs).toEqual([2, 1, 1, 1, 2])
  expect(midway.state).toContain('"deposed"')
  expect(runs()).toEqual([2, 2, 2, 2, 2])
  expect(await stack.plan()).toEqual({})
})

describe('with values that differ in every plan', () => {
  const always = `resource "terraform_data" "always" {\n triggers_replace = timestamp()\n ${counting('always')}\n}\n`

  test('narrows the plan, so that no provisioner runs twice', async () => {
    const output = `\noutput "both" { value = "\${terraform_data.always.id} \${${GATE}.secret_name}" }`
    const stamped = 'resource "terraform_data" "stamped" { input = plantimestamp() }'
    const stack = await createGatedStack({ after: always + stamped + output })
    let stamp

    const result = await stack.applyThroughGate({}, async () => {
      stamp = await stack.instance('terraform_data.stamped')
      await new Promise((resolve) => setTimeout(resolve, 1000))
    })

    expectRecovered(result)
    expect(runsOf(stack, 'always')).toBe(1)
    expect(await stack.instance('terraform_data.stamped')).toEqual(stamp)
    expect(stack.hasGate()).toBe(true)
    expect(JSON.parse(result.outputs.outputs).both).toMatch(/ declared$/)
  })

  test('stops if what is left depends on such a resource', async () => {
    const more = 'depends_on = [terraform_data.always]'
    const stack = await createGatedStack({ after: always, more })

    const result = await stack.applyThroughGate()

    expectFailed(result, 'stale-plan')
    expect(failureOf(result, 'terraform_data.always').evidence.join()).toContain(GATE)
    expect(runsOf(stack, 'always')).toBe(1)
  })
})
