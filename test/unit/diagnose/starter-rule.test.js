import fc from 'fast-check'
import { createClassifier } from '../../../src/diagnose/classify.js'
import { starterRule } from '../../../src/diagnose/starter-rule.js'
import { wordAdvice } from '../../../src/messages/advice.js'
import { parseRulesFile } from '../../../src/settings/rules-parser.js'
import { CASES, error } from './support/cases.js'

const rulesFor = (diagnostic) =>
  parseRulesFile(wordAdvice(starterRule(diagnostic)).snippet.code, 'rules.yml').rules

function matchesItself(diagnostic) {
  const rules = rulesFor(diagnostic)
  const { rule } = createClassifier(rules)(diagnostic)
  return rule === rules[0].id || rule === 'state-unsaved'
}

test('pasted as it is, it matches each labelled failure', () => {
  const errors = CASES.flatMap(({ errors }) => errors).map((each) => ({
    ...each,
    address: 'a_b.c',
  }))
  expect(errors.filter((each) => !matchesItself(each))).toEqual([])
})

test('it matches any text at all', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.string({ unit: 'binary' }))
  fc.assert(
    fc.property(text, text, (summary, detail) => {
      expect(matchesItself(error(summary, detail))).toBe(true)
    }),
    { seed: 4, numRuns: 300 },
  )
})

test('it matches the next occurrence, and not another error of the same resource', () => {
  const failure = (name, cause) =>
    error(
      `creating Very Elaborate Widget (${name}): ${cause}, ticket 9f3a77${name.length}`,
      '',
      'acme_widget.a',
    )
  const classify = createClassifier(rulesFor(failure('w-1', 'the kiln is cold')))

  expect(classify(failure('other-name', 'the kiln is cold')).class).toBe('transient')
  expect(classify(failure('w-1', 'the clay is wrong')).class).toBe('unknown')
})
