import { withChanges as attempt } from '../../../../src/terraform/state/changes.js'
import { parseState } from '../../../../src/terraform/state/state.js'

const object = (id, more) => ({ attributes: { id }, ...more })
const block = (name, ...instances) => ({ mode: 'managed', type: 't', name, instances })
const state = (...resources) => JSON.stringify({ version: 4, lineage: 'l', serial: 7, resources })
const contentOf = (text) =>
  parseState(text).instances.map(
    ({ address, values, deposed }) => `${address} ${values.id}${deposed ? ' deposed' : ''}`,
  )

function withChanges(...args) {
  const { text, leftOut } = attempt(...args)
  for (const problem of leftOut.values()) throw new Error(problem)
  return text
}

const copyInstances = (source, text, addresses) =>
  withChanges(
    text,
    addresses.map((address) => ({ kind: 'copy', address, source })),
  )
const changed = (text, address, ...kinds) =>
  withChanges(
    text,
    kinds.map((kind) => ({ kind, address })),
  )

const KEYED = block('a', object('x', { index_key: 'x' }), object('y', { index_key: 'y' }))

test('only the objects that are asked for are copied, into the next serial', () => {
  const here = state(block('a', object('z', { index_key: 'z' })))
  const copied = copyInstances(state(KEYED, block('b', object('b'))), here, ['t.a["y"]'])
  expect(contentOf(copied)).toEqual(['t.a["z"] z', 't.a["y"] y'])
  expect(JSON.parse(copied)).toMatchObject({ version: 4, lineage: 'l', serial: 8, resources: [{}] })
})

test('a backend with no state gets one, with a lineage and no outputs', () => {
  const source = { version: 4, lineage: '', outputs: { o: { value: 1 } }, resources: [KEYED] }
  const copied = JSON.parse(copyInstances(JSON.stringify(source), '\n', ['t.a["x"]']))
  expect(copied).toMatchObject({ version: 4, serial: 1, lineage: expect.stringMatching(/.{36}/) })
  expect(copied.outputs).toEqual({})
})

test.each([
  ['that state has already', state(block('a', object('new'))), state(block('a', object('old')))],
  [
    'that the source has only in a module',
    state({ ...block('a', object('m')), module: 'module.m' }),
    state(),
  ],
  [
    'that the source has only as deposed',
    state(block('a', object('d', { deposed: '1' }))),
    state(),
  ],
])('an address %s is not copied', (_, source, here) => {
  expect(() => copyInstances(source, here, ['t.a'])).toThrow('t.a cannot be copied')
})

test.each([
  [['drop'], ['t.a older deposed']],
  [['drop-deposed'], ['t.a old']],
  [['drop-deposed', 'drop'], []],
])('%j leaves the rest, and a data source of the same name', (kinds, left) => {
  const both = block('a', object('old'), object('older', { deposed: '1' }))
  const text = state(both, { ...block('a', object('read')), mode: 'data' })
  expect(contentOf(changed(text, 't.a', ...kinds))).toEqual([...left, 'data.t.a read'])
})

describe('a parked object', () => {
  const parked = changed(state(KEYED), 't.a["x"]', 'park')
  const unparkInstances = (text) => changed(text, 't.a["x"]', 'unpark')

  test('comes back as deposed once its successor is there', () => {
    const successor = state(block('a', object('new', { index_key: 'x' })))
    expect(
      contentOf(unparkInstances(copyInstances(successor, parked, ['t.a["x"]']))).sort(),
    ).toEqual(['t.a["x"] new', 't.a["x"] x deposed', 't.a["y"] y'])
  })

  test('follows a successor that has come in the same write, as Terraform would save them', () => {
    const [address, source] = ['t.a["x"]', state(block('a', object('new', { index_key: 'x' })))]
    const written = withChanges(parked, [
      { kind: 'copy', address, source },
      { kind: 'unpark', address },
    ])
    expect(contentOf(written).filter((one) => one.startsWith(address))).toEqual([
      `${address} new`,
      `${address} x deposed`,
    ])
  })

  test('comes back as it was if none is', () => {
    expect(JSON.parse(unparkInstances(parked)).resources).toEqual([KEYED])
  })
})

test('a number that is too long for a double is kept', () => {
  const text = state(block('a', object('BIG'))).replace('"BIG"', '12345678901234567891')
  expect(withChanges(text, [])).toContain('12345678901234567891')
})

test.each(['taint', 'untaint', 'drop-identity'])(
  '%s fails where state has no current object',
  (kind) => {
    expect(() => changed(state(block('a', object('d', { deposed: '1' }))), 't.a', kind)).toThrow(
      't.a',
    )
  },
)

test('only what is tainted is untainted', () => {
  const tainted = changed(state(block('a', object('a'))), 't.a', 'taint')
  expect(parseState(tainted).instances).toMatchObject([{ tainted: true }])
  const untainted = changed(tainted, 't.a', 'untaint')
  expect(parseState(untainted).instances).toMatchObject([{ tainted: false }])
  expect(() => changed(untainted, 't.a', 'untaint')).toThrow('not tainted')
})

test('an address whose change does not fit is left out, and the rest are made', () => {
  const tainted = state(block('a', object('a', { status: 'tainted' })), block('b', object('b')))
  const { text, leftOut } = attempt(
    tainted,
    ['t.b', 't.a'].map((address) => ({ kind: 'untaint', address })),
  )
  expect([...leftOut.keys()]).toEqual(['t.b'])
  expect(parseState(text).instances).toMatchObject([{ tainted: false }, { tainted: false }])
})

test('an object that is parked twice still comes back', () => {
  const twice = changed(changed(state(block('a', object('a'))), 't.a', 'park'), 't.a', 'park')
  expect(contentOf(changed(twice, 't.a', 'unpark'))).toEqual(['t.a a'])
})
