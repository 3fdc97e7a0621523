import { EndWatch } from '../../../../src/terraform/cli/death.js'
import { changesOutputs } from '../../../../src/terraform/events/events.js'
import { PrintedPlan } from '../../../../src/terraform/events/printed-plan.js'
import { renderEvent } from '../../../../src/terraform/events/render.js'

const [RESET, BOLD, UNDERLINE, RED] = [0, 1, 4, 31].map((code) => `\x1b[${code}m`)

const box = (label, summary, ...rest) => [
  `${RED}╷${RESET}${RESET}`,
  ...[`${BOLD}${RED}${label}: ${RESET}${RESET}${BOLD}${summary}${RESET}`, '', ...rest]
    .flatMap((text) => text.split('\n'))
    .map((line) => `${RED}│${RESET} ${RESET}${line}`),
  `${RED}╵${RESET}${RESET}`,
]
const progress = (text) => `${RESET}${BOLD}${text}${RESET}`.split('\n')
const DIFF = [
  '',
  '  # a.b will be created',
  '',
  `${BOLD}Plan:${RESET} 1 to add, 0 to change, 0 to destroy.`,
]

function read(stdout, stderr = []) {
  const plan = new PrintedPlan()
  const events = [
    ...stdout.flatMap((line) => plan.read(line, 'stdout')),
    ...stderr.flatMap((line) => plan.read(line, 'stderr')),
    ...plan.end(),
  ]
  const diagnostics = events.flatMap(({ diagnostic }) => diagnostic ?? [])
  return { plan, events, diagnostics, shown: events.flatMap((one) => renderEvent(one) ?? []) }
}

test('progress is shown as it comes, and the diff is kept aside', () => {
  const lines = [
    'a.b["x y"]: Refreshing state... [id=two\nlines]',
    'a.é: Refreshing state... [id=two\n  lines]',
    'module.m[0].data.a.b: Read complete after 0s',
    'a.b (deposed object 1f): Refreshing state...',
  ]
  const release = 'Releasing state lock. This may take a few moments...'

  const { plan, shown } = read([...lines.flatMap(progress), ...DIFF, release])

  expect(shown).toEqual([...lines, release])
  expect(plan.diff).toBe('# a.b will be created\n\nPlan: 1 to add, 0 to change, 0 to destroy.')
  expect(plan.totals).toEqual({ add: 1, change: 0, remove: 0 })
})

test('an error is read with its address, its lines and its values', () => {
  const lines = box(
    'Error',
    'two lines\n\nError: of summary',
    '  with a.b["c"],',
    '  on main.tf line 9, in resource "a" "b":',
    `   9:   x = ${UNDERLINE}f(var.v,`,
    `  10:   1)${RESET}`,
    '    ├────────────────',
    '    │ while calling f(a, b)',
    '    │ var.v is 1',
    '',
    `${'word '.repeat(14)}word\nwrapped\nError: short\n  indented`,
  )

  const { diagnostics, shown } = read([], lines)

  expect(diagnostics).toEqual([
    {
      ...{ severity: 'error', summary: 'two lines\n\nError: of summary', address: 'a.b["c"]' },
      detail: `${'word '.repeat(15)}wrapped\nError: short\n  indented`,
      range: { file: 'main.tf', line: 9, endLine: 10 },
    },
  ])
  expect(shown[0]).toContain(
    '  10:   1)\n    ├────────────────\n    │ while calling f(a, b)\n    │ var.v is 1',
  )
})

test('a warning is no part of the diff', () => {
  const { plan, diagnostics } = read([
    ...box('Warning', 'early'),
    ...DIFF,
    ...box('Warning', 'late'),
  ])
  expect(diagnostics.map(({ summary }) => summary)).toEqual(['early', 'late'])
  expect(plan.diff).toBe(read(DIFF).plan.diff)
})

test.each([
  ['start', (lines) => lines.slice(1)],
  ['end', (lines) => lines.slice(0, -1)],
])('a box without its %s is not shown', (_, cut) => {
  expect(read([], cut(box('Error', 'it', 'half a secret'))).events).toEqual([])
})

test.each([
  ['has no colour', ['', 'Warning: it']],
  ['has lost its colour', ['╷', '│ Warning: it', '╵']],
  ['has no severity', [...DIFF, '', `${RESET}${RESET}${BOLD}it${RESET}`]],
  ['is cut off in its source', box('Error', 'it', '  on main.tf.json line 1, in a.b:')],
  ['has an empty box', box('Warning', 'it').filter((line) => !line.includes('│'))],
])('a diagnostic that %s makes the output illegible', (_, lines) => {
  expect([read(DIFF).plan.isIllegible, read(lines).plan.isIllegible]).toEqual([false, true])
})

test.each([
  [['', 'Warning: it', '', 'rpc.Status: Half a secret']],
  [['╷', '│ Warning: half a secret', '│ half a secret', '╵']],
])('a warning without colour is not shown as progress: %j', (lines) => {
  expect(read(lines).shown.join()).not.toContain('secret')
})

test.each(['it', 'größe'])('outputs that change are announced: %s', (name) => {
  expect(read(DIFF).events.some(changesOutputs)).toBe(false)
  expect(
    read(['', 'Changes to Outputs:', `  ~ ${name} = 1 -> 2`]).events.some(changesOutputs),
  ).toBe(true)
})

test('progress proves the lock as of when it was written, however late it is read', () => {
  const watch = new EndWatch('plan', () => 500)
  for (const event of read(progress('a.b: Refreshing state...')).events) watch.observe(event)
  const { leftLock } = watch.judge({ launch: { command: 'plan', at: 0 }, exit: 'SIGKILL' })
  expect(leftLock).toMatchObject({ wasHeld: true, from: 0, until: 500 })
})
