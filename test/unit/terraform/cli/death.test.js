import { EndWatch, isDeath } from '../../../../src/terraform/cli/death.js'
import { parseEvent, textEvent } from '../../../../src/terraform/events/events.js'

const [STARTED, SPOKE] = [Date.UTC(2020, 0, 1), Date.UTC(2020, 0, 1, 0, 0, 5)]

const json = (type, more) => {
  const head = { '@level': 'info', '@message': '', '@timestamp': new Date(SPOKE).toISOString() }
  return parseEvent(JSON.stringify({ ...head, type, ...more }))
}
const summary = (operation) =>
  json('change_summary', { changes: { add: 1, change: 0, remove: 0, operation } })
const diagnostic = (text, severity = 'error') =>
  json('diagnostic', { diagnostic: { severity, summary: text, detail: '' } })
const stderr = (line) => textEvent(line, 'stderr')
const BEGUN = json('apply_start', { hook: { resource: { addr: 'a.b' }, action: 'create' } })
const [FATAL, PANIC] = [stderr('fatal error: out of memory'), stderr('panic: nil map')]
const UNLOCK_FAILED = 'Error releasing the state lock'

function judge(command, events, exit, more) {
  const watch = new EndWatch(command.split(' ')[0])
  for (const event of events) watch.observe(event)
  return watch.judge({ launch: { command, at: STARTED, ...more }, exit })
}

test.each([
  ['a plan with changes', 'plan', [summary('plan')], 2, 2],
  [
    'a plan with changes, whose provider panics as it exits',
    'plan',
    [summary('plan'), PANIC],
    2,
    2,
  ],
  ["a provider's panic", 'apply', [BEGUN, diagnostic('Plugin did not respond'), PANIC], 1, 1],
  ['a script that prints "panic:"', 'apply', [textEvent('panic: no')], 2, 2],
  ['an apply whose exit only its summary tells', 'apply', [summary('apply')], undefined, 0],
  ['a plan whose exit only its summary tells', 'plan', [summary('plan')], undefined, 2],
  ['an exit that only an error tells', 'apply', [diagnostic('No'), PANIC], undefined, 1],
  ['an error after the summary', 'apply', [summary('apply'), diagnostic('No')], undefined, 1],
  ['an error in plain text', 'init', [stderr('Error: No')], undefined, 1],
])('%s is no death', (_, command, events, exit, expected) => {
  expect(judge(command, events, exit)).toEqual({ exit: expected })
})

test.each([
  ["Go's fatal error, with the exit of a plan with changes", 'plan', [FATAL], 2, 'crashed'],
  ['a fatal error whose exit is unknown', 'apply', [BEGUN, FATAL], undefined, 'crashed'],
  ["Terraform's own panic", 'apply', [BEGUN, PANIC], 11, 'crashed'],
  ['a signal', 'apply', [BEGUN], 'SIGKILL', 'was killed by SIGKILL'],
  ["a wrapper's 137", 'apply', [BEGUN], 137, 'was killed'],
  ['output that just stops', 'apply', [BEGUN], undefined, 'was killed'],
  ["output that stops after an apply's plan", 'apply', [summary('plan')], undefined, 'was killed'],
  [
    'output that stops after a warning',
    'apply',
    [diagnostic('Hm', 'warning')],
    undefined,
    'was killed',
  ],
])('%s is a death', (_, command, events, exit, how) => {
  const { death, leftLock } = judge(command, events, exit)
  expect(death.summary).toBe(`The ${command} command ${how}`)
  expect([isDeath(death), leftLock.from]).toEqual([true, STARTED])
})

describe('the lock', () => {
  const held = { from: STARTED, until: SPOKE, wasHeld: true }
  const unproven = { from: STARTED, wasHeld: false }

  test.each([
    ['an apply that had begun', 'apply', [BEGUN], 137, held],
    ['a plan that was refreshing', 'plan', [json('refresh_start')], 137, held],
    ['an apply that had only given its version', 'apply', [json('version')], 137, unproven],
    ['an apply that cannot release it', 'apply', [diagnostic(UNLOCK_FAILED)], 1, held],
    [
      'a push that is killed',
      'state push',
      [],
      'SIGKILL',
      { ...unproven, operation: 'state-push' },
    ],
  ])('may be left by %s', (_, command, events, exit, expected) => {
    expect(judge(command, events, exit).leftLock).toMatchObject(expected)
  })

  test.each([
    ['a command that takes none', 'state pull', [], 137, {}],
    ['a plan with -lock=false', 'plan', [], 137, { isLockless: true }],
    ['an apply that never got it', 'apply', [diagnostic('Error acquiring the state lock')], 1, {}],
  ])('is not left by %s', (_, ...ending) => {
    expect(judge(...ending).leftLock).toBeUndefined()
  })
})
