import { openInputs } from '../../../src/engine/journal/inputs.js'

const address = 'helm_release.app'
const begun = (at, action = 'create') => ({ type: 'operation-begun', address, action, at })
const ended = (at, outcome) => ({ ...begun(at), type: 'operation-ended', outcome })
const APPLY = { type: 'apply-begun' }

test.each([
  ['one that failed', [begun(10), ended(20, 'errored')], [[10, 20]]],
  ['one that is running', [begun(10, 'update')], [[10, 99]]],
  ['no completed one', [begun(10), ended(20, 'complete')], []],
  ['no delete', [begun(10, 'delete')], []],
  ['none that began before its files last changed', [begun(4), ended(20, 'errored')], []],
  [
    'each try, though Terraform died in the first',
    [begun(10), APPLY, begun(30), ended(40, 'errored')],
    [
      [10, 99],
      [30, 40],
    ],
  ],
])('the journal has the inputs of %s', (_, events, periods) => {
  expect(openInputs(events, () => ({ digest: 'ab', changedAt: 5 }), 99)).toEqual(
    periods.map(([started, ended]) => ({ address, digest: 'ab', started, ended })),
  )
})
