import { withChanges } from '../../../../src/terraform/state/changes.js'
import {
  dropNullIdentity,
  fillAttributes,
  parseState,
} from '../../../../src/terraform/state/state.js'

const edit = (text, [address], change) =>
  withChanges(text, [{ kind: 'edit', address, edit: change }]).text

const stateOf = (instances, more) => ({
  ...{ version: 4, serial: 7, lineage: 'one', outputs: {}, check_results: null },
  resources: [{ mode: 'managed', type: 'a', name: 'b', provider: 'p', instances, ...more }],
})
const parse = (...args) => parseState(JSON.stringify(stateOf(...args)))

test('a backend with no state has no instances', () => {
  expect(parseState('\n')).toMatchObject({ serial: 0, instances: [] })
})

test('reads addresses, taints, deposed objects and null identities', () => {
  const instances = [
    { index_key: 'x"y', status: 'tainted', identity: { name: null } },
    { index_key: 0, deposed: 'abc', identity: { name: 'b', namespace: null } },
  ]
  expect(parse(instances, { module: 'module.m["é"]' }).instances).toMatchObject([
    { address: 'module.m["é"].a.b["x\\"y"]', tainted: true, deposed: false, nullIdentity: true },
    { address: 'module.m["é"].a.b[0]', tainted: false, deposed: true, nullIdentity: false },
  ])
})

test.each([
  [
    'an attribute of dynamic type',
    { value: { k: 'secret' }, type: ['object', { k: 'string' }] },
    'k',
  ],
  ['a map with the keys of such a wrapper', { value: 'public', type: 'secret' }, 'type'],
])('finds a marked value in %s', (_, data, key) => {
  const path = [
    { type: 'get_attr', value: 'data' },
    { type: 'index', value: { value: key, type: 'string' } },
  ]
  expect(parse([{ attributes: { data }, sensitive_attributes: [path] }]).marked).toEqual(['secret'])
})

test('an edit changes the serial and the current object of the address, and nothing else', () => {
  const kept = { private: 'abc', dependencies: ['c.d'], attributes: { id: 'x' } }
  const broken = { ...kept, identity: { name: null } }
  const others = [
    { ...broken, index_key: 0, deposed: 'abc' },
    { ...broken, index_key: 1 },
  ]
  const text = JSON.stringify(stateOf([{ ...broken, index_key: 0 }, ...others]))
  expect(JSON.parse(edit(text, ['a.b[0]'], dropNullIdentity))).toEqual({
    ...stateOf([{ ...kept, index_key: 0 }, ...others]),
    serial: 8,
  })
})

test.each(['9007199254740993', '0.12345678901234567890123'])(
  'an edit keeps every digit of %s',
  (digits) => {
    const text = JSON.stringify(stateOf([{ attributes: { n: 'N' } }])).replace('"N"', digits)
    expect(edit(text, ['a.b'], dropNullIdentity)).toContain(`"n":${digits}`)
  },
)

test('a filled attribute has the type of its literal', () => {
  const manifest = { list: ['x', 1, true, null] }
  const text = edit(
    JSON.stringify(stateOf([{ attributes: {} }])),
    ['a.b'],
    fillAttributes({ manifest }),
  )
  expect(JSON.parse(text).resources[0].instances[0].attributes.manifest).toEqual({
    value: manifest,
    type: ['object', { list: ['tuple', ['string', 'number', 'bool', 'dynamic']] }],
  })
})
