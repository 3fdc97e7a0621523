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

test('leads with the verdict and the next step, then the failures and the lasting fix', () => {
  expectInOrder(renderSummary(failedRun([refused(), recovered()])), [
    'Apply failed (already-exists)',
    '```yaml\nadopt: |\n  kubernetes_secret.tls\n```',
    'It is older than this run.',
    'Waited until it was gone.',
    'Upgrade the provider.',
  ])
})

test('gives a failure one row, with its address, cause, evidence, actions and time', () => {
  const summary = renderSummary(record({ outcome: 'recovered', failures: [recovered()] }))
  expect(summary).toMatch(/^\|.*deployment\.api.*still being.*finalizer.*Waited.*\| 12s \|$/m)
})

test('keeps fifty like failures short, and gives their fix and their adopt lines once', () => {
  const failures = times(50, (i) => refused(`a.b[${i}]`, { lastingFix: { text: 'Rename it.' } }))
  const summary = renderSummary(failedRun(failures))
  expect(inView(summary).match(/^\| ❌/gm)).toHaveLength(3)
  expect(summary.match(/^\| ❌/gm)).toHaveLength(50)
  expect(summary.match(/Rename it/g)).toHaveLength(1)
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
