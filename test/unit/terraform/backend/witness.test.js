import { parseState } from '../../../../src/terraform/state/state.js'
import { Witness } from '../../../../src/terraform/backend/witness.js'

/** A state whose one object has this ID. A `!` marks it as tainted. */
function state(serial, id, value) {
  const attributes = { id: id?.replace('!', ''), value }
  const instances = id ? [{ attributes, status: id.endsWith('!') ? 'tainted' : undefined }] : []
  const resources = [{ mode: 'managed', type: 'a', name: 'b', instances }]
  return parseState(JSON.stringify({ serial, resources }))
}

const did = (action, outcome, id) => [{ address: 'a.b', action, outcome, id, ended: 1 }]

test.each([
  ['nothing, and it is the same', [], state(2, 'old'), false],
  ['nothing, and it has changed', [], state(2, 'old', 2), true],
  ['nothing, and it is gone', [], state(2), true],
  ['an update', did('update', 'errored'), state(2, 'old', 2), false],
  ['a delete that failed, and it is another', did('delete', 'errored'), state(2, 'new'), true],
  ['a create', did('create', 'complete', 'new'), state(2, 'new'), false],
  ['a create, and it is another', did('create', 'complete', 'new'), state(2, 'newer'), true],
  ['a create that failed', did('create', 'errored'), state(2, 'new!'), false],
  ['a create that failed, and it is whole', did('create', 'errored'), state(2, 'new'), true],
])("after an apply did %s: whether that is another's work", (_, operations, now, isOthers) => {
  const witness = new Witness()
  witness.see(now, { prior: state(1, 'old'), previous: state(1, 'old'), operations })
  expect(witness.others.has('a.b')).toBe(isOthers)
})

test('an address may be written until another run has written it', () => {
  const witness = new Witness()
  witness.see(state(1))
  witness.claim(['a.b'])
  witness.see(state(2, 'ours!'))
  expect(witness.others.size).toBe(0)

  witness.see(state(3, 'theirs!'))
  witness.see(state(3, 'theirs!'))
  expect(() => witness.claim(['a.b'])).toThrow('Another run has changed a.b')
})

/** Whether `now` is another's work, after an update from `before` to `after` has failed. */
function isOthers(name, [before, after, now], unknown) {
  const stateOf = (serial, value, etag) => {
    const instances = [{ attributes: { id: 'x', value, etag } }]
    const resources = [{ mode: 'managed', type: 'a', name: 'b', instances }]
    return parseState(JSON.stringify({ serial, resources, outputs: { o: { value } } }))
  }
  const change = { before: { value: before, etag: 1 }, after: { value: after, etag: 1 } }
  const plan = {
    changes: [{ address: 'a.b', action: 'update', ...change, unknown: { value: unknown } }],
    outputs: [{ name: 'o', isKnown: !unknown, before, after }],
    configuration: {
      root_module: {
        resources: [
          { address: 'a.b', mode: 'managed', type: 'a', name: 'b', expressions: { value: {} } },
        ],
      },
    },
  }
  const [witness, prior] = [new Witness(), stateOf(1, before, 1)]
  const operations = did('update', 'errored')
  witness.see(stateOf(2, now, 2), { prior, previous: prior, operations, plan })
  return witness.others.has(name)
}

describe.each(['a.b', 'output.o'])('%s', (name) => {
  test.each([
    ['the prior value', [1, 2, 1], undefined, false],
    ['the planned value', [1, 2, 2], undefined, false],
    ['a third value', [1, 2, 3], undefined, true],
    ['a value that the plan did not know', [1, undefined, 3], true, false],
    [
      'a third member',
      [
        ['a', 'b'],
        ['a', 'c'],
        ['a', 'd'],
      ],
      undefined,
      true,
    ],
  ])("whether %s is another's work", (_, values, unknown, expected) => {
    expect(isOthers(name, values, unknown)).toBe(expected)
  })
})

test.each([
  ['saved a document in another layout', ['{"a":1}', '{ "a": 2 }', '{"a":2}']],
  ['stopped between two members', [['a', 'b'], ['a', 'c'], ['a']]],
  ['raised a version in a block', [[{ a: 1, v: 1 }], [{ a: 2, v: 1 }], [{ a: 2, v: 2 }]]],
])("an update that has %s is this run's", (_, values) => {
  expect(isOthers('a.b', values)).toBe(false)
})
