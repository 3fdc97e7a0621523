import fc from 'fast-check'
import {
  AddressError,
  contains,
  formatAddress,
  parseAddress,
  quote,
  unquote,
} from '../../../src/terraform/address.js'
import { parseEvent } from '../../../src/terraform/events/events.js'

const check = (arbitrary, assert) =>
  fc.assert(
    fc.property(arbitrary, (value) => void assert(value)),
    { seed: 1, numRuns: 1000 },
  )

const soup = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces) })
const text = fc.oneof(fc.string({ unit: 'binary' }), soup(...'$%{}"\\\nu0].é😀'))
const name = fc
  .stringMatching(/^[a-zé_][a-z\d_-]{0,6}$/)
  .filter((word) => !/^(data|module)$/.test(word))
const step = (more) =>
  fc.record(
    { name, key: fc.oneof(fc.nat(), text), ...more },
    { requiredKeys: ['name', ...Object.keys(more)] },
  )
const address = fc.record({
  modules: fc.array(step({}), { maxLength: 3 }),
  resource: step({ mode: fc.constantFrom('managed', 'data'), type: name }),
})

describe('addresses', () => {
  test('any address round-trips', () => {
    check(address, (parts) => expect(parseAddress(formatAddress(parts))).toEqual(parts))
  })

  test('any text is quoted on one line, with no interpolation, and round-trips', () => {
    check(text, (value) => {
      expect(quote(value)).not.toMatch(/\n|(?<!\$)\$\{|(?<!%)%\{/)
      expect(unquote(quote(value))).toBe(value)
    })
  })

  test('any text is an address or an AddressError', () => {
    const near = soup('module', 'data', 'a', '.', '.', '[', ']', '"', '\\', '0', ' ', '\\U00110000')
    const keyed = soup('\\', 'u', 'U', '0011', 'd800', 'ffff').map((key) => `a.b["${key}"]`)
    const outcomeOf = (value) => {
      try {
        return Array.isArray(parseAddress(value).modules)
      } catch (error) {
        return error instanceof AddressError
      }
    }
    check(fc.oneof(text, near, keyed), (value) => expect(outcomeOf(value)).toBe(true))
  })

  test.each(['', 'a', 'a.b.', 'a.b.c', 'a[0].b', 'a.b[x]', 'a.b["x]', 'data.a', 'a.b\nc.d'])(
    '%j is no address',
    (value) => expect(() => parseAddress(value)).toThrow(AddressError),
  )

  test.each([
    ['module.m', 'module.m["x"].a.b', true],
    ['a.b', 'a.b[0]', true],
    ['a.b', 'a.bc', false],
  ])('%s contains %s: %s', (outer, inner, expected) => {
    expect(contains(outer, inner)).toBe(expected)
  })
})

describe('events', () => {
  const resource = { addr: 'a.b' }
  const range = { filename: 'main.tf', start: { line: 1 }, end: { line: 2 } }
  const SAMPLES = [
    {
      type: 'apply_start',
      '@timestamp': '1970-01-01T00:00:01.000000Z',
      hook: { resource, action: 'create' },
    },
    {
      type: 'diagnostic',
      diagnostic: { severity: 'error', summary: 'No', detail: '', address: 'a.b', range },
    },
    { type: 'planned_change', change: { resource, action: 'update', importing: { id: 'x' } } },
    { type: 'change_summary', changes: { add: 1, change: 0, remove: 0, operation: 'plan' } },
    { type: 'outputs', outputs: { url: { sensitive: false, value: 'x' } } },
    { type: 'from_the_future' },
  ].map((event) => ({ '@message': 'said', ...event }))

  /** The value, with any of its parts swapped for anything. */
  function damaged(value) {
    const members = Object.entries(value).map(([key, member]) => [
      key,
      fc.oneof(
        {
          weight: 6,
          arbitrary: typeof member === 'object' ? damaged(member) : fc.constant(member),
        },
        { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 1 }) },
      ),
    ])
    return fc.record(Object.fromEntries(members))
  }

  test('each kind is read', () => {
    expect(SAMPLES.map((event) => parseEvent(JSON.stringify(event)))).toMatchObject([
      { type: 'apply_start', address: 'a.b', action: 'create', time: 1000 },
      { type: 'diagnostic', diagnostic: { summary: 'No', address: 'a.b' } },
      { type: 'planned_change', imports: true },
      { type: 'change_summary', counts: { add: 1, import: 0 } },
      { type: 'outputs', outputs: { url: { value: 'x' } } },
      { type: 'other', kind: 'from_the_future' },
    ])
  })

  test('any line, however damaged or cut, is some event that keeps its text', () => {
    const lines = fc.oneof(...SAMPLES.map(damaged)).map((event) => JSON.stringify(event))
    const cut = fc.tuple(lines, fc.nat(200)).map(([line, length]) => line.slice(0, length))
    check(fc.oneof(lines, lines, cut, fc.json(), text), (line) => {
      expect(parseEvent(line)).toMatchObject({ raw: line, message: expect.any(String) })
    })
  })
})
