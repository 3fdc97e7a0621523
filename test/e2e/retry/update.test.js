// An update that was accepted, and whose object shows the new values whatever becomes of it.
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { APPLY, stackOf, thing } from './scripted.js'

const main = (value) =>
  thing('db', `value = "${value}"`) + thing('app', 'value = lab_thing.db.value')
const POLL = 'waiting for thing update: 429 Too Many Requests'

/** Each read after the update shows the next of `statuses`. */
async function updating(message, statuses, record) {
  const script = {
    attributes: statuses && { status: { computed: true } },
    update(values, { objects }) {
      if (values.name !== 'db') return
      objects.set('db', { ...values })
      throw new Error(message)
    },
    read({ id }, { objects }) {
      const object = objects.get(id)
      if (id === 'db' && object.value === 'new') object.status = statuses?.shift() ?? object.status
    },
  }
  const stack = await stackOf(main('old'), script, record)
  await stack.apply()
  stack.write({ 'main.tf': main('new') })
  return stack
}

test('is awaited before its dependents are updated', async () => {
  const statuses = ['updating', 'updating', 'active']
  const stack = await updating(POLL, statuses)

  expectRecovered(await stack.action(APPLY))

  expect([statuses, stack.objects.get('app').value]).toEqual([[], 'new'])
})

test.each([
  ['fails while it is awaited', POLL, ['updating', 'update_failed']],
  ['fails after it looked ready', POLL, ['active', 'updating', 'update_failed']],
  ['shows no status, after an error in its wait', POLL, undefined],
  ['shows a status of unknown meaning', 'updating thing: 504 Gateway Timeout', ['churning']],
])('is red, and its dependents wait, if it %s', async (_, message, statuses) => {
  const stack = await updating(message, statuses)

  const result = await stack.action(APPLY)

  expectFailed(result, message === POLL ? 'throttled' : 'transient')
  expect(failureOf(result, 'lab_thing.db').forbidsRerun).toBe(true)
  expect(stack.objects.get('app').value).toBe('old')
})

test('needs only a refresh, if nothing suggests that it goes on', async () => {
  const stack = await updating('Put "https://api.example/db": EOF')

  expectRecovered(await stack.action(APPLY))

  expect(stack.calls().slice(2)).toEqual(['update db', 'update app'])
})

test.each([
  ['known', '"new"'],
  ['unknown', 'terraform_data.source.output'],
])(
  'half an update, of a value that the plan had as %s, is no proof of the other half',
  async (_, value) => {
    const script = {
      attributes: { note: {} },
      update(values, { objects, attempt }) {
        if (attempt > 1) return
        objects.get('a').value = values.value
        throw new Error('waiting for thing update: 429 Too Many Requests')
      },
    }
    const stack = await stackOf(thing('a', 'value = "old"\n note = "old"'), script)
    await stack.apply()
    const source = 'resource "terraform_data" "source" { input = "new" }\n'
    stack.write({ 'main.tf': source + thing('a', `value = ${value}\n note = "new"`) })

    expectFailed(await stack.action(APPLY), 'throttled')
  },
)
