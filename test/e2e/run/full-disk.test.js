import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { createStack, temporaryFolder } from '../../lab/index.js'
import { expectFailed } from '../support/results.js'
import { FLAKE } from '../support/suites.js'
import { resource, running } from '../support/terraform-data.js'

const APPLY = { command: 'apply', 'recovery-timeout': '2s' }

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
