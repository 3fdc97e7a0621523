import fs from 'node:fs'
import { join } from 'node:path'
import { createStack, DIST, ROOT } from '../../lab/index.js'
import { inTerminal } from '../../lab/terminal.js'
import { resource } from '../support/terraform-data.js'

const newStack = () => createStack({ provider: null, files: { 'main.tf': resource('a') } })

describe('on a terminal', () => {
  const apply = ({ dir, env }) =>
    inTerminal([process.execPath, join(DIST, 'cli.js'), 'apply'], { cwd: dir, env })

  test('it shows the plan, applies after a yes, and counts down in colour', async () => {
    const stack = newStack()
    fs.cpSync(join(ROOT, 'test/fixtures/self-check'), stack.dir, { recursive: true })
    const terminal = apply(stack)
    expect(await terminal.waitFor('Enter a value')).toContain(
      'terraform_data.flaky will be created',
    )
    terminal.type('yes\n')
    const { code, screen } = await terminal.ended

    expect(screen).toContain('more]\x1b[0m\r\x1b[K')
    expect(screen).toContain('\x1b[1;33mtf-recover: Apply recovered')
    expect(screen.match(/Enter a value/g)).toHaveLength(1)
    expect(code).toBe(0)
  })

  test.each([
    ['any other answer', 'y\n'],
    ['Ctrl-C', '\x03'],
    ['Ctrl-D', '\x04'],
  ])('%s at the question applies nothing', async (_, keys) => {
    const stack = newStack()
    const terminal = apply(stack)
    await terminal.waitFor('Enter a value')
    terminal.type(keys)
    expect((await terminal.ended).code).toBe(130)
    expect(await stack.state()).toEqual([])
    expect(stack.leftovers()).toEqual([])
  })
})
