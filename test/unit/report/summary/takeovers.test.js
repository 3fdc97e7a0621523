import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { renderSummary } from '../../../../src/report/summary/summary.js'
import { failedRun, record, recovered, refused } from '../records.js'

const differences = [{ path: 'days', before: '3653', after: '7' }]
const predicted = (response, more) => {
  const prediction = { address: 'a.b', object: 'it', found: 'exists', response, explanation: 'So.' }
  return record({
    command: 'plan',
    predictions: [{ ...prediction, nextStep: null, location: null, differences, ...more }],
  })
}

const TAKEN = '### Takeovers\n\n| Resource | Value | Before | After |'
const REFUSED = '### How the live objects differ\n\n| Resource | Value | Live | Configured |'

test.each([
  ['a predicted import', predicted('import'), TAKEN],
  ['a predicted refusal', predicted('refuse'), REFUSED],
  ['an import', record({ failures: [recovered({ address: 'a.b', differences })] }), TAKEN],
  [
    'a patch before a stop',
    failedRun([refused('a.b', { differences, recovery: 'patch', actions: ['Patched it.'] })]),
    TAKEN,
  ],
  ['a refusal', failedRun([refused('a.b', { differences })]), REFUSED],
])('%s has its values in one table', (_, run, head) => {
  const summary = renderSummary(run)

  expect(summary).toContain(
    `${head}\n| :-- | :-- | :-- | :-- |\n| \`a.b\` | \`days\` | \`3653\` | \`7\` |`,
  )
  expect([TAKEN, REFUSED].filter((one) => summary.includes(one))).toEqual([head])
})

test('the verdict of a plan warns of a takeover only if that changes something', () => {
  expect(renderSummary(predicted('import'))).toMatch(/^## ⚠️[^#]*take over and change 1 existing/)
  expect(renderSummary(predicted('import', { differences: undefined }))).not.toMatch(/⚠️|Takeovers/)
})

test('with no values, the table has no columns for them', () => {
  const run = predicted('import', { differences: [{ path: 'days', before: null, after: null }] })
  expect(renderSummary(run)).toContain('| Resource | Value |\n| :-- | :-- |\n| `a.b` | `days` |\n')
})

test.each([
  'a | b',
  '`</code><img src=x>',
  '[link](https://example.com) @someone #1',
  'one\n\n# two',
  'a\\|b\\',
])('the value %j stays text in its cell', (text) => {
  const run = predicted('import', { differences: [{ path: text, before: text, after: text }] })
  const html = micromark(renderSummary(run), {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  })

  expect(/<h3>Takeovers<\/h3>.*?<tbody>(.*?)<\/tbody>/s.exec(html)[1]).toMatch(
    /^\n<tr>\n(<td align="left"><code>[^<\n]+<\/code><\/td>\n){4}<\/tr>\n$/,
  )
})
