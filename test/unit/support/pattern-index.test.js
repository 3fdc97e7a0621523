import fc from 'fast-check'
import { RULES } from '../../../src/diagnose/rules/index.js'
import { withoutNames } from '../../../src/diagnose/wording.js'
import { candidatesAmong, PatternIndex } from '../../../src/support/pattern-index.js'
import { requiredWords } from '../../../src/support/required-words.js'
import { CASES } from '../diagnose/support/cases.js'

const indexOf = (patterns) => new PatternIndex(patterns.map((pattern) => ({ pattern })))
const candidates = (index, text) => index.candidates(text).map(({ pattern }) => pattern)
const matching = (patterns, text) => patterns.filter((pattern) => pattern.test(text))

test.each([
  [/Not ?Found/, ['not found', 'notfound']],
  [/\bis (?:busy|locked)\b/i, ['is busy', 'is locked']],
  [/a.{0,9}quota/, ['quota']],
  [/(?<!not )ready(?= yet)/, ['ready']],
  [/(?:again){2,3}/, ['again']],
  [/full|\d{3}/, ['full', '']],
  [/(?:maybe)*/, ['']],
  [/[^x]/, ['']],
  [/kelvin/iu, ['']],
])('%s requires one of %j', (pattern, words) => {
  expect(requiredWords(pattern)).toEqual(words)
})

test('only the patterns whose words a text has are candidates, in their order', () => {
  const patterns = [/timeout/i, /quota/, /\d/, /after \w+/]
  expect(candidates(indexOf(patterns), 'after a TIMEOUT')).toEqual([/timeout/i, /\d/, /after \w+/])
})

test('every pattern is a candidate until the texts add up to enough for an index', () => {
  const entries = [{ pattern: /timeout/ }, { pattern: /quota/ }]
  const candidatesFor = candidatesAmong(entries)
  const text = 'quota'.padEnd(30_000)
  expect(candidatesFor(text)).toEqual(entries)
  expect(candidatesFor(text)).toEqual([{ pattern: /quota/ }])
})

test('no pattern that matches is left out, whatever it is made of', () => {
  const atoms = [
    'a',
    'b',
    'A',
    'ab',
    'é',
    ' ',
    '/',
    '.',
    '[ab]',
    '[^a]',
    '[a-b]',
    '\\w',
    '\\b',
    '\\1',
  ]
  const { source } = fc.letrec((tie) => ({
    source: fc.array(tie('part'), { maxLength: 4 }).map((parts) => parts.join('')),
    part: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(...atoms),
      fc
        .tuple(
          fc.constantFrom('', '?:', '?=', '?!'),
          fc.array(tie('source'), { minLength: 1, maxLength: 2 }),
          fc.constantFrom('', '?', '{2}', '{0,2}', '{0}'),
        )
        .map(([kind, choices, repeat]) => `(${kind}${choices.join('|')})${repeat}`),
    ),
  }))
  const pattern = fc.tuple(source, fc.constantFrom('', 'i')).map((parts) => new RegExp(...parts))
  const text = fc.string({ unit: fc.constantFrom(...'abABéÉ /'), maxLength: 12 })
  fc.assert(
    fc.property(fc.array(pattern), fc.array(text), (patterns, texts) => {
      const index = indexOf(patterns)
      for (const one of texts) {
        expect(matching(candidates(index, one), one)).toEqual(matching(patterns, one))
      }
    }),
    { numRuns: 300 },
  )
})

test('no built-in pattern that matches a labelled failure is left out', () => {
  const patterns = RULES.flatMap(({ match }) => match)
  const index = indexOf(patterns)
  for (const { summary, detail } of CASES.flatMap(({ errors }) => errors)) {
    const text = withoutNames(`${summary} ${detail}`)
    expect(matching(candidates(index, text), text)).toEqual(matching(patterns, text))
  }
})
