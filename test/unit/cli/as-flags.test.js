import fs from 'node:fs'
import { join } from 'node:path'
import { split } from 'shlex'
import { adviceWithFlags, recordWithFlags, withFlags } from '../../../src/cli/as-flags.js'
import { parseFlags, RUN_FLAGS } from '../../../src/cli/flags.js'
import { starterRule } from '../../../src/diagnose/starter-rule.js'
import { advice, wordAdvice } from '../../../src/messages/advice.js'
import { ANYWHERE } from '../../../src/messages/place.js'
import { adviceOf } from '../../../src/report/advice.js'
import { INPUT_NAMES } from '../../../src/settings/inputs.js'
import { failedRun, refused } from '../report/records.js'

const MESSAGES = join(import.meta.dirname, '../../../src/messages')
const ADDRESS = `a.b["it's $HOME"]`
const unit = (name) => ({ ...ANYWHERE, directory: `live/${name}`, stack: { name, isUnit: true } })
const pasted = ({ code }) => parseFlags(split(code.replaceAll('\\\n', '')), RUN_FLAGS).values

test.each([
  ['Raise "max-stages", and run again.', 'Raise --max-stages, and run again.'],
  ['"plan-run" needs "plan-store: artifact".', '--plan-run needs `--plan-store artifact`.'],
  ['Give the ID to the `unlock` input.', 'Give the ID to --unlock.'],
  ['Check the "workspace" of the plan.', 'Check the --workspace of the plan.'],
  ['Use "command: apply".', 'Use `tf-recover apply`.'],
  ['Add this input for one run.', 'Add this flag for one run.'],
])('%s', (text, expected) => {
  expect(withFlags(text)).toBe(expected)
})

test.each([
  'configmaps "journal" already exists',
  'a.b["keep"] is tainted.',
  'The output "label" holds a secret.',
  'Raise the `timeout` of the release.',
  'Use "Keep".',
  'Do that step by hand.',
])('what only looks like an input stays: %s', (text) => {
  expect(withFlags(text)).toBe(text)
})

test('no message names an input in a way that the CLI would miss', () => {
  const mention = new RegExp(`"(?:${INPUT_NAMES.join('|')})(?:"|: )`)
  const missed = fs.readdirSync(MESSAGES).flatMap((file) =>
    fs
      .readFileSync(join(MESSAGES, file), 'utf8')
      .split('\n')
      // A string starts a sentence, or goes on from the line above.
      .filter((line) => mention.test(withFlags(line.replace(/['`] ?"/g, '. "')))),
  )
  expect(missed).toEqual([])
})

test.each([
  [advice('adopt', ADDRESS, 'x y'), ANYWHERE, { adopt: `${ADDRESS} => x y` }],
  [advice('assume-absent', ['a.a', ADDRESS]), ANYWHERE, { 'assume-absent': `a.a\n${ADDRESS}` }],
  [advice('unlock', '7'), ANYWHERE, { unlock: '7' }],
  [advice('plan-again-or-resume'), ANYWHERE, { 'stale-plan': 'resume' }],
  [advice('replace', 'a.b'), unit('app'), { 'working-directory': 'live/app', replace: 'a.b' }],
])('the flags of %j can be pasted', (given, place, values) => {
  const { code, snippet } = adviceWithFlags(wordAdvice(given, place))
  expect([code, pasted(snippet)]).toEqual([given.code, values])
})

test('a rules file stays YAML', () => {
  const given = wordAdvice(starterRule({ summary: 'The kiln is cold', detail: '' }))
  expect(adviceWithFlags(given).snippet).toEqual(given.snippet)
})

test('the flags for several units are pasted at once, each given once', () => {
  const failures = ['a', 'b'].map((name) => {
    const given = advice('restore-units', 'saved', { isGiven: true }, `lock-${name}`)
    return refused('x.y', { stack: name, nextStep: wordAdvice(given, unit(name)) })
  })
  const { steps } = adviceOf(recordWithFlags(failedRun(failures)))
  expect(steps.map(({ snippet }) => pasted(snippet))).toEqual([
    { 'restore-state': 'saved', unlock: 'lock-a\nlock-b' },
  ])
})

test("a record has flags in its notices and refusals, and Terraform's error as it was", () => {
  const text = 'Check "workspace".'
  const record = failedRun([refused('a.b', { message: text, refusal: text })], {
    notices: [{ level: 'info', text }],
    unsavedState: '/tmp/copy',
  })
  expect(recordWithFlags(record)).toMatchObject({
    failures: [{ message: text, refusal: 'Check --workspace.' }],
    notices: [{ text: 'Check --workspace.' }, { text: expect.stringContaining('/tmp/copy') }],
  })
})
