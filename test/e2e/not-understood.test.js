// A later engine, a full disk and a script's chatter must not make a run green, or repeat its work.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { createStack, temporaryFolder, tools } from '../lab/index.js'
import { expectClean, expectFailed } from './support/results.js'
import { FLAKE, FLAKY_ONCE } from './support/suites.js'

const resource = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`
const running = (command) => `provisioner "local-exec" { command = ${JSON.stringify(command)} }`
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
    expect(result.report.stop.message).toContain(
      `Recovery is off, because tf-recover does not know ${why}`,
    )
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
  expect(result.log).toContain(FLAKE)
})

test('a plan that cannot be shown still has its changes counted', async () => {
  const { outputs, summary } = await behindSed('show', 'broken(')({ command: 'plan' })
  expect(outputs).toMatchObject({ changes: 'true', 'to-add': '1' })
  expect(summary).toContain('The plan cannot be shown')
})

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

// It takes a file system of the test's own, and so Linux with user namespaces.
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0
const withMounts = canMount ? test : test.skip

withMounts.each([
  ['completes', 'true'],
  ['fails', `echo '${FLAKE}'; exit 1`],
])('a temporary directory that fills up during an apply that %s is named', async (_, ending) => {
  const small = temporaryFolder()
  const chatter = `cat /dev/zero > ${small}/filler; seq 2000`
  const stack = createStack({
    provider: null,
    files: {
      'main.tf': `${resource('a', running(chatter))}
        ${resource('b', `depends_on = [terraform_data.a]\n${running(ending)}`)}
        output "o" { value = 1 }`,
      node: `#!/bin/bash
        exec unshare -rm bash -c 'mount -t tmpfs -o size=2m tmpfs ${small} && exec "$0" "$@"' "${process.execPath}" "$@"`,
    },
  })
  const result = await stack.action(APPLY, {
    node: join(stack.dir, 'node'),
    env: { TMPDIR: small },
  })
  expectFailed(result, 'permanent')
  expect(result.report.stop.message).toContain(
    `The disk of the temporary directory ${small} is full`,
  )
  expect(result.report.failures).toEqual([])
})
