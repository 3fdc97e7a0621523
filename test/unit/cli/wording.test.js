import { split } from 'shlex'
import { input, inputCode, setFrontEnd, term } from '../../../src/messages/inputs.js'

// As in the CLI, this comes before the import of any message.
setFrontEnd('cli')
const { parseFlags, RUN_FLAGS } = await import('../../../src/cli/flags.js')
const { withUnsavedNote } = await import('../../../src/cli/run.js')
const { starterRule } = await import('../../../src/diagnose/starter-rule.js')
const { advice, wordAdvice } = await import('../../../src/messages/advice.js')
const { ANYWHERE } = await import('../../../src/messages/place.js')
const { adviceOf } = await import('../../../src/report/advice.js')
const { failedRun, refused } = await import('../report/records.js')

const ADDRESS = `a.b["it's $HOME"]`
const unit = (name) => ({ ...ANYWHERE, directory: `live/${name}`, stack: { name, isUnit: true } })
const pasted = ({ code }) => parseFlags(split(code.replaceAll('\\\n', '')), RUN_FLAGS).values

test.each([
  [wordAdvice(advice('raise-max-stages')).text, 'Raise --max-stages, and run again.'],
  [
    `${input('plan-run')} needs ${input('plan-store', 'artifact')}.`,
    '--plan-run needs `--plan-store artifact`.',
  ],
  [`Give the ID to ${inputCode('unlock')}.`, 'Give the ID to --unlock.'],
  [`Check the ${input('workspace')} of the plan.`, 'Check the --workspace of the plan.'],
  [`Use ${input('command', 'apply')}.`, 'Use `tf-recover apply`.'],
  [`Add this ${term('input')} for one run.`, 'Add this flag for one run.'],
  [input('terragrunt-args', '--filter ./a'), "`--terragrunt-args '--filter ./a'`"],
])('%s', (text, expected) => {
  expect(text).toBe(expected)
})

test.each([
  'configmaps "journal" already exists',
  'a.b["keep"] is tainted.',
  'The output "label" holds a secret.',
  'Raise the `timeout` of the release.',
  'Use "Keep".',
  'Do that step by hand.',
  'Ask for the "label" of this input.',
])('what only looks like an input stays: %s', (text) => {
  expect(wordAdvice(advice('by-rule', text)).text).toBe(text)
})

test.each([
  [advice('adopt', ADDRESS, 'x y'), ANYWHERE, { adopt: `${ADDRESS} => x y` }],
  [advice('assume-absent', ['a.a', ADDRESS]), ANYWHERE, { 'assume-absent': `a.a\n${ADDRESS}` }],
  [advice('unlock', '7'), ANYWHERE, { unlock: '7' }],
  [advice('plan-again-or-resume'), ANYWHERE, { 'stale-plan': 'resume' }],
  [advice('replace', 'a.b'), unit('app'), { 'working-directory': 'live/app', replace: 'a.b' }],
])('the flags of %j can be pasted', (given, place, values) => {
  const { code, snippet } = wordAdvice(given, place)
  expect([code, pasted(snippet)]).toEqual([given.code, values])
})

test('a rules file stays YAML', () => {
  const given = starterRule({ summary: 'The kiln is cold', detail: '' })
  expect(wordAdvice(given).snippet).toEqual({ language: 'yaml', code: given.values[0] })
})

test('the flags for several units are pasted at once, each given once', () => {
  const failures = ['a', 'b'].map((name) => {
    const given = advice('restore-units', 'saved', { isGiven: true }, `lock-${name}`)
    return refused('x.y', { stack: name, nextStep: wordAdvice(given, unit(name)) })
  })
  const { steps } = adviceOf(failedRun(failures))
  expect(steps.map(({ snippet }) => pasted(snippet))).toEqual([
    { 'restore-state': 'saved', unlock: 'lock-a\nlock-b' },
  ])
})

test("a record has flags in its notices and refusals, and Terraform's error as it was", () => {
  const text = 'Check "workspace".'
  const own = `Check ${input('workspace')}.`
  const record = failedRun([refused('a.b', { message: text, refusal: own })], {
    notices: [{ level: 'info', text: own }],
    unsavedState: '/tmp/copy',
  })
  expect(withUnsavedNote(record)).toMatchObject({
    failures: [{ message: text, refusal: 'Check --workspace.' }],
    notices: [{ text: 'Check --workspace.' }, { text: expect.stringContaining('/tmp/copy') }],
  })
})

test('a description in --help names flags, although it is made at import', () => {
  expect(RUN_FLAGS.workspace.description).toContain(' --manage-workspace ')
})
