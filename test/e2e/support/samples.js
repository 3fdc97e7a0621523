// The README and each guide quote one job summary. A test that causes that failure anyway holds the
// quotation to the real summary, and `npm run samples` runs those tests to rewrite it.
import fs from 'node:fs'
import { join } from 'node:path'

const ROOT = join(import.meta.dirname, '../../..')
const SAMPLE =
  /^(?<mark><!-- Sample from (?<file>\S+): "(?<test>.+)" -->\n<!-- prettier-ignore -->\n)(?<quote>(?:>.*\n)+)/m

const read = (page) => fs.readFileSync(join(ROOT, page), 'utf8')

/** Each `page` that has a sample, with the `file` and a part of the name of its `test`. */
export function listSamples() {
  const guides = fs.readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'))
  return ['README.md', ...guides.map((name) => `docs/${name}`)].flatMap((page) => {
    const { file, test } = SAMPLE.exec(read(page))?.groups ?? {}
    return file ? { page, file, test } : []
  })
}

/** Expects `page` to quote the first `sections` of the run's summary, without what is folded away. */
export function expectSample(page, { summary }, sections) {
  const text = read(page)
  const [shown, real] = [SAMPLE.exec(text).groups.quote, quotation(summary, sections)]
  if (process.env.TF_RECOVER_WRITE_SAMPLES && steady(shown) !== steady(real)) {
    const rewritten = text.replace(SAMPLE, (_, mark) => mark + real)
    fs.writeFileSync(join(ROOT, page), rewritten)
    return
  }
  // If the page is out of date, run `npm run samples`.
  expect(steady(shown)).toBe(steady(real))
}

/** Headings become bold text, so that they stay out of the page's own outline. */
function quotation(summary, sections) {
  return summary
    .replace(/<details>.*?<\/details>/gs, '')
    .split(/^(?=##+ )/m, sections)
    .join('')
    .replace(/^##+ (.+)$/gm, '**$1**')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .split('\n')
    .map((line) => `${`> ${line}`.trimEnd()}\n`)
    .join('')
}

/** Without what differs from one run to the next. */
const steady = (text) =>
  text
    .replace(/\b\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/\b(?:[\d.]+[hms])+\b/g, 'DURATION')
    .replace(/\b[\da-f]{8,}\b/g, 'ID')
