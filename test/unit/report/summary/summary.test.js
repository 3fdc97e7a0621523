import fc from 'fast-check'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { renderSummary, STEP_SUMMARY_BYTES } from '../../../../src/report/summary/summary.js'
import { failedRun, planOf, record, recordFullOf, recovered, refused, times } from '../records.js'

const toHtml = (markdown) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  })
const outsideCode = (html) =>
  html.replace(/<pre><code.*?<\/code><\/pre>/gs, '').replace(/<code>[^<]*<\/code>/g, '')
const tagsOf = (markdown) => outsideCode(toHtml(markdown)).match(/<[^>]*>/g)
const inView = (markdown) => markdown.replace(/<details>.*?<\/details>/gs, '')

function expectInOrder(text, parts) {
  for (const part of parts) expect(text).toContain(part)
  expect(parts.toSorted((a, b) => text.indexOf(a) - text.indexOf(b))).toEqual(parts)
}

test('leads with the verdict, the cause and the next step, then what was recovered', () => {
  expectInOrder(renderSummary(failedRun([refused(), recovered()])), [
    'Apply failed: an object already exists',
    'It is older than this run.',
    '```yaml\nadopt: |\n  kubernetes_secret.tls\n```',
    'Waited until it was gone.',
    'Upgrade the provider.',
  ])
})

test('tells a failure once, with one next step in view', () => {
  const { nextStep } = refused()
  const failure = refused('a.b', {
    nextStep: { ...nextStep, alternative: { text: 'Or rename it.' } },
    lastingFix: { text: 'A guess.' },
  })
  const stop = {
    kind: 'failure',
    class: failure.class,
    message: `a.b: ${failure.reason} ${failure.refusal}`,
  }
  const summary = renderSummary(failedRun([failure], { stop }))
  for (const text of [failure.reason, failure.refusal, failure.message, '`a.b`', 'Or rename it.']) {
    expect(summary.split(text)).toHaveLength(2)
  }
  expect([inView(summary).includes('Or rename it.'), summary.includes('A guess.')]).toEqual([
    false,
    false,
  ])
})

