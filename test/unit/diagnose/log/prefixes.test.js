import fs from 'node:fs'
import { LogReader } from '../../../../src/diagnose/log/reader.js'
import { error } from '../support/cases.js'
import { ADDRESS, FORMS, FORMS_WITHOUT_ADDRESS } from '../support/forms.js'

function read(...lines) {
  const reader = new LogReader()
  for (const line of lines.flat()) reader.push(line)
  return reader.end()
}
const gists = (...lines) =>
  read(...lines).map(({ diagnostic: { summary, detail, address } }) => [summary, detail, address])
const two = (number) => String(number).padStart(2, '0')

/** Each gives the prefix of a line from its number. */
const PREFIXES = {
  'a process name': () => 'web.1  > ',
  'a clock and a runner': (n) => `12:03:${two(n)}.123 [runner-7] `,
  'a runner and a clock': (n) => `<runner 7> 12:03:${two(n)} `,
  'a counter': (n) => `${n + 1}: `,
  'a padded counter': (n) => `${String(n + 95).padStart(5)}\t`,
  'a counter in brackets': (n) => `[${n + 1}] `,
  'a counter in a word': (n) => `L${n + 1} | `,
  'elapsed time': (n) => `#12 ${(n * 0.7).toFixed(3)} `,
  'elapsed seconds': (n) => `[+${Math.floor(n / 3)}s] `,
  'whole seconds': (n) => `${Math.floor(n / 3) + 8} ~> `,
  syslog: (n) => `Mar  4 06:07:${two(n)} build-2 deploy[4410]: `,
  'a level that changes': (n) =>
    `ci/${n < 3 ? 'stdout' : 'stderr'} ${n % 2 ? 'INFO ' : 'ERROR'} - `,
  'a container runtime': (n) => `2031-04-05T06:07:${two(n)}.1Z ${n < 3 ? 'stdout' : 'stderr'} F `,
  'a hash on each line': (n) => `trace=${(0xa1b2c3d4 + n * 7919).toString(16)} `,
  'no space': () => 'infra:apply>',
  'a gutter': () => '  | ',
  'a bar like that of the box': () => 'infra │ ',
  'a known prefix before it': (n) => `2031-04-05T06:07:${two(n)}.1234567Z infra:apply: `,
}

describe.each(Object.entries(PREFIXES))('behind %s', (_, prefixOf) => {
  const behind = (lines) => lines.map((line, n) => (prefixOf(n) + line).trimEnd())
  const errors = [error('boom', 'why'), error('bang')]

  test.each(['boxed', '-no-color', '-json', 'pretty-printed -json'])('%s is read', (form) => {
    expect(gists(behind(['starting', ...FORMS[form](errors)]))).toEqual([
      ['boom', 'why', ADDRESS],
      ['bang', '', ADDRESS],
    ])
  })

  test('an error with no box and no place is read', () => {
    const lines = ['starting', ...FORMS_WITHOUT_ADDRESS['-no-color']([error('boom', 'why')])]
    expect(gists(behind(lines))).toEqual([['boom', 'why', undefined]])
  })

  test('progress lines give the address and the circumstances', () => {
    const progress = [
      `${ADDRESS}: Destroying... [id=a]`,
      `${ADDRESS}: Destruction complete after 1s`,
      `${ADDRESS}: Creating...`,
    ]
    expect(
      read(behind([...progress, ...FORMS_WITHOUT_ADDRESS.boxed([error('boom')])])),
    ).toMatchObject([{ diagnostic: { address: ADDRESS }, circumstances: { justDestroyed: true } }])
  })

  test("a provisioner's own error is no failure", () => {
    const said = ['', 'Error: retrying', '', 'done'].map((line) => `a.b (local-exec): ${line}`)
    expect(gists(behind(['a.b: Creating...', ...said, 'a.b: Creation complete after 1s']))).toEqual(
      [],
    )
  })
})

