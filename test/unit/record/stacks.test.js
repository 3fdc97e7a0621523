import { bareStack, stacksOf } from '../../../src/record/stacks.js'

const FAILED = { kind: 'failure', class: 'unknown', message: 'It failed.' }

/** A call such as `plan ab` or `apply! Ab`: `!` has failed, and a capital is a create that is done. */
function call(text) {
  const [, command, failed, letters] = /^(\w+)(!?) ?(.*)$/.exec(text)
  const changes = [...letters].map((one) => {
    return { address: one.toLowerCase(), action: 'create', done: one < 'a' }
  })
  const plan = { toAdd: changes.length, toChange: 0, toDestroy: 0, changes }
  const stack = { ...bareStack({ name: '.', command }), plan, stop: failed ? FAILED : null }
  return { type: 'stack-reported', stack }
}

test.each([
  ['plan ab, apply AB', ['apply 2']],
  ['plan ab, plan a, plan ab, apply AB', ['apply 2']],
  ['plan ab, plan a, apply A, apply B', ['apply 1', 'apply 1']],
  ['plan ab, plan', ['plan 2']],
  ['plan a, plan b', ['plan 1', 'plan 1']],
  ['plan a, plan!', ['plan 1', 'plan! 0']],
  ['plan ab, apply! Ab, plan b, apply B', ['apply 2']],
  ['apply! Ab, plan b', ['apply! 2', 'plan 1']],
  ['apply! Ab, destroy', ['apply! 2', 'destroy 0']],
])("a script's calls %s are the rows %j", (calls, rows) => {
  const events = [{ type: 'run-started', command: 'run' }, ...calls.split(', ').map(call)]

  expect(
    stacksOf(events).map(({ command, stop, plan }) => `${command}${stop ? '!' : ''} ${plan.toAdd}`),
  ).toEqual(rows)
})
