// What every rendering says first: what happened, to what, and where.
import fs from 'node:fs'
import { join } from 'node:path'
import { FAILURE_CLASSES } from '../../../src/diagnose/types.js'
import { closingText } from '../../../src/report/log/closing.js'
import { prose } from '../../../src/report/summary/markdown.js'
import { renderSummary } from '../../../src/report/summary/summary.js'
import { cleanupLabel, headline, placeOf } from '../../../src/report/verdict.js'
import { failedRun, record, recovered, refused } from './records.js'

const SRC = join(import.meta.dirname, '../../../src')
const headlineOf = (failure, run) => headline(failedRun([refused('a.b', failure)], run))

describe('the headline', () => {
  test.each(FAILURE_CLASSES)('of a %s failure has words in place of the class', (name) => {
    expect(headlineOf({ class: name })).toMatch(/^Apply failed(: [\w ,]+)?$/)
  })

  test('goes by the code of a stop, or by its rule, before a class that was borrowed', () => {
    const stopped = (code) =>
      headline(record({ stop: { kind: 'failure', class: 'stale-plan', code, message: '' } }))
    expect(stopped('stored-plan-not-authentic')).not.toBe(stopped('plan-is-stale'))
    const lost = { class: 'permanent', rule: 'left-out-of-state' }
    expect(headlineOf(lost)).not.toBe(headlineOf({ class: 'permanent' }))
  })

  test('names only rules that exist', () => {
    const read = (file) => fs.readFileSync(join(SRC, file), 'utf8')
    const others = fs
      .readdirSync(SRC, { recursive: true })
      .filter((file) => file.endsWith('.ts') && !file.startsWith('report'))
      .map(read)
      .join('')
    const rules = read('report/stop-headline.ts').match(/(?<=^ {2}\[)'[a-z-]+'/gm)
    expect(rules.filter((rule) => !others.includes(rule))).toEqual([])
  })

  test("does not put a script's own failure down to its apply", () => {
    const script = { command: 'run', isScript: true, stacks: [{ command: 'apply' }] }
    expect(headlineOf({ nextStep: { code: 'read-test-output' } }, script)).toMatch(/^Script failed/)
    expect(headlineOf({}, script)).toMatch(/^Apply failed/)
  })
})

test.each([renderSummary, closingText])('%p shows where each failure is', (render) => {
  const at = (file, more) => ({ location: { file, line: 7, endLine: 9, ...more } })
  const text = render(
    failedRun([
      refused('a.b', at('stopped.tf')),
      refused(null, at('m/out.tf', { block: 'module.m.output.url' })),
      recovered(at('recovered.tf')),
    ]),
  )
  for (const part of ['stopped.tf:7', 'm/out.tf:7', 'module.m.output.url', 'recovered.tf:7'])
    expect(text).toContain(part)
})

test("a place in Terragrunt's copy is shown without its digests", () => {
  const location = { file: 'app/.terragrunt-cache/Zx1/9Qw/db/main.tf', line: 2 }
  expect(placeOf({ location })).toBe('app/.terragrunt-cache/…/db/main.tf:2')
})

test.each([
  ['stack/c', 'c'],
  ['stack', 'stack'],
  ['stacks/c', 'stacks/c'],
])('the cleanup of %s goes by the name %s', (stack, name) => {
  expect(cleanupLabel({ stack, workspace: 'default' }, record())).toBe(name)
})

test('an address with a space in its key is one piece of code', () => {
  expect(prose('Left module.m["a b"].x.y["c d"], and x.z.')).toBe(
    'Left `module.m["a b"].x.y["c d"]`, and x.z.',
  )
})

test('the way on for an object that does not exist is not folded away', () => {
  const alternative = { code: 'assume-absent', text: 'Or say that it is absent.' }
  const failure = refused('a.b', { nextStep: { text: 'Import it.', alternative } })
  const inView = renderSummary(failedRun([failure])).replace(/<details>.*?<\/details>/gs, '')
  expect(inView).toContain(alternative.text)
})