test.each([
  ['web.1 > ', 'web.2 > '],
  ['[0] ', '[1] '],
  ['eu >> ', 'us >> '],
])('the lines of %j and %j are kept apart', (...prefixes) => {
  const [a, b] = prefixes.map((prefix, index) =>
    FORMS['-no-color']([error(`boom ${index}`, `why ${index}`)]).map((line) => prefix + line),
  )
  expect(gists(a.flatMap((line, index) => [line, b[index]]))).toEqual([
    ['boom 0', 'why 0', ADDRESS],
    ['boom 1', 'why 1', ADDRESS],
  ])
})

test.each([
  ['a line among its others', ['api.1 > up', 'api.1 > Error: connection refused', 'api.1 > again']],
  ['a stack trace', ['api > ', 'api > Error: timed out', 'api >     at run (a.js:1:1)', 'api > ']],
  ['a sentence', ['', 'The last attempt ended with Error: connection refused', '']],
  ["an exception's class", ['api > ', 'api > TypeError: no', 'api > ']],
  ["a plan's diff", ['      + ', '      + Error: no', '      + ']],
  ['an echoed command', ['+ echo "Error: no"', '+ echo ""']],
  ["a provider's debug log", ['', 'Error: no', ''].map((line) => `[DEBUG] provider.a: ${line}`)],
])('"Error:" in %s is not Terraform\'s', (_, lines) => {
  expect(gists('starting', lines)).toEqual([])
})

describe.each([
  ['a name', () => 'deploy | '],
  ['a comment mark', () => '# '],
  ["a diff's mark", () => '+ '],
  ['a quoted name', () => '"infra" '],
  ["grep's file and line", (n) => `apply.log:${n + 1}:`],
  ["Buildkite's time", (n) => `\x1b_bk;t=${1933135628000 + n}\x07`],
])('with %s before every line of the log', (_, prefixOf) => {
  const folder = new URL('../../../fixtures/logs/', import.meta.url)
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.log'))
  const places = (lines) =>
    read(lines).map(({ diagnostic: { summary, address } }) => [summary, address])

  test.each([
    ...files.map((file) => [
      file,
      fs.readFileSync(new URL(file, folder), 'utf8').trimEnd().split('\n'),
    ]),
    ['one line', ['Error: boom']],
    ['an error with no blank line around it', ['applying', 'Error: boom', 'exit status 1']],
  ])('%s reads as it does without', (_, lines) => {
    expect(places(lines.map((line, n) => prefixOf(n) + line))).toEqual(places(lines))
  })
})

test.each(['', 'deploy\tapply\t'])(
  "a byte order mark before GitHub's time is passed over",
  (step) => {
    const time = '2031-04-05T06:07:08.1234567Z '
    const lines = [`${step}${time}starting`, `${step}\uFEFF${time}Error: boom`]
    expect(gists(lines)).toEqual([['boom', '', undefined]])
  },
)

test('one sentence does not show a prefix', () => {
  expect(gists('The last attempt ended with Error: connection refused')).toEqual([])
})

test("another writer's prose is not taken because its prefix looks like Terraform's", () => {
  const terraform = FORMS.boxed([error('boom')]).map((line) => `job.1 > ${line}`)
  const other = ['job.2 > up', 'job.2 > Error: connection refused', 'job.2 > again']
  expect(gists(terraform, other)).toEqual([['boom', '', ADDRESS]])
})

describe('layouts', () => {
  const folder = new URL('../../../fixtures/logs/layouts/', import.meta.url)
  const entriesOf = (file) => read(fs.readFileSync(new URL(file, folder), 'utf8').split('\n'))

  test.each(fs.readdirSync(folder))('%s holds one error', (file) => {
    const address = file === 'markdown-quote.log' ? undefined : 'module.jobs.acme_queue.main'
    expect(
      entriesOf(file).map(({ diagnostic }) => [diagnostic.summary, diagnostic.address]),
    ).toEqual([['creating queue: 429 Too Many Requests', address]])
  })

  test('a known prefix behind an unknown one still names its test', () => {
    expect(entriesOf('cloud-build.log')[0].test).toBe('TestStack/eu')
  })

  test('pretty-printed JSON that was cut short is still a failure', () => {
    const lines = FORMS['pretty-printed -json']([error('boom')]).slice(0, 4)
    expect(gists(lines, 'the end')[0][0]).toBe('boom')
  })
})
