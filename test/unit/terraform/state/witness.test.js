import { parseState } from '../../../../src/terraform/state/state.js'
import { Witness } from '../../../../src/terraform/state/witness.js'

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