test('puts the cause of a long error first, and wraps the whole of it', () => {
  const cause = 'UnauthorizedOperation: You may not run instances.'
  const message = `creating EC2 Instance: ${'operation error EC2: RunInstances, '.repeat(6)}RequestID: 1f, api error ${cause}`
  const summary = renderSummary(failedRun([refused('a.b', { message })]))
  expect(inView(summary)).toContain(`\`\`\`text\n${cause}\n\`\`\``)
  const [, whole] = /whole error<\/summary>\n\n```text\n([^`]*)\n```/.exec(summary)
  expect(whole.replaceAll('\n', ' ')).toBe(message)
  expect(whole.split('\n').filter((line) => line.length > 100)).toEqual([])
})

test('gives one adopt input for conflicts whose advice differs', () => {
  const other = refused('c.d')
  const failures = [
    refused('a.b'),
    { ...other, nextStep: { ...other.nextStep, text: 'Give its ID.' } },
  ]
  expect(renderSummary(failedRun(failures)).match(/adopt: \|(\n .*)*/g)).toEqual([
    'adopt: |\n  a.b\n  c.d',
  ])
})

test('leaves out a column in which no failure has anything', () => {
  const failures = [recovered({ evidence: [] })]
  expect(renderSummary(record({ outcome: 'recovered', failures }))).toContain(
    '| Failure and cause | What was done | Time |',
  )
})

test('sorts changes, and groups them by module', () => {
  const plan = planOf({
    'module.b.x.y': 'create',
    'x.n[10]': 'create',
    'module.a["k.1"].x.y': 'update',
    'x.n[9]': 'create',
    'x.z': 'delete',
  })
  expectInOrder(renderSummary(record({ command: 'plan', plan })), [
    ...['| root |', '`x.z`', '`x.n[9]`', '`x.n[10]`'],
    ...['| `module.a["k.1"]` |', '`module.a["k.1"].x.y`', '| `module.b` |', '`module.b.x.y`'],
  ])
})

test('a plan whose check fails is no plain success, and its drift stands apart from its changes', () => {
  const check = { summary: 'Check block assertion failed', detail: 'Too old.', location: null }
  const warnings = [{ ...check, addresses: ['check.age'], count: 1, isFailedCheck: true }]
  const drift = [
    {
      address: 'a.old',
      action: 'update',
      differences: [{ path: 'size', before: '1', after: '2' }],
    },
  ]
  const plan = planOf({ 'a.new': 'create' }, { drift })
  expectInOrder(renderSummary(record({ command: 'plan', plan, warnings })), [
    ...['## ⚠️ Plan: 1 to add', '1 check fails', 'Too old.', '`a.new`'],
    ...['### Changed outside Terraform', '| `a.old` | `size` | `1` | `2` |'],
  ])
})

test('gives a failure one row, with its address, cause, evidence, actions and time', () => {
  const summary = renderSummary(record({ outcome: 'recovered', failures: [recovered()] }))
  expect(summary).toMatch(/^\|.*deployment\.api.*still being.*finalizer.*Waited.*\| 12s \|$/m)
})

test('keeps fifty like failures short, and gives their adopt lines once', () => {
  const summary = renderSummary(failedRun(times(50, (i) => refused(`a.b[${i}]`))))
  expect(inView(summary).match(/^\*\*`a\.b.*/gm)).toEqual([
    expect.stringContaining('49 more like it'),
  ])
  expect(summary.match(/^\*\*`a\.b/gm)).toHaveLength(50)
  expect(summary).toContain(`adopt: |\n${times(50, (i) => `  a.b[${i}]\n`).join('')}`)
})

describe('text from outside', () => {
  const pieces = [
    ...['<img src=x>', '</details>', '</code>', '<!--', '`', '```', '~~~', '|', '\\', '\\|', '*'],
    ...['_', '**', '~~', '[a](b)', '![', ']', '(', '&amp;', '@octocat', '#12', 'GH-3', ':tada:'],
    ...['$', 'https://x.example', 'www.x.example', 'a@b.example', '# ', '> ', '- ', '1. ', '==='],
    ...['---', '[!NOTE]', '[^1]', '!', '"', '.', ':', 'word', ' ', '    '],
  ]
  const texts = (gaps) =>
    fc
      .array(fc.constantFrom(...pieces, ...gaps), { minLength: 1, maxLength: 8 })
      .map((parts) => parts.join(''))
      .filter((text) => text.trim() !== '' && text !== '.')

  test('never becomes markup, a link, a mention or a reference', () => {
    const expected = tagsOf(renderSummary(recordFullOf('plain')))
    fc.assert(
      fc.property(texts(['\n', '\n\n', '\r']), (text) => {
        const summary = renderSummary(recordFullOf(text))
        expect(tagsOf(summary)).toEqual(expected)
        expect(outsideCode(toHtml(summary))).not.toMatch(/@|#\d|GH-\d|:tada:|\$/)
      }),
      { seed: 1, numRuns: 150 },
    )
  })

  test('keeps a stray backtick, and sets a quoted command as code', () => {
    const notices = [{ level: 'info', text: 'Run `helm rollback`, not a`b.' }]
    expect(toHtml(renderSummary(record({ notices })))).toContain(
      'Run <code>helm rollback</code>, not <code>a`b</code>.',
    )
  })

  test('reads as it was written', () => {
    const entities = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' }
    fc.assert(
      fc.property(texts([]), (text) => {
        const notices = [{ level: 'info', text }]
        const [, html] = /ℹ️ (.*)<\/p>/.exec(toHtml(renderSummary(record({ notices }))))
        const shown = html.replace(/<\/?code>/g, '').replace(/&\w+;/g, (name) => entities[name])
        expect(shown.replace(/[`\s]/g, '')).toBe(text.replace(/[`\s]/g, ''))
      }),
      { seed: 1, numRuns: 300 },
    )
  })
})

