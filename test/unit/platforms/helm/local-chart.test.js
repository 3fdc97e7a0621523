import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { localChart } from '../../../../src/platforms/helm/local-chart.js'
import { compareWith } from '../../../../src/platforms/helm/provenance.js'
import { inputsOf } from '../../../../src/platforms/inputs.js'

const root = fs.mkdtempSync(join(tmpdir(), 'chart-'))
afterAll(() => fs.rmSync(root, { recursive: true }))

const VALUES = { chart: './app', version: '1.0.0' }
const CHART = 'name: app\nappVersion: 2024-01-02\ndescription: |\n  Two\n  lines\n'
const PLAIN = { 'app/Chart.yaml': CHART, 'app/templates/a.yaml': 'a' }
const subchart = (at, text = 'b') => ({
  [`${at}/Chart.yaml`]: 'name: sub',
  [`${at}/templates/${'long/'.repeat(25)}b.yaml`]: text,
})
const RECORD = {
  ...{ version: 1, manifest: '', hooks: [] },
  chart: {
    metadata: {
      name: 'app',
      version: '1.0.0',
      appVersion: '2024-01-02',
      description: 'Two lines ',
    },
    templates: [{ name: 'templates/a.yaml', data: btoa('a') }],
  },
}

/** A new directory with the plain chart and these files. */
function checkout(files, command = '') {
  const directory = fs.mkdtempSync(join(root, 'it-'))
  for (const [name, text] of Object.entries({ ...PLAIN, ...files })) {
    fs.mkdirSync(dirname(join(directory, name)), { recursive: true })
    fs.writeFileSync(join(directory, name), text)
  }
  if (command) execFileSync('sh', ['-ec', command], { cwd: directory })
  return directory
}
const digestOf = (directory, values = VALUES) => inputsOf('helm_release', values, directory).digest
const verdictOn = (directory, { record, ...more } = {}) =>
  compareWith({ ...RECORD, ...record }, { values: VALUES, directory, ...more })

test.each([
  ['same', 'no edit', {}],
  ['same', 'a byte order mark', { 'app/templates/a.yaml': '\ufeffa' }],
  ['same', "an editor's file", { 'app/templates/.a.yaml.swp': '' }],
  ['same', 'a lock file', { 'app/Chart.lock': 'generated: now' }],
  ['other', 'a new appVersion', { 'app/Chart.yaml': CHART.replace('-02', '-03') }],
  ['other', 'a new annotation', { 'app/Chart.yaml': `${CHART}annotations: { a: b }` }],
  ['other', 'a new template of any name', { 'app/templates/b.json': '{}' }],
  ['other', 'a new CRD', { 'app/crds/b.yaml': '' }],
  ['same', 'a new file that no template reads', { 'app/files/b': '' }],
  ['same', 'a placeholder for subcharts', { 'app/charts/.gitkeep': '' }],
  ['unproven', 'a subchart', subchart('app/charts/sub')],
  ['unproven', 'one to fetch', { 'app/Chart.yaml': `${CHART}dependencies: [{ name: sub }]` }],
])('with no journal, a chart is %s after %s', (verdict, _, files) => {
  expect(verdictOn(checkout(files))).toBe(verdict)
})

test.each([
  ['same', 'appVersion: 1.10', { appVersion: '1.1' }],
  ['same', 'appVersion: 20240102.1', { appVersion: '2.0240102e+07' }],
  ['same', 'appVersion: 1234e12', { appVersion: '1.234e+15' }],
  ['other', 'appVersion: 202401021201', { appVersion: '202401021200' }],
  ['other', 'appVersion: "1.10"', { appVersion: '1.1' }],
  ['other', 'appVersion: 0', {}],
  ['same', 'appversion: "2"', { appVersion: '2' }],
  ['same', 'description: "a\u200db"', { description: 'ab' }],
  ['same', 'annotations: { a: , b: yes }', { annotations: { a: '', b: 'true' } }],
  ['same', 'maintainers: [{ name: a, url: "", github: b }]', { maintainers: [{ name: 'a' }] }],
  ['other', 'maintainers: [{ name: b }]', { maintainers: [{ name: 'a' }] }],
  ['other', 'keywords: []', { keywords: ['a'] }],
])('a chart is %s with %j, if the record has %j', (verdict, line, fields) => {
  const chart = { ...RECORD.chart, metadata: { name: 'app', version: '1.0.0', ...fields } }
  const directory = checkout({ 'app/Chart.yaml': `name: app\n${line}` })
  expect(verdictOn(directory, { record: { chart } })).toBe(verdict)
})

test.each([
  ['other', 'files/b.json'],
  ['other', 'b.conf'],
  ['unproven', 'tfplan'],
  ['same', '.git/index'],
  ['same', '.terraform/modules/modules.json'],
  ['same', '.terraform.tfstate.lock.info'],
  ['same', 'terraform.tfstate'],
  ['same', 'terraform.tfstate.backup'],
])('a chart that reads files is %s once %s is edited, added or removed', (verdict, name) => {
  const text = '{{ .Files.Glob "files/*" }} {{ .Files.Get .Values.file }}'
  const verdictAfter = (files, now) => {
    const chart = { ...RECORD.chart, templates: [{ name: 'templates/a.yaml', data: btoa(text) }] }
    const values = { ...VALUES, values: ['file: b.conf'] }
    const record = { chart: { ...chart, files }, config: { file: 'b.conf' } }
    return verdictOn(checkout({ 'app/templates/a.yaml': text, ...now }), { record, values })
  }
  const [then, now] = [[{ name, data: btoa('old') }], { [`app/${name}`]: 'new' }]

  expect(verdictAfter(then, { [`app/${name}`]: 'old' })).toBe('same')
  for (const sides of [
    [then, now],
    [[], now],
    [then, {}],
  ])
    expect(verdictAfter(...sides)).toBe(verdict)
})

