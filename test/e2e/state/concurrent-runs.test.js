import fs from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack, tools } from '../../lab/index.js'
import { kubernetesBackend } from '../support/backend.js'
import { expectClean, expectFailed } from '../support/results.js'

/** A stack whose engine lets another run apply `other` between its first plan and that apply. */
async function overtaken(other) {
  const backend = kubernetesBackend(await cluster.namespace())
  const main = (value) => `${backend.block}resource "terraform_data" "a" { input = "${value}" }`
  const rival = createStack({ provider: null, files: { 'main.tf': main(other) } })
  await rival.terraform('init')
  const wrapper = `#!/bin/sh
    if [ "$1" = apply ] && mkdir raced; then
      "${tools.terraform}" -chdir="${rival.dir}" apply -auto-approve > /dev/null
    fi
    exec "${tools.terraform}" "$@"`
  return createStack({ provider: null, files: { 'main.tf': main('ours'), wrapper } })
}

const INPUTS = { tool: 'stack/wrapper', 'plan-args': '-lock-timeout=60s' }

test('a run that another gets ahead of plans again, as Terraform would have', async () => {
  const stack = await overtaken('theirs')
  const result = await stack.action({ command: 'apply', ...INPUTS, 'max-attempts': 1 })
  expectClean(result)
  expect(fs.existsSync(join(stack.dir, 'raced'))).toBe(true)
  expect(result.outputs).toMatchObject({ attempts: '1', 'to-add': '0', 'to-change': '1' })
  expect((await stack.instance('terraform_data.a')).attributes.input.value).toBe('ours')
})

test('a reviewed plan that another gets ahead of is stale', async () => {
  const stack = await overtaken('theirs')
  await stack.action({ ...INPUTS, 'plan-file': 'reviewed' })
  expectFailed(
    await stack.action({ command: 'apply', ...INPUTS, 'plan-file': 'reviewed' }),
    'stale-plan',
  )
  expect((await stack.instance('terraform_data.a')).attributes.input.value).toBe('theirs')
})
