import { nextStepOf } from '../../../src/engine/failures/next-step.js'
import { advice, wordAdvice } from '../../../src/messages/advice.js'
import { reason } from '../../../src/messages/reasons.js'
import { UNKNOWN_ID } from '../../../src/messages/resource-advice.js'
import { lookForIt } from '../../../src/policy/advice.js'
import { refuse } from '../../../src/policy/model.js'

const BY_RULE = advice('by-rule', 'Ask the vendor.')
const OUT_OF_TIME = reason('out-of-time', 'it', 1000)
const told = (why, given, address = 'a.b') => wordAdvice(nextStepOf(refuse(why, given), address))

test.each([
  [OUT_OF_TIME, 'recovery-timeout'],
  [reason('out-of-attempts', 8), 'max-attempts'],
])("at a limit, the next step names it before the rule's advice: %j", (why, input) => {
  expect(told(why, BY_RULE).text).toMatch(new RegExp(`"${input}".*Ask the vendor`))
  expect(told(why).code).toBe('raise-limit')
})

test('a next step that comes from what was seen is left as it is', () => {
  expect(told(OUT_OF_TIME, advice('fit-pod'))).toEqual(wordAdvice(advice('fit-pod')))
  expect(told(reason('permanent'), BY_RULE)).toEqual(wordAdvice(BY_RULE))
})

const lost = (address, importId) =>
  told(reason('may-duplicate'), lookForIt({ address, target: { importId } }), address)

test('a lost resource that exists only in state is never to be imported', () => {
  expect(lost('module.db.random_password.it', 'none')).toMatchObject({
    code: 'generate-again',
    snippet: { code: 'assume-absent: |\n  module.db.random_password.it' },
  })
  expect(lost('random_cloud_server.it', 'i-1').code).toBe('import-if-there')
})

test('an import block says so if its ID is to be filled in', () => {
  const [known, unknown] = [lost('a.b', 'i-1'), lost('a.b')]
  expect(known.text + known.snippet.code).not.toContain(UNKNOWN_ID)
  for (const text of [unknown.text, unknown.snippet.code]) expect(text).toContain(UNKNOWN_ID)
})
