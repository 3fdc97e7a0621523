// What becomes of an object that a create of this run has left tainted.
import { expectFailed, expectRecovered, expectRefusal, failureOf } from '../support/results.js'
import { APPLY, leaving, stackOf, thing } from './scripted.js'

const DOWN = 'creating thing: 503 Service Unavailable'
const attributes = { created_at: { computed: true } }

/** Its first create makes the object or takes the one that is there, and then fails. */
function create(values, { objects, attempt }) {
  const made = { created_at: new Date().toISOString(), ...objects.get(values.name) }
  const state = { ...values, ...made, id: values.name }
  objects.set(values.name, state)
  if (attempt === 1) throw leaving(state, DOWN)
  return { reply: state }
}

test('with no record it stops, and the record that it gives keeps the object', async () => {
  const stack = await stackOf(thing('a'), { attributes, create })

  const stopped = await stack.action(APPLY)

  expectFailed(stopped, 'transient')
  const { effect, forbidsRerun, nextStep } = failureOf(stopped, 'lab_thing.a')
  expect([effect, forbidsRerun]).toEqual(['accepted', true])
  expect(nextStep).toMatchObject({ code: 'untaint', alternative: { code: 'record-whole' } })
  expect((await stack.instance('lab_thing.a')).status).toBe('tainted')

  const main = thing('a') + thing('b')
  stack.write({ '../rules.yml': nextStep.alternative.snippet.code, 'main.tf': main })
  expectRecovered(await stack.action({ ...APPLY, keep: 'lab_thing.a' }))
  expect(stack.calls()).toEqual(['create a', 'create b'])
  expect(await stack.plan()).toEqual({})
})

test('it is replaced if its record allows that, and it was born in that create', async () => {
  const stack = await stackOf(thing('a'), { attributes, create }, 'replaceable: true')

  expectRecovered(await stack.action(APPLY))

  expect(stack.calls()).toEqual(['create a', 'delete a', 'create a'])
})

test('it is not replaced if it is older, is in keep, or would be made before it is destroyed', async () => {
  const first = 'lifecycle { create_before_destroy = true }'
  const stack = await stackOf(
    thing('older') + thing('kept'),
    { attributes, create },
    'replaceable: true',
  )
  stack.objects.set('older', { name: 'older', created_at: '2020-01-01T00:00:00Z' })

  const result = await stack.action({ ...APPLY, keep: 'lab_thing.kept' })

  expectFailed(result, 'transient')
  expect(result.report.failures.map(({ status }) => status)).toEqual(['stopped', 'stopped'])
  expect(stack.calls().sort()).toEqual(['create kept', 'create older'])

  // The setting is inherited from what depends on it.
  const dependent = thing('user', `value = lab_thing.base.id\n ${first}`)
  const other = await stackOf(
    thing('base') + dependent,
    { attributes, create },
    'replaceable: true',
  )
  expectFailed(await other.action(APPLY), 'transient')
  expect([other.calls(), [...other.objects.keys()]]).toEqual([['create base'], ['base']])
})

describe('a create that is cut short in its wait', () => {
  const READY =
    'version: 1\nreadiness:\n  - { type: lab_thing, attribute: status, ready: [active], failed: [] }'
  async function slowStack(body, record) {
    const stack = await stackOf(thing('a', body), script, record)
    if (!record) stack.write({ '../rules.yml': READY })
    return stack
  }
  const script = {
    attributes: {
      status: { computed: true },
      note: {},
      purge: { type: 'bool' },
      options: { type: ['map', 'bool'] },
    },
    create(values, { objects }) {
      // It would have sent `value` and `note` after its wait. No API gives `note` back.
      objects.set(values.name, { name: values.name, value: null, status: 'active' })
      const state = { ...values, id: values.name, status: 'creating' }
      throw leaving(state, 'waiting for thing: 429 Too Many Requests')
    },
    read: (state, { objects }) => ({ reply: { ...state, ...objects.get(state.id) } }),
  }

  test('is finished by an update, where a plan shows what it lacks', async () => {
    const stack = await slowStack('value = "late"')

    expectRecovered(await stack.action(APPLY))

    expect([stack.calls(), stack.objects.get('a').value]).toEqual([
      ['create a', 'update a'],
      'late',
    ])
  })

  test.each([
    [
      'is a switch that only a create looks at',
      'purge = true',
      undefined,
      ['arguments-unread', 'purge'],
    ],
    [
      'is a switch that is turned off',
      'options = { purge = false }',
      undefined,
      ['arguments-unread', 'options'],
    ],
    ['is never read back', 'note = "late"', undefined, ['arguments-unread', 'note']],
    [
      'ignore_changes hides',
      'value = "late"\n lifecycle { ignore_changes = [value] }',
      'whole: true',
      ['arguments-unsent', 'value'],
    ],
    [
      'its record names',
      'note = "late"',
      'whole: true, late-steps: [{ argument: note, does: file its note}]',
      ['skips-steps', 'file its note'],
    ],
  ])('stops at an argument that %s', async (_, body, record, refusal) => {
    const stack = await slowStack(body, record)

    const result = await stack.action(APPLY)

    expectFailed(result, 'throttled')
    expectRefusal(result, 'lab_thing.a', ...refusal)
    expect((await stack.instance('lab_thing.a')).status).toBe('tainted')
    expect(stack.calls()).toEqual(['create a'])
  })
})
