import fs from 'node:fs'
import { join } from 'node:path'
import { createScriptedStack, createStack, tools } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import { expectClean, expectFailed, expectRecovered } from '../support/results.js'
import { resource } from '../support/terraform-data.js'

const data = (name, input) => resource(name, `input = "${input}"`)

/** A stack whose engine lets another run apply `theirs` between its first plan and that apply. */
async function overtaken(ours, theirs) {
  const { block } = await startHttpBackend({ locks: true })
  const rival = createStack({ provider: null, files: { 'main.tf': block + theirs } })
  await rival.terraform('init')
  const wrapper = `#!/bin/sh
    if [ "$1" = apply ] && mkdir raced; then
      "${tools.terraform}" -chdir="${rival.dir}" apply -auto-approve > /dev/null
    fi
    exec "${tools.terraform}" "$@"`
  return createStack({ provider: null, files: { 'main.tf': block + ours, wrapper } })
}

const INPUTS = { tool: 'stack/wrapper', 'plan-args': '-lock-timeout=60s' }

const spared = ({ report }) =>
  report.failures.flatMap(({ rule, address }) => (rule === 'another-run' ? address : [])).sort()

test('a run that another gets ahead of plans again, and does what is left', async () => {
  const stack = await overtaken(data('a', 'same') + data('b', 'ours'), data('a', 'same'))
  const result = await stack.action({ command: 'apply', ...INPUTS, 'max-attempts': 1 })
  expectClean(result)
  expect(fs.existsSync(join(stack.dir, 'raced'))).toBe(true)
  expect(result.outputs).toMatchObject({ attempts: '1', 'to-add': '1', 'to-change': '0' })
  expect(await stack.state()).toEqual(['terraform_data.a', 'terraform_data.b'])
})

test("it stops rather than undo the other run's work", async () => {
  const theirs = `${data('a', 'theirs')}${data('new', 'theirs')}output "url" { value = "theirs" }`
  const stack = await overtaken(data('a', 'ours'), theirs)

  const result = await stack.action({ command: 'apply', ...INPUTS })

  expectFailed(result, 'stale-plan', 2)
  expect(spared(result)).toEqual(['output.url', 'terraform_data.a', 'terraform_data.new'])
  expect(await stack.state()).toEqual(['terraform_data.a', 'terraform_data.new'])
  expect((await stack.instance('terraform_data.a')).attributes.input.value).toBe('theirs')
})

describe('another run that writes state before a retry', () => {
  /** Its replacement of `terraform_data.it` is still owed when another run applies `args`. */
  async function retriedAfter(...args) {
    const main = (version) => `resource "lab_thing" "gate" {
        name  = "gate"
        value = "${version}"
      }
      ${resource('it', `input = lab_thing.gate.id\ntriggers_replace = "${version}"\nlifecycle { create_before_destroy = true }`)}
      ${resource('bystander')}`
    const wrapper = `#!/bin/sh
      if [ "$1" = plan ] && [ -e ../applied ] && mkdir ../raced; then
        mv main.tf ../ours && cp ../theirs main.tf
        "${tools.terraform}" apply -auto-approve ${args.join(' ')} > /dev/null
        mv ../ours main.tf
      fi
      [ "$1" = apply ] && touch ../applied
      exec "${tools.terraform}" "$@"`
    const script = {
      update(_, { attempt }) {
        if (attempt === 1) throw new Error('429 Too Many Requests')
      },
    }
    const files = { 'main.tf': main(1), '../theirs': main(1), wrapper }
    const stack = await createScriptedStack({ script, files })
    await stack.apply()
    stack.write({ 'main.tf': main(2) })
    const inputs = { command: 'apply', tool: 'stack/wrapper', 'recovery-timeout': '10s' }
    return { stack, result: await stack.action(inputs) }
  }

  test.concurrent('stops it, if that has replaced what this run was to replace', async () => {
    const { stack, result } = await retriedAfter('-replace=terraform_data.it')

    expectFailed(result, 'stale-plan')
    expect(spared(result)).toEqual(['terraform_data.it'])
    expect((await stack.instance('terraform_data.it')).attributes.triggers_replace.value).toBe('1')
  })

  test.concurrent('does not, if that has replaced something else', async () => {
    const { stack, result } = await retriedAfter('-replace=terraform_data.bystander')

    expectRecovered(result)
    expect((await stack.instance('terraform_data.it')).attributes.triggers_replace.value).toBe('2')
  })
})

test('a reviewed plan that another gets ahead of is stale', async () => {
  const stack = await overtaken(data('a', 'ours'), data('a', 'theirs'))
  await stack.action({ ...INPUTS, 'plan-file': 'reviewed' })
  expectFailed(
    await stack.action({ command: 'apply', ...INPUTS, 'plan-file': 'reviewed' }),
    'stale-plan',
  )
  expect((await stack.instance('terraform_data.a')).attributes.input.value).toBe('theirs')
})
