import { TerragruntLog } from '../../../src/terragrunt/log.js'

const line = (unit, msg, more = { 'tf-command-args': ['apply'] }) =>
  JSON.stringify({ time: '', level: 'stdout', 'working-dir': unit, msg, ...more })
const logOf = (queued = []) => new TerragruntLog(String, (unit) => queued.push(unit))

test('joins the pieces of a line, though another unit writes between them', () => {
  const log = logOf()
  const lines = [line('a', 'the se'), line('b', 'other\n'), line('a', 'cret\nrest')]
  expect([...lines.flatMap((one) => log.read(one)), ...log.end()]).toEqual([
    '[b] other',
    '[a] the secret',
    '[a] rest',
  ])
})

test("keeps what a hook has written with no line's end", () => {
  expect(logOf().read(`hook${line('a', 'x\n')}`)).toEqual(['hook', '[a] x'])
})

test("takes a warning of mocks from Terragrunt, and not from a unit's output", () => {
  const log = logOf()
  const text =
    'Config /net/terragrunt.hcl is a dependency of x that has no outputs, but mock outputs provided'
  log.read(line('a', text))
  log.read(line('b', text, { level: 'warn' }))
  expect([...log.mocked]).toEqual([['b', new Set(['/net'])]])
})
