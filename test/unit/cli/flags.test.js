import { splitCommand } from '../../../src/cli/commands.js'
import { parseFlags, RUN_FLAGS } from '../../../src/cli/flags.js'

const parse = (line) => parseFlags(line.split(' '), RUN_FLAGS)

test.each([
  ['--init', { init: 'true' }],
  ['--init=false', { init: 'false' }],
  ['--init false', { init: 'false' }],
  ['--no-init', { init: 'false' }],
  ['--fail-on-changes --label x', { 'fail-on-changes': 'true', label: 'x' }],
  ['--plan-args -destroy --plan-args=-refresh=false', { 'plan-args': '-destroy\n-refresh=false' }],
  ['--plan-args --destroy', { 'plan-args': '--destroy' }],
  ['--vars a=1,2 --vars b=--x', { vars: 'a=1,2\nb=--x' }],
  ['--label a --label b', { label: 'b' }],
])('reads %s', (line, values) => {
  expect(parse(line)).toEqual({ values, positionals: [], rest: [], help: false })
})

test('leaves what follows -- alone', () => {
  expect(parse('--label x -- go test --help -v')).toMatchObject({
    rest: ['go', 'test', '--help', '-v'],
    help: false,
  })
})

test.each([
  ['--workng-directory x', 'Unknown flag --workng-directory. Did you mean --working-directory?'],
  ['--directory x', 'Unknown flag --directory. Did you mean --working-directory?'],
  ['-vras=password=hunter2', 'Unknown flag -vras. Did you mean --vars?'],
  ['--constructor', 'Unknown flag --constructor.'],
  ['--label', '--label needs a value.'],
  ['--plan-file --no-init', '--plan-file needs a value.'],
])('turns away %s', (line, message) => {
  expect(() => parse(line)).toThrow(new Error(message))
})

test('takes the command from the first word, or from --command', () => {
  expect(splitCommand(['apply', '--no-init'])).toEqual({ name: 'apply', args: ['--no-init'] })
  expect(splitCommand(['--command', 'destroy']).name).toBe('destroy')
  expect(() => splitCommand(['--no-init', 'apply'])).toThrow('The command comes first')
})
