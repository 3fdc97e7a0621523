import fs from 'node:fs'
import { join } from 'node:path'
import { createStack } from '../../lab/index.js'
import { expectFailed } from '../support/results.js'
import { FLAKE } from '../support/suites.js'
import { resource, running } from '../support/terraform-data.js'

const APPLY = { command: 'apply', 'recovery-timeout': '2s' }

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
