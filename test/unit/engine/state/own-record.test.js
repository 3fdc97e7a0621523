import { droppedArguments, ignoredBy } from '../../../../src/engine/observe/ignored.js'
import { ownImport } from '../../../../src/engine/act/own-record.js'
import { jsonBlocks } from '../../../../src/terraform/hcl/json-syntax.js'

const blockOf = (list, names = []) => ({
  attributes: new Map(names.map((name) => [name, ''])),
  blocks: [{ type: 'lifecycle', attributes: new Map([['ignore_changes', list]]) }],
})
const inJson = (list) =>
  jsonBlocks({ resource: { t: { a: { lifecycle: { ignore_changes: list } } } } })[0]

test.each([
  [blockOf('all'), ['set', 'values', 'tags']],
  [blockOf('[\n  set, # values,\n  "tags",\n]'), ['set', 'tags']],
  [blockOf('[set[0].values, tags["values"], tags["all"], a.set]'), []],
  [inJson(['tags["set"]', 'values']), ['values']],
  [inJson('all'), ['set', 'values', 'tags']],
  [undefined, []],
])('the attributes that are ignored whole, %#', (block, names) => {
  expect(['set', 'values', 'tags'].filter(ignoredBy(block))).toEqual(names)
})

test.each([
  [{ after: { set: [{ value: '1' }] } }, undefined, ['set']],
  [{ after: { set: [{ value: '1' }] } }, { set: [{ value: '2' }] }, []],
  [{ after: { set: null, values: ['a'] } }, undefined, []],
  [{ unknown: { set: [{ value: true }] } }, { set: [{ name: 'a' }] }, ['set']],
  [{ unknown: { set: [{ value: true }] } }, { set: [{ value: '2' }] }, []],
])('what an upgrade to %j would lose if state has %j', (change, recorded, names) => {
  const planned = { type: 'helm_release', ...change }
  expect(droppedArguments(blockOf('[set]'), planned, recorded)).toEqual(names)
})

test('of any other type, only an ignored argument that the import lacks is recorded', async () => {
  const after = { password: 'secret', zone: 'a', body: { a: 1 }, size: 2 }
  const attributes = { password: {}, zone: {}, body: { type: 'dynamic' }, size: {} }
  const block = blockOf('[password, zone, body]', Object.keys(after))
  const stack = {
    sources: { configuration: async () => ({ resource: () => block }) },
    schemas: async () => new Map([['p', { db: { block: { attributes } } }]]),
  }
  const create = { type: 'db', provider: 'p', after, afterSensitive: { password: true } }
  const instance = { attributes: { password: null, zone: 'b', body: null, size: null } }

  const {
    edits: [edit],
  } = await ownImport({ stack }, create, 'id')
  edit(instance)

  const body = { value: { a: 1 }, type: ['object', { a: 'number' }] }
  expect(instance).toEqual({
    attributes: { password: 'secret', zone: 'b', body, size: null },
    sensitive_attributes: [[{ type: 'get_attr', value: 'password' }]],
  })
})