describe('a plan', () => {
  const summaryOf = (plan, rest) => renderSummary(record({ command: 'plan', plan, ...rest }))

  test('shows counts, then destroys and replacements, then the rest, then a folded diff', () => {
    const actions = { 'a.new': 'create', 'a.redo': 'replace', 'a.old': 'delete' }
    expectInOrder(summaryOf(planOf(actions, { diff: 'the diff' })), [
      '2 to add, 0 to change, 2 to destroy',
      'a.old',
      'a.redo',
      'a.new',
      '<details>',
      '```diff\nthe diff\n```',
    ])
  })

  test('keeps every destroy in view, however long it is', () => {
    const actions = times(200, (i) => [`a.b[${i}]`, i % 4 === 0 ? 'delete' : 'create'])
    const shown = inView(summaryOf(planOf(Object.fromEntries(actions))))
    expect(shown.match(/\*\*destroy\*\*/g)).toHaveLength(50)
    expect(shown).not.toContain('create')
  })

  test("colours Terraform's marks, but not the dashes of a list inside a value", () => {
    const diff = [
      '-/+ resource "a" "b" {',
      '      ~ values = <<-EOT',
      '            - kept',
      '          - - dropped',
      '          + - added',
      '        EOT',
      '      - name   = "x" -> null',
    ]
    const summary = summaryOf(planOf({ 'a.b': 'replace' }, { diff: diff.join('\n') }))
    const [, body] = /```diff\n(.*)\n```/s.exec(summary)
    expect(body.split('\n').map((line) => line[0])).toEqual(['!', '!', ' ', '-', '+', ' ', '-'])
  })

  test('says what apply will do about each conflict, refusals first', () => {
    const prediction = (address, response) => ({
      address,
      object: 'Secret web/tls',
      found: 'exists',
      response,
      explanation: 'Because.',
      nextStep: null,
      location: null,
    })
    const predictions = [prediction('a.patched', 'patch'), prediction('a.refused', 'refuse')]
    expectInOrder(summaryOf(planOf({ 'a.b': 'create' }), { predictions }), [
      'Apply will stop at 1 conflict',
      'a.refused',
      'a.patched',
    ])
  })

  test('says which changes a failed apply left undone', () => {
    const plan = planOf({ 'a.made': 'create', 'a.missing': 'create' })
    plan.changes[0].done = true
    const shown = inView(renderSummary(failedRun([refused()], { plan })))
    expect(shown).toContain('1 of 2 changes done')
    expect(shown).toContain('a.missing')
    expect(shown).not.toContain('a.made')
  })
})

describe('the size limit', () => {
  const diff = times(40_000, (i) => `  + 日本語の値 = "${i}"`).join('\n')

  test('cuts the diff first, and says so', () => {
    const run = failedRun([refused()], { plan: planOf({ 'a.b': 'delete' }, { diff }) })
    const summary = renderSummary(run)
    expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(STEP_SUMMARY_BYTES)
    expect(summary).toMatch(/```\n\n<\/details>\n\n.*size limit: \d+ of 40000 lines of the diff\./)
  })

  test.each([10_000, 65_535, STEP_SUMMARY_BYTES])(
    'keeps to %d bytes, and the next step',
    (limit) => {
      const failures = times(5000, (i) =>
        refused(`module.日本語.a.b["${i}"]`, { rule: `rule-${i}`, message: `${i}`.repeat(99) }),
      )
      const plan = planOf({ 'a.b': 'delete' }, { diff })
      const summary = renderSummary(failedRun(failures, { plan }), limit)
      expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(limit)
      expect(summary).toMatch(/^## ❌ Apply failed/)
      expect(summary).toContain('adopt: |\n  module.日本語.a.b["0"]')
      expect(toHtml(summary)).toMatch(/<p>✂️ Cut to fit.*<\/p>\n<\/blockquote>\n$/)
    },
  )
})

describe('"In flight"', () => {
  const withInFlight = (address) =>
    renderSummary(
      failedRun([refused()], {
        inFlight: [{ address, action: 'create', fate: 'Lost.', next: 'Retries.' }],
      }),
    )

  test('names each operation, its fate and what the next run does, and is otherwise left out', () => {
    expectInOrder(inView(withInFlight('a.b')), ['### In flight', 'a.b', 'Lost.', 'Retries.'])
    expect(renderSummary(failedRun([refused()]))).not.toContain('In flight')
  })

  test.each(['a.b["x | y"]', 'a.b["`<img src=x>`"]', 'a.b["\n\n# [x](y)"]', 'a.b["\\| @all"]'])(
    'keeps the address %j as text',
    (address) => {
      expect(tagsOf(withInFlight(address))).toEqual(tagsOf(withInFlight('a.b')))
      expect(outsideCode(toHtml(withInFlight(address)))).not.toContain('a.b')
    },
  )
})

test.each([
  ['adds', planOf({ 'a.b': 'create' }), /^## ✅ Plan: 1 to add/],
  ['imports', planOf({ 'a.b': 'import' }), /^## ✅ Plan: 1 to import, 0 to add/],
  ['destroys', planOf({ 'a.b': 'delete' }), /^## ⚠️ Plan: .*1 to destroy/],
  ['replaces', planOf({ 'a.b': 'replace' }), /^## ⚠️ Plan: .*1 to destroy/],
  [
    'has only drift',
    planOf({}, { hasChanges: false, drift: [{ address: 'a.b', action: 'delete' }] }),
    /^## ⚠️ .*1 object has changed outside Terraform/,
  ],
])('the headline of a plan that %s', (_, plan, headline) => {
  expect(renderSummary(record({ command: 'plan', plan }))).toMatch(headline)
})
