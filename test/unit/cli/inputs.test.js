import { execFileSync } from 'node:child_process'
import { inputsFrom } from '../../../src/cli/inputs.js'

const inputs = (command, args, secrets = {}) =>
  inputsFrom(command, { values: {}, positionals: [], rest: [], ...args }, secrets)

test('the words after -- reach the test command unchanged', () => {
  const words = ['a b', "it's", '$HOME', '*', '', '"q"', 'x;y']
  const { run } = inputs('run', { rest: ['printf', '%s\\n', ...words] })
  expect(execFileSync('sh', ['-c', run], { encoding: 'utf8' })).toBe(`${words.join('\n')}\n`)
})

test('secrets come from the environment unless a flag gives them', () => {
  const secrets = { passphrase: 'from env', token: 'env token' }
  const values = { 'plan-file': 'p', 'github-token': 'flag token' }
  expect(inputs('plan', { values }, secrets)).toMatchObject({
    'plan-passphrase': 'from env',
    'github-token': 'flag token',
  })
})

test('an exported passphrase does not get in the way of a run without a plan file', () => {
  expect(inputs('apply', {}, { passphrase: 'x' })['plan-passphrase']).toBeUndefined()
})

test.each([
  [{}, { passphrase: 'plan' }, 'plan'],
  [{}, { passphrase: 'plan', statePassphrase: '' }, 'plan'],
  [{}, { passphrase: 'plan', statePassphrase: 'state' }, 'state'],
  [{ 'plan-passphrase': 'flag' }, { passphrase: 'plan' }, 'flag'],
])('with %j and %j, unsaved state has the passphrase "%s"', (values, secrets, expected) => {
  expect(inputs('apply', { values }, secrets)['state-passphrase']).toBe(expected)
})

test.each([
  ['apply', { positionals: ['tfplan'] }, '--plan-file'],
  ['apply', { rest: ['-lock=false'] }, '--plan-args'],
  ['run', { positionals: ['go'] }, 'Put -- before'],
  ['run', { rest: ['a'], values: { run: 'b' } }, 'not both'],
  ['plan', { values: { command: 'apply' } }, 'contradicts'],
])('%s with %j says what to type instead', (command, args, message) => {
  expect(() => inputs(command, args)).toThrow(message)
})
