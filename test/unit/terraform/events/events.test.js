import { parseEvent, unknownIn } from '../../../../src/terraform/events/events.js'

const diagnosticOf = (severity) =>
  parseEvent(
    JSON.stringify({
      '@level': 'error',
      type: 'diagnostic',
      diagnostic: { severity, summary: 'a' },
    }),
  )

test('a diagnostic to which its provider gave no severity is a warning', () => {
  const event = diagnosticOf('unknown')
  expect(event).toMatchObject({ type: 'diagnostic', diagnostic: { severity: 'warning' } })
  expect(unknownIn(event)).toBeUndefined()
})

test('a severity that no engine has today is not understood', () => {
  expect(unknownIn(diagnosticOf('fatal'))).toBe('an event of type "diagnostic"')
})

test.each(['policy_info', 'policy_diagnostic', 'policy_result'])(
  'a %s event is understood, and keeps its message for the log',
  (type) => {
    const event = parseEvent(JSON.stringify({ '@message': 'Policy Result', type }))
    expect([unknownIn(event), event.message]).toEqual([undefined, 'Policy Result'])
  },
)
