// What a provider's view of an object does not prove.
import { createScriptedStack } from '../../lab/index.js'
import { expectFailed, expectRecovered, expectRefusal, stepsOf } from '../support/results.js'

const APPLY = { command: 'apply', 'recovery-timeout': '60s' }
const TIMEOUT = "timeout while waiting for state to become 'active' (timeout: 1s)"
const WHOLE = 'version: 1\ntypes: [{ type: lab_thing, whole: true }]'
const attributes = { status: { computed: true }, endpoint: { computed: true } }

const block = (type, name, more = '') =>
  `resource "${type}" "${name}" {\n name = "${name}"\n ${more}\n}\n`

function slowCreate(values, { objects }) {
  if (values.name !== 'db') return
  const state = { ...values, id: 'db', status: 'creating', endpoint: null }
  objects.set('db', { ...state })
  throw Object.assign(new Error(TIMEOUT), { state })
}

function readyAtThirdRead(_, { objects, attempt }) {
  if (attempt < 3 || !objects.has('db')) return
  Object.assign(objects.get('db'), { status: 'active', endpoint: 'db.example' })
}

const slowStack = (main) =>
  createScriptedStack({
    script: { attributes, create: slowCreate, read: readyAtThirdRead },
    files: { 'main.tf': main, '../.github/tf-recover.yml': WHOLE },
  })

test('with -refresh=false, what depends on an awaited object still gets its final values', async () => {
  const stack = await slowStack(
    block('lab_thing', 'db') + block('lab_thing', 'app', 'value = lab_thing.db.endpoint'),
  )

  expectRecovered(await stack.action({ ...APPLY, 'plan-args': '-refresh=false' }))

  expect(stack.objects.get('app').value).toBe('db.example')
  expect(await stack.plan()).toEqual({})
})

test('an object that is still being made is adopted only once it is ready', async () => {
  const script = {
    attributes,
    read: readyAtThirdRead,
    create() {
      throw new Error('Thing db already exists')
    },
  }
  const main = block('lab_thing', 'db', 'value = "new"')
  const stack = await createScriptedStack({ script, files: { 'main.tf': main } })
  stack.objects.set('db', { name: 'db', value: 'old', status: 'creating' })

  const result = await stack.action({ ...APPLY, adopt: 'lab_thing.db => db' })

  expectRecovered(result)
  expect(stepsOf(result)).toEqual(['waited', 'imported'])
  expect(stack.objects.get('db')).toMatchObject({ value: 'new', status: 'active' })
})

test('a create that timed out, and shows no status, is not imported even under adopt', async () => {
  const create = (values, { objects }) => {
    objects.set('db', { ...values, id: 'db' })
    throw new Error(TIMEOUT)
  }
  const files = { 'main.tf': block('lab_thing', 'db') }
  const stack = await createScriptedStack({ script: { create }, files })

  const result = await stack.action({ ...APPLY, adopt: 'lab_thing.db => db' })

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, 'lab_thing.db', 'wait-unknown')
})

test("an object that lacks a declared value is not taken for a lost reply's", async () => {
  const script = {
    attributes: { create_date: { computed: true } },
    create(_, { objects, attempt }) {
      if (attempt > 1) throw new Error('EntityAlreadyExists: Role with name ci already exists.')
      objects.set('ci', { name: 'ci', value: null, create_date: new Date().toISOString() })
      throw new Error('Post "https://iam.example/": read: connection reset by peer')
    },
  }
  const files = { 'main.tf': block('aws_iam_role', 'ci', 'value = "mine"') }
  const stack = await createScriptedStack({ type: 'aws_iam_role', script, files })

  const result = await stack.action({ ...APPLY, 'recovery-timeout': '10s' })

  expectFailed(result, 'already-exists', 2)
  expect(await stack.state()).toEqual([])
  expect(stack.objects.get('ci').value).toBeNull()
})

test('a plan warns of the takeovers that it cannot show', async () => {
  const type = 'azurerm_thing'
  const stack = await createScriptedStack({ type, files: { 'main.tf': block(type, 'vault') } })
  const unnamed = await stack.action({ command: 'plan', adopt: '*' })
  expect(unnamed.summary).toContain('this plan cannot show: `azurerm_thing.vault`')

  const role = (name) => `resource "aws_iam_role" "ci" { name = "${name}" }`
  const roles = await createScriptedStack({ type: 'aws_iam_role', files: { 'main.tf': role('a') } })
  await roles.apply()
  roles.write({ 'main.tf': role('b') })
  const renamed = await roles.action({ command: 'plan', adopt: '*' })
  expect(renamed.summary).toContain('this plan cannot show: `aws_iam_role.ci`')

  roles.write({ 'main.tf': role('a') })
  const same = await roles.action({ command: 'plan', adopt: '*', replace: 'aws_iam_role.ci' })
  expect(same.report.notices.filter(({ level }) => level === 'warning')).toEqual([])
})

test("the credentials inside a stranger's JSON values stay hidden", async () => {
  const type = 'aws_iam_role'
  const environment = (value) => [{ environment: [{ name: 'DB_PASSWORD', value }] }]
  const declare = (name, value) =>
    block(type, name, `value = ${JSON.stringify(JSON.stringify(value))}`)
  const main =
    block(type, 'a') + declare('b', environment('x')) + declare('c', { passwords: ['y'] })
  const stack = await createScriptedStack({ type, files: { 'main.tf': main } })
  const live = {
    a: { password: 'hunter2-a' },
    b: environment('hunter2-b'),
    c: { passwords: ['hunter2-c'] },
  }
  for (const [name, value] of Object.entries(live)) {
    stack.objects.set(name, { name, value: JSON.stringify(value) })
  }

  const { log, summary, report } = await stack.action({ command: 'plan', adopt: '*' })

  expect(report.predictions.map(({ differences }) => differences.length)).toEqual([1, 1, 1])
  expect(log + summary + JSON.stringify(report)).not.toContain('hunter2')
})