test("the digest leaves out a subchart's .git", () => {
  const withIndex = (text) =>
    checkout({ ...subchart('app/charts/sub'), 'app/charts/sub/.git/index': text })
  expect(digestOf(withIndex('1'))).toBe(digestOf(withIndex('2')))
})

test('a chart whose only subchart has been removed is another', () => {
  const record = { manifest: '---\n# Source: app/charts/sub/templates/b.yaml\n' }
  expect(verdictOn(checkout({}), { record })).toBe('other')
})

test.each([
  ['same', 'a'],
  ['other', 'edited'],
])('a packed chart is %s with the template "%s"', (verdict, text) => {
  const directory = checkout({ 'app/templates/a.yaml': text }, 'tar czf app-1.0.0.tgz app')
  expect(verdictOn(directory, { values: { ...VALUES, chart: 'app-1.0.0.tgz' } })).toBe(verdict)
})

const pack = (format) => `mkdir app/charts; tar czf app/charts/sub-1.tgz --format ${format} sub`

test.each([
  ['a folder', 'mkdir app/charts; mv sub app/charts'],
  ['a link', 'mkdir app/charts; ln -s ../../sub app/charts/sub'],
  ['a ustar archive', pack('ustar')],
  ['a pax archive', pack('pax')],
  ['a GNU archive', pack('gnu')],
])('the digest tells whether a subchart in %s was edited', (_, command) => {
  const digest = digestOf(checkout(subchart('sub'), command))
  const later = `find sub -exec touch -t 203001010000 {} +; ${command}`
  const withLock = { ...subchart('sub'), 'sub/Chart.lock': 'generated: now' }

  expect(verdictOn(checkout(withLock, later), { digest })).toBe('same')
  expect(verdictOn(checkout(subchart('sub', 'edited'), command), { digest })).toBe('other')
})

test("the digest tells of a default that the chart no longer gives a subchart's value", () => {
  const files = subchart('app/charts/sub')
  const digest = digestOf(checkout({ ...files, 'app/values.yaml': 'sub: { size: 1 }' }))
  expect(verdictOn(checkout(files), { digest })).toBe('other')
})

test.each([
  ['unproven', 2],
  ['other', 4],
])("a chart is %s with a global of %d, whatever it gives a subchart's", (verdict, size) => {
  const values = { global: { size: 2 }, sub: { global: { size: 2 } } }
  const directory = checkout({
    ...subchart('app/charts/sub'),
    'app/values.yaml': `global: { size: ${size} }\nsub: { global: { size: 3 } }`,
  })
  expect(verdictOn(directory, { record: { chart: { ...RECORD.chart, values } } })).toBe(verdict)
})

test('only the digest tells that a chart comes from another repository', () => {
  const values = { chart: 'app', repository: 'https://a.example', version: '1.0.0' }
  const digest = digestOf(root, values)
  const fork = { ...values, repository: 'https://b.example' }

  expect(verdictOn(root, { values })).toBe('same')
  expect(verdictOn(root, { values, digest })).toBe('same')
  expect(verdictOn(root, { values: fork, digest })).toBe('other')
})

test.each([
  ['*.bak', ['a.bak', 'x/a.bak'], ['a.bak2', 'abak']],
  ['tmp/', ['tmp/a', 'x/tmp/a'], ['y/tmp']],
  ['/a?', ['ab'], ['x/ab']],
  ['x/[a-c]', ['x/b'], ['y/x/b', 'x/d']],
  ['# a\n\n  b  ', ['b'], ['# a']],
  ['*.bak\n!*', ['a.bak'], ['a']],
  ['![^x]*', ['x1'], ['a']],
  ['\ufeffa\r\nb\r\n', ['a', 'b'], ['c']],
])('the .helmignore %j leaves out %j, and not %j', (rules, ignored, kept) => {
  const files = Object.fromEntries([...ignored, ...kept].map((name) => [`app/${name}`, '']))
  const chart = localChart(VALUES, checkout({ ...files, 'app/.helmignore': rules }))
  expect([...ignored, ...kept].filter((name) => chart.files.has(name))).toEqual(kept)
})

test('an archive gives each of its files whole, be it empty or large', () => {
  const files = { 'app/empty': '', 'app/large': 'é'.repeat(2 ** 20) }
  const directory = checkout(files, 'tar czf app.tgz app')
  const [packed, unpacked] = ['app.tgz', 'app'].map(
    (chart) => localChart({ chart }, directory).files,
  )
  const texts = (all) => Object.fromEntries([...all].map(([name, data]) => [name, data.toString()]))
  expect(texts(packed)).toEqual(texts(unpacked))
})

test('an archive that is cut short is not taken for a smaller one', () => {
  const directory = checkout({}, 'tar cf - app/Chart.yaml | head -c 520 | gzip > app.tgz')
  expect(() => localChart({ chart: 'app.tgz' }, directory)).toThrow()
})
