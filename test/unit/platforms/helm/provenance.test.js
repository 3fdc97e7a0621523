import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { compareWith } from '../../../../src/platforms/helm/provenance.js'
import { valuesFor } from '../../../../src/platforms/helm/values.js'
import { parseJson } from '../../../../src/support/json.js'

const set = (name, value, type) => ({ set: [{ name, value, type }] })

test.each([
  [{ values: ['a: { b: 1, c: [1] }', '', 'a: { c: [2] }'] }, { a: { b: 1, c: [2] } }],
  [{ values: ['a: { b: yes }'], ...set('a.c', '007') }, { a: { b: true, c: '007' } }],
  [set('a\\.b.c[1].d', 'TRUE'), { 'a.b': { c: [null, { d: true }] } }],
  [set('a', '12', 'string'), { a: '12' }],
  [set('a', 'x\\,y'), { a: 'x,y' }],
  [{ set_list: [{ name: 'a', value: ['1', 'x'] }] }, { a: [1, 'x'] }],
  [{ ...set('a', '1'), set_sensitive: [{ name: 'a', value: 'null' }] }, { a: null }],
  [set('a', 'x,b=y'), undefined],
  [set('a', '{x}'), undefined],
  [set('a', 'x', 'literal'), undefined],
])('the values for %j', (args, values) => {
  expect(valuesFor(args)).toEqual(values)
})

test.each([
  ...['22:22', '03:00.5', '2024-01-02', '.', 'e5', '1.2.3', '12e4567'].map((text) => [text, text]),
  ...Object.entries({ '0644': 420, '0o14': 12, '089': 89, '-0x1F': -31, '1_000': 1000 }),
  ...Object.entries({ '1e3': 1000, '.5': 0.5, '1.10': 1.1, '!!int "7"': 7, '!!str 7': '7' }),
])('Helm reads %s as %j', (text, value) => {
  expect(valuesFor({ values: [`a: ${text}`] })).toEqual({ a: value })
})

test('an anchor may be used any number of times', () => {
  const values = [`a: &a { x: 1 }\nb:\n${'- <<: *a\n'.repeat(120)}`]
  expect(valuesFor({ values }).b).toEqual(Array(120).fill({ x: 1 }))
})

const directory = mkdtempSync(join(tmpdir(), 'chart-'))
afterAll(() => rmSync(directory, { recursive: true }))
mkdirSync(join(directory, 'local/templates'), { recursive: true })
writeFileSync(join(directory, 'local/Chart.yaml'), 'name: app')
writeFileSync(join(directory, 'local/templates/a.yaml'), 'a')

const ARGUMENTS = { chart: 'repo/app', version: 'v1.0.0', values: ['size: 1'] }
const HIDDEN = { set_wo_revision: 1 }
const POSTRENDER = { postrender: { binary_path: 'x' } }
const template = (text) => ({ templates: [{ name: 'templates/a.yaml', data: btoa(text) }] })

test.each([
  ['same', {}, {}],
  ['same', { chart: 'oci://example.com/charts/app' }, {}],
  ['other', { chart: 'repo/another' }, {}],
  ['other', { version: '1.0.1' }, {}],
  ['other', { values: ['size: 2'] }, {}],
  ['other', { values: null }, {}],
  ['same', { chart: './local' }, { chart: template('a') }],
  ['other', { chart: './local' }, { chart: template('b') }],
  ['other', { chart: './local' }, {}],
  ['other', { chart: './local' }, { chart: { ...template('a'), values: { old: 1 } } }],
  ['unknown', {}, { unknown: { values: [true] } }],
  ['unknown', HIDDEN, {}],
  ['unknown', POSTRENDER, {}],
  ['unproven', POSTRENDER, { recorded: { ...ARGUMENTS, ...POSTRENDER } }],
  ['same', HIDDEN, { recorded: { ...ARGUMENTS, ...HIDDEN } }],
  ['other', HIDDEN, { recorded: { ...ARGUMENTS, ...HIDDEN }, version: 2 }],
  ['other', { set_wo_revision: 2 }, { recorded: { ...ARGUMENTS, ...HIDDEN } }],
])('a revision is %s for %j, given %j', (verdict, args, { chart, version = 1, ...facts }) => {
  const metadata = { name: 'app', version: '1.0.0' }
  const record = {
    version,
    manifest: '',
    hooks: [],
    config: { size: 1 },
    chart: { metadata, ...chart },
  }
  const values = { ...ARGUMENTS, ...args }
  expect(compareWith(record, { values, directory, ...facts })).toBe(verdict)
})

test.each([
  ['same', { values: ['id: 12345678901234567890'] }, '12345678901234567000'],
  ['same', set('id', '1234567890123456789'), '1234567890123456789'],
  ['other', set('id', '1234567890123456788'), '1234567890123456789'],
  ['same', set('id', '12345678901234567890'), '"12345678901234567890"'],
])('a revision is %s for %j, if Helm has recorded %s', (verdict, args, id) => {
  const chart = { metadata: { name: 'app', version: '1.0.0' } }
  const record = { manifest: '', hooks: [], config: parseJson(`{"id":${id}}`), chart }
  const values = { ...ARGUMENTS, values: null, ...args }
  expect(compareWith(record, { values, directory })).toBe(verdict)
})
