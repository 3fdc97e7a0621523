import fs from 'node:fs'
import { join } from 'node:path'
import { createStack } from '../../lab/index.js'
import { expectFailed, expectRecovered } from '../support/results.js'
import { FLAKE } from '../support/suites.js'
import { resource, running } from '../support/terraform-data.js'
import { stackOf, thing } from './scripted.js'

const APPLY = { command: 'apply', 'recovery-timeout': '2s' }

/** It fails on its first `times` runs, and notes each in a file. */
const flaking = (file, times) =>
  running(
    `echo run >> ${file}; [ $(wc -l < ${file}) -gt ${times} ] || { echo '${FLAKE}'; exit 1; }`,
  )
const runsIn = (stack, file) =>
  fs.readFileSync(join(stack.dir, file), 'utf8').split('\n').length - 1

test('a script that got past a passing fault is not run again', async () => {
  const script = `echo '${FLAKE}'; echo db is up; echo row >> rows; eval 'if'`
  const stack = createStack({
    provider: null,
    files: { 'main.tf': resource('a', running(script)) },
  })
  expectFailed(await stack.action(APPLY), 'permanent')
  expect(fs.readFileSync(join(stack.dir, 'rows'), 'utf8')).toBe('row\n')

  const { output } = await stack.apply()
  const { stdout } = await stack.cli(['explain', '--json'], { input: output })
  expect(JSON.parse(stdout).failures).toMatchObject([{ class: 'permanent' }])
})

test('one that fails is run again once, on a resource that lives in state alone', async () => {
  const main = resource('once', flaking('once', 1)) + resource('always', flaking('always', 9))
  const stack = createStack({ provider: null, files: { 'main.tf': main } })

  expectFailed(await stack.action(APPLY), 'transient', 2)

  expect([runsIn(stack, 'once'), runsIn(stack, 'always')]).toEqual([2, 2])
  expect((await stack.instance('terraform_data.once')).status).toBeUndefined()
})

test('it never costs a real object its life, with or without create_before_destroy', async () => {
  const file = (name, more) =>
    `resource "local_file" "${name}" {\n filename = "${name}.txt"\n content = "x"\n ${flaking(name, 1)}\n ${more}\n}\n`
  const main = file('plain', '') + file('first', 'lifecycle { create_before_destroy = true }')
  const stack = createStack({ provider: null, files: { 'main.tf': main } })

  expectFailed(await stack.action(APPLY), 'transient')

  for (const name of ['plain', 'first']) {
    expect([fs.existsSync(join(stack.dir, `${name}.txt`)), runsIn(stack, name)]).toEqual([true, 1])
  }
})

test("under a user's rule, an object that its create has made is replaced", async () => {
  const stack = await stackOf(thing('a', flaking('a', 2)), {})
  const rule = `version: 1\nrules:\n  - { class: transient, contains: "${FLAKE.slice(-20)}" }\n`
  stack.write({ '../rules.yml': `${rule}types:\n  - { type: lab_thing, naming: unique }\n` })

  expectRecovered(await stack.action({ ...APPLY, rules: 'rules.yml' }), 3)

  expect(stack.calls()).toEqual(['create a', 'delete a', 'create a', 'delete a', 'create a'])
})

test('one that runs on destroy comes before two tries of the delete at most', async () => {
  const onDestroy = 'provisioner "local-exec" {\n when = destroy\n command = "echo run >> runs"\n}'
  const refuse = () => {
    throw new Error('deleting thing: 503 Service Unavailable')
  }
  const stack = await stackOf(thing('a', onDestroy), { delete: refuse })
  await stack.apply()

  expectFailed(await stack.action({ ...APPLY, command: 'destroy' }), 'transient', 2)

  expect(runsIn(stack, 'runs')).toBe(2)
})
