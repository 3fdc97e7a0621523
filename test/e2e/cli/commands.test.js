import fs from 'node:fs'
import { join } from 'node:path'
import { createStack, ROOT } from '../../lab/index.js'

const ONE_RESOURCE = 'resource "terraform_data" "a" {}\n'
const stackOf = (text = ONE_RESOURCE) => createStack({ provider: null, files: { 'main.tf': text } })
const read = (...path) => fs.readFileSync(join(...path), 'utf8')

test('--help lists the commands and exit codes, and a command lists every input', async () => {
  const stack = stackOf()
  expect(await stack.cli(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ {2}apply .* {2}explain .*Exit codes/s),
  })
  const { stdout } = await stack.cli(['apply', '--help'])
  const [inputs] = read(ROOT, 'action.yml').split('\noutputs:')
  const names = inputs.match(/(?<=^ {2})[\w-]+(?=:$)/gm).filter((name) => name !== 'command')
  expect(names.filter((name) => !stdout.replace('[no-]', '').includes(`--${name}`))).toEqual([])
})

test.each([
  [['aply'], 'Did you mean apply?'],
  [['plan', '--varfiles', 'a'], 'Did you mean --var-files?'],
  [['plan', '--timeout', 'soon'], 'Bad value for --timeout'],
  [['plan', '--working-directory', 'nowhere'], 'nowhere'],
  [['explain', 'missing.log'], 'missing.log'],
])('%j exits with 2 and one message', async (args, message) => {
  const { code, stderr } = await stackOf().cli(args)
  expect(stderr).toContain(message)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect(code).toBe(2)
})

test('through a pipe, it applies without asking or colouring, and saves its reports', async () => {
  const stack = stackOf()
  const files = ['--report-file', 'out/report.json', '--summary-file', 'out/summary.md']
  const { code, log } = await stack.cli(['apply', ...files])
  expect(log).toContain('Apply complete! Resources: 1 added')
  expect(log).not.toMatch(/[^\P{Cc}\n]/u)
  expect(code).toBe(0)
  expect(JSON.parse(read(stack.dir, 'out/report.json'))).toMatchObject({ outcome: 'clean' })
  expect(read(stack.dir, 'out/summary.md')).toContain('Apply complete')
})

test('drift and failure have different exit codes', async () => {
  expect((await stackOf().cli(['plan', '--fail-on-changes'])).code).toBe(3)
  expect((await stackOf('output "a" { value = var.missing }').cli(['plan'])).code).toBe(1)
})
