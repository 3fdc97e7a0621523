import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listSamples } from '../e2e/support/samples.js'

const ROOT = join(import.meta.dirname, '../..')
const read = (file) => readFileSync(join(ROOT, file), 'utf8')
const docs = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)

const pages = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', 'test/hostile/README.md', ...docs]

test.each(pages)('every file that %s links to exists', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target)

  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([])
})

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test('every section that a page links to exists', () => {
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)#([\w-]+)\)/g)].flatMap(([link, file, anchor]) =>
      anchorsOf(file ? join(dirname(page), file) : page).includes(anchor) ? [] : `${page}: ${link}`,
    ),
  )

  expect(broken).toEqual([])
})

test('the README lists every page of docs/', () => {
  expect(docs.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
})

test.each(listSamples())('a test holds the sample in $page to a real run', ({ page, file }) => {
  expect(read(file)).toContain(`expectSample('${page}'`)
})

test('every test that the safety page cites exists', () => {
  const cited = [...read('docs/safety.md').matchAll(/\]\(\.\.\/([^)]+)\): "([^"]+)"/g)]

  expect(cited.length).toBeGreaterThan(20)
  expect(
    cited.filter(([, file, name]) => !read(file).includes(name)).map(([cite]) => cite),
  ).toEqual([])
})
