import fc from 'fast-check'
import { RE2JS } from 're2js'
import { withMatchers } from '../../../src/settings/rules-patterns.js'
import { unlessThrown } from '../../../src/support/errors.js'
import { forAll, RUNS } from '../engine/support/check.js'

const matcherOf = (message) => withMatchers([{ message }], (_, what) => new Error(what))[0].message

test.each([
  ['Quota (is|was) exceeded', 'QUOTA WAS EXCEEDED'],
  ['locks', 'loc\u212a\u017f'],
  ['\\Aboom\\z', 'boom'],
  ['\\Qa.b\\E', 'a.b'],
  ['code \\pL', 'code x'],
  ['\\x{41}b', 'ab'],
  ['id [[:digit:]]', 'id 7'],
  ['[]a]b', ']b'],
  ['[^]a]b', 'xb'],
  ['(?P<name>no) (?i)room', 'no room'],
  ['cafe\u0301', 'CAFÉ'],
])('%s matches %s', (pattern, text) => {
  expect(matcherOf(pattern).test(text)).toBe(true)
})

test('a pattern matches just what RE2 alone would match', () => {
  const pieces =
    String.raw`a b k S 1 . - : , ^ $ | ( ) (?: (?i) [ [^ ] [:alpha:] * + ? { } {0} {1,2}
    {01} {,1} \d \W \b \B \. \\ \[ \] \( \A \z \Q \E \pL \x61 \141`.split(/\s+/)
  const joined = (parts, maxLength) =>
    fc.array(fc.constantFrom(...parts), { maxLength }).map((all) => all.join(''))
  const texts = fc.array(joined([...'abAksS\u017f1 .-:[]{}\\'], 4), {
    minLength: 20,
    maxLength: 20,
  })

  return forAll(fc.tuple(joined(pieces, 6), texts), RUNS, async ([source, some]) => {
    const plain = unlessThrown(() => RE2JS.compile(source, RE2JS.CASE_INSENSITIVE))
    fc.pre(plain !== undefined)
    const matcher = matcherOf(source)
    const all = [source, ...some]
    expect(all.filter(matcher.test)).toEqual(all.filter((text) => plain.matcher(text).find()))
  })
})
