import { respacedIn } from '../../../src/secrets/respaced.js'
import { Redactor } from '../../../src/support/redactor.js'

test.each([
  ['a run of spaces', 'one   two three', 'one two three'],
  ['a line break', 'one\ntwo\nthree', 'one two\nthree'],
  ['a colour', '[default]\nkey = one', 'key = one'],
  ['a run of spaces, in quotes', 'o"ne  two', 'o\\"ne two'],
  ['a run of spaces, in a field', '{"a":"first  second"}', 'first second'],
  ['a run of spaces, in the quotes of Go', 'a<b  c\td', 'a\\u003cb c\\td'],
  ['a run of spaces, in quotes twice', 'o"ne  two', 'o\\\\\\"ne two'],
  ['a run of spaces, in another case', 'First  Second', 'first second'],
  ['a run of spaces, and is short', 'ab  cd', 'ab cd'],
  ['an escape sequence and a space', 'one\x1b[31m  two', 'one two'],
])('a secret that has lost %s is found', (_, secret, spelt) => {
  expect(respacedIn([`It said: ${spelt}.`], [secret])).toContain(spelt)
})

test('a secret is hidden in text that has lost its escape sequences', () => {
  expect(new Redactor(['first\x1b[31msecond']).redact('id=firstsecond')).toBe('id=***')
})

test('nothing else is', () => {
  expect(respacedIn(['one two, un broken'], ['one three', 'unbroken', ' '])).toEqual([])
})
