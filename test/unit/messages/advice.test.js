import { advice, wordAdvice } from '../../../src/messages/advice.js'
import { ANYWHERE as HERE } from '../../../src/messages/place.js'

const UNIT = { ...HERE, directory: 'live/app', stack: { name: 'app', isUnit: true } }
const IMPORTABLE = { address: 'a.b["c d"]', id: 'x', block: 'import {}' }
const snippetOf = (given, place) => wordAdvice(given, place).snippet.code

test.each([
  [HERE, 'terraform untaint a.b'],
  [
    { engine: 'tofu', directory: 'my infra', workspace: 'pr-7' },
    "TF_WORKSPACE=pr-7 tofu -chdir='my infra' untaint a.b",
  ],
  [UNIT, 'terragrunt run --working-dir live/app -- untaint a.b'],
])('a command says where it is to run: %j', (place, expected) => {
  expect(snippetOf(advice('untaint', 'a.b'), place)).toBe(expected)
})

test.each([
  [advice('keep', 'a.b'), UNIT, 'keep: |\n  app:a.b'],
  [advice('unlock', '7'), UNIT, 'unlock: "7"'],
  [advice('replace', 'a.b'), UNIT, 'working-directory: "live/app"\nreplace: |\n  a.b'],
  [advice('adopt', 'a.b'), { ...HERE, stack: { name: '/copy/of/a/test' } }, 'adopt: |\n  a.b'],
])('the input of %j names its unit, and no temporary copy', (given, place, expected) => {
  expect(snippetOf(given, place)).toBe(expected)
})

test.each(['replace', 'replace-for-values', 'rebuild-or-accept', 'kept-by-next-run'])(
  'the advice %s sends the same input elsewhere if the plan is reviewed',
  (code) => {
    const [direct, reviewed] = [HERE, { ...HERE, isReviewed: true }].map((place) =>
      wordAdvice(advice(code, 'a.b'), place),
    )
    expect(reviewed.snippet).toEqual(direct.snippet)
    expect(reviewed.text).not.toBe(direct.text)
  },
)

test("a command of Helm's names the release and its namespace", () => {
  const given = advice('helm-clear-history', { name: 'api', namespace: 'web' })
  expect(snippetOf(given, HERE)).toBe('helm uninstall api --namespace web')
})

test('an engine with no import blocks is given the command', () => {
  const given = advice('import-if-there', IMPORTABLE)
  expect(snippetOf(given, HERE)).toBe('import {}')
  expect(snippetOf(given, { ...HERE, hasImportBlocks: false })).toBe(
    `terraform import 'a.b["c d"]' x`,
  )
})

test('advice with nothing to paste is followed by what has something, and takes its code', () => {
  const followedBy = advice('untaint', 'a.b')
  const [first, both] = [advice('delete-object'), { ...advice('delete-object'), followedBy }].map(
    (one) => wordAdvice(one),
  )
  expect(both).toMatchObject({
    code: 'untaint',
    text: `${first.text} ${wordAdvice(followedBy).text}`,
  })
  expect(wordAdvice({ ...advice('keep', 'a.b'), followedBy }).code).toBe('keep')
})
