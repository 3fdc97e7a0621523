// What a later engine says, or an engine leaves unsaid, must not make a run green, or repeat its work.
import { createStack, tools } from '../../lab/index.js'
import { expectClean, expectFailed, expectStoppedBy } from '../support/results.js'
import { FLAKE, FLAKY_ONCE } from '../support/suites.js'
import { resource } from '../support/terraform-data.js'

const APPLY = { command: 'apply', 'recovery-timeout': '2s' }

/** A stack whose engine has its `command`'s output edited by sed. */
function behindSed(command, script, body = FLAKY_ONCE) {
  const wrapper = `#!/bin/bash
    [ "$1" = ${command} ] || exec "${tools.terraform}" "$@"
    set -o pipefail
    "${tools.terraform}" "$@" | sed '${script}'`
  const stack = createStack({ provider: null, files: { 'main.tf': resource('a', body), wrapper } })
  return (inputs) => stack.action({ ...APPLY, tool: 'stack/wrapper', ...inputs })
}

test.each([
  ['apply', 's/"provision_start"/"hook_start"/', 'an event of type "hook_start"'],
  ['plan', 's/"ui":"1/"ui":"2/', 'events in format 2'],
  ['show', 's/"actions":\\["create"\\]/"actions":["conjure"]/', 'the action "conjure"'],
  ['show', 's/^{/{"migrations":[1],/', '"migrations" in the plan'],
])(
  'what is unknown in %s (%s) turns recovery off, and nothing else',
  async (command, script, why) => {
    const apply = behindSed(command, script)
    const result = await apply()
    expectFailed(result, 'transient')
    expectStoppedBy(result, 'not-understood', why)
    expectClean(await apply())
  },
)

test('an apply whose end is missing is not green', async () => {
  const { code, report } = await behindSed('apply', '/change_summary/,$d', '')()
  expect([code, report.stop.message]).toEqual([1, expect.stringContaining('ends before it says')])
})

test('a plan that cannot be read after a failed apply does not hide its errors', async () => {
  const result = await behindSed('show', 's/^{/[/')()
  expectFailed(result, 'transient')
  expect(result.report.failures).toMatchObject([{ address: 'terraform_data.a', status: 'stopped' }])
  expectStoppedBy(result, 'plan-or-state-unreadable')
  expect(result.log).toContain(FLAKE)
})

test('a plan that cannot be shown still has its changes counted', async () => {
  // Only a plan that may hold a secret has to be read.
  const body = 'input = sensitive("hidden")'
  const { outputs, summary } = await behindSed('show', 'broken(', body)({ command: 'plan' })
  expect(outputs).toMatchObject({ changes: 'true', 'to-add': '1' })
  expect(summary).toContain('The plan cannot be shown')
})
