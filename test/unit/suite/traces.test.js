import { hazardsOfRecord, UNSEEN_END } from '../../../src/suite/shim/hazards.js'
import { Traces } from '../../../src/suite/traces.js'

const A = 'lab_thing.a'
const STOP = { kind: 'failure', class: 'transient' }
const failure = (more) => ({ address: A, status: 'stopped', ...more })
const write = (action, address = A) => [{ address, action, isComplete: false }]
const state = (addresses = [], tainted = []) => ({ addresses, tainted })
const trace = (id, more) => ({
  ...{ id, isOver: true, directory: 'a', lineage: 'one' },
  ...{ hasEmptied: false, hazards: [], errors: [], ...more },
})

const BARRED = { failures: [failure({ forbidsRerun: true })] }
const REFUSED = { failures: [failure()] }
const LEFT = {
  failures: [failure({ address: null }), failure({ status: 'left', forbidsRerun: true })],
}
const CUT = { stop: { kind: 'cancelled' }, inFlight: [{ address: A }] }
const REPLACED = { stop: null, plan: { changes: [{ address: A, action: 'replace' }] } }

test.each([
  ['a refused create', REFUSED, write('create'), state(), 'at once'],
  ['a failed update', BARRED, write('update'), state([A]), 'after a destroy'],
  ['one that another failure has left', LEFT, write('update'), state([A]), 'after a destroy'],
  ['a tainted create', REFUSED, write('create'), state([A], [A]), 'after a destroy'],
  ['a taint that was there before a plan failed', REFUSED, [], state([A], [A]), 'at once'],
  ['a create that is not in state', BARRED, write('create'), state(), 'never'],
  ['the same, beside the object that it replaces', BARRED, write('create'), state([A]), 'never'],
  ['an interrupted update', CUT, write('update'), state([A]), 'after a destroy'],
  ['an interrupted create', CUT, write('create'), state(), 'never'],
  ['unsaved state', { ...REFUSED, unsavedState: 'f' }, write('update'), state([A]), 'never'],
  ['state that cannot be read', REFUSED, write('create'), undefined, 'never'],
  ['a stop that no failure explains', {}, write('create'), state(), 'never'],
  ['a stale plan', { stop: { ...STOP, class: 'stale-plan' } }, [], state([A]), 'after a destroy'],
  ['a replacement on request', REPLACED, write('create'), state([A]), 'after a destroy'],
])('%s', (_, record, begun, left, when) => {
  const whole = { stop: STOP, failures: [], inFlight: [], unsavedState: null, ...record }
  const call = trace('1', { hazards: hazardsOfRecord(whole, { begun, state: left }, [A]) })
  const allows = (...calls) => new Traces(calls).obstacle === undefined

  const later = allows(call, trace('2', { hasEmptied: true })) ? 'after a destroy' : 'never'

  expect(allows(call) ? 'at once' : later).toBe(when)
})

test('only a later destroy of the same state counts', () => {
  const call = trace('1', { hazards: [{ address: A, fact: 'It failed.', isInState: true }] })
  const destroy = (more) => trace('2', { hasEmptied: true, ...more })
  const others = [
    [destroy(), call],
    [call, destroy({ lineage: 'two' })],
    [call, destroy({ directory: 'b' })],
  ]
  expect(others.map((calls) => new Traces(calls).isUndone('1', A))).toEqual([false, false, false])
  expect(new Traces([call, destroy()]).isUndone('1', A)).toBe(true)
})

test('a call that began and never ended forbids a rerun', () => {
  const begun = trace('1', { isOver: undefined, hazards: [UNSEEN_END] })
  expect(new Traces([begun]).obstacle).toEqual({
    code: 'rerun-hazard',
    values: ['a', UNSEEN_END.fact],
  })
  expect(new Traces([trace('1'), begun]).obstacle).toBeUndefined()
})

test.each([
  [A, true, [true]],
  [A, false, []],
  ['terraform_data.a', true, []],
])('whether a replacement of %s (done: %s) bars a rerun until a destroy', (address, done, bars) => {
  const record = { stop: null, plan: { changes: [{ address, action: 'replace', done }] } }
  const hazards = hazardsOfRecord(record, { begun: write('create', address) }, [])
  expect(hazards.map(({ isInState }) => isInState)).toEqual(bars)
})
