import { respacedIn } from '../../../src/secrets/respaced.js'

test.each([
  ['a run of spaces', 'one   two three', 'one two three'],
  ['a line break', 'one\ntwo\nthree', 'one two\nthree'],
  ['a colour', '[default]\nkey = one', 'key = one'],
  ['a run of spaces, in quotes', 'o"ne  two', 'o\\"ne two'],
  ['a run of spaces, in a field', '{"a":"first  second"}', 'first second'],
])('a secret that has lost %s is found', (_, secret, spelt) => {
  expect(respacedIn([`It said: ${spelt}.`], [secret])).toContain(spelt)
})

test('nothing else is', () => {
  expect(respacedIn(['one two, un broken'], ['one three', 'unbroken', ' '])).toEqual([])
})
