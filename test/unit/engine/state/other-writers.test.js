import { beyond } from '../../../../src/engine/run/plan/other-writers.js'
import { parsePlan } from '../../../../src/terraform/plan/plan.js'

function plan(actions, before, after) {
  const change = { actions: actions.split(','), before, after, after_unknown: {} }
  const changes = [{ address: 'a.b', mode: 'managed', type: 'a', change }]
  return parsePlan(JSON.stringify({ resource_changes: changes }))
}

const object = (x, y, id = 'old') => ({ id, x, y })
const UPDATE = plan('update', object(1, 1), object(2, 2))
const DELETE = plan('delete', object(1, 1), null)
const KEPT = plan('no-op', object(1, 1), object(1, 1))

test.each([
  ['the same update', UPDATE, UPDATE, true],
  ['nothing', UPDATE, plan('no-op', object(2, 2), object(2, 2)), true],
  ['the half that the other run left', UPDATE, plan('update', object(2, 1), object(2, 2)), true],
  ['the same delete', DELETE, DELETE, true],
  ["an update of the other run's value", UPDATE, plan('update', object(3, 1), object(2, 2)), false],
  ['an update to other values', UPDATE, plan('update', object(1, 1), object(2, 3)), false],
  ['an update of a successor', UPDATE, plan('update', object(1, 1, 'n'), object(2, 2, 'n')), false],
  ['a delete of a successor', DELETE, plan('delete', object(1, 1, 'n'), null), false],
  ['a create of what the other run destroyed', KEPT, plan('create', null, object(1, 1)), false],
])('whether a fresh plan with %s may be applied', (_, first, fresh, isAllowed) => {
  expect(beyond(first, fresh, false)).toHaveLength(isAllowed ? 0 : 1)
})
