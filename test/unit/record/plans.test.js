import { plansOf } from '../../../src/record/plans.js'

const address = 'a.b'
const plan = { toAdd: 1, toChange: 0, toDestroy: 1, changes: [{ address, action: 'replace' }] }

test.each([
  ['nothing', [], 0],
  ['a change, once it is updated', [{ type: 'operation-begun', address, action: 'update' }], 1],
])('an object that is kept and not replaced counts as %s', (_, later, toChange) => {
  const kept = { type: 'found-kept', address, isSpared: true }
  const events = [{ type: 'plan-adopted', plan }, kept, ...later, { type: 'plan-completed' }]
  expect(plansOf([events]).plan).toMatchObject({ toAdd: 0, toChange, toDestroy: 0 })
})
