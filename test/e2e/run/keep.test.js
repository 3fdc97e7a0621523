import fs from 'node:fs'
import { join } from 'node:path'
import { cluster, createScriptedStack, createStack, HELM_PROVIDER } from '../../lab/index.js'
import { tools, widgets } from '../../lab/index.js'
import { DEPLOYMENT, helmStack, historyOf, hook, RELEASE } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { adviceWith, expectClean, expectFailed, expectGreen } from '../support/results.js'
import { expectRecovered, expectRefusal, expectStoppedBy, failureOf } from '../support/results.js'
import { nextStepsOf, recoveriesOf, WAITING } from '../support/results.js'

const DB = 'lab_thing.db'
const KEEP = { command: 'apply', keep: 'lab_thing.*' }
const TIMEOUT = "timeout while waiting for state to become 'active' (timeout: 1s)"

/** `db` is tainted. `app` is built on it, so a new `db` means a new `app`. */
async function taintedStack({ more = '', status = 'active', ...options } = {}) {
  const main = `
    resource "lab_thing" "db" {
      name = "db"
      ${more}
    }
    resource "lab_thing" "app" {
      name    = "app"
      trigger = lab_thing.db.id
    }`
  const script = { attributes: { status: { computed: true } } }
  const stack = await createScriptedStack({ script, files: { 'main.tf': main }, ...options })
  await stack.apply()
  await stack.terraform('taint', DB)
  stack.objects.get('db').status = status
  const before = stack.calls().length
  return Object.assign(stack, { since: () => stack.calls().slice(before) })
}

const REBUILT = ['delete app', 'delete db', 'create db', 'create app']

test.concurrent(
  'a run that gives up says how to keep the object, and the next one does',
  async () => {
    const create = (values, { objects }) => {
      const state = { ...values, id: 'db', status: 'creating' }
      objects.set('db', { ...state })
      throw Object.assign(new Error(TIMEOUT), { state })
    }
    const script = { attributes: { status: { computed: true } }, create }
    const files = { 'main.tf': 'resource "lab_thing" "db" { name = "db" }' }
    const stack = await createScriptedStack({ script, files })

    const first = await stack.action({ command: 'apply', 'recovery-timeout': '1s' })
    expect(failureOf(first, DB).caution.code).toBe('keep')
    expect(first.summary).toContain(`keep: |\n  ${DB}`)

    const again = await stack.action({ ...KEEP, 'recovery-timeout': '1s' })
    expectFailed(again, 'wait-timeout')
    expect(failureOf(again, DB).caution.code).toBe('replace')
    expect(again.summary).toContain(`replace: |\n  ${DB}`)
    expect((await stack.instance(DB)).status).toBe('tainted')

    const running = stack.action(KEEP)
    await running.waitFor(WAITING)
    stack.objects.get('db').status = 'active'
    const kept = await running

    expectRecovered(kept, 1)
    expect(recoveriesOf(kept)).toEqual({ [DB]: 'wait-timeout: untaint' })
    expect([kept.report.plan.toDestroy, failureOf(kept, DB).caution]).toEqual([0, undefined])
    expect([stack.calls(), await stack.plan()]).toEqual([['create db'], {}])
  },
)

test.concurrent.each([
  ['Terraform', tools.terraform],
  ['OpenTofu', tools.tofu],
])(
  'a plan says what will be kept, and its apply keeps that and what is built on it (%s)',
  async (_, tool) => {
    const stack = await taintedStack({ tool })
    stack.write({ 'new.tf': 'resource "lab_thing" "new" { name = "new" }' })
    const reviewed = { ...KEEP, 'plan-file': 'tfplan' }

    const plan = await stack.action({ ...reviewed, command: 'plan' })
    expect(plan.summary).toContain('Apply will keep 1 tainted object')
    expect(plan.report.predictions).toMatchObject([
      { address: DB, response: 'untaint', explanationCode: 'will-keep' },
    ])
    expect((await stack.instance(DB)).status).toBe('tainted')

    const applied = await stack.action(reviewed)
    expectRecovered(applied, 1)
    expect(applied.report.plan).toMatchObject({ toAdd: 1, toDestroy: 0 })
    expect(applied.report.plan.changes.filter(({ kept }) => kept)).toHaveLength(2)

    expectGreen(await stack.action({ ...reviewed, 'stale-plan': 'resume' }))
    expect([stack.since(), await stack.plan()]).toEqual([['create new'], {}])

    await stack.terraform('taint', DB)
    await stack.action({ command: 'plan', 'plan-file': 'tfplan', replace: DB })
    expectClean(await stack.action(reviewed))
    expect(stack.since().slice(1)).toEqual(REBUILT)
  },
)

test.concurrent('a stale plan keeps nothing', async () => {
  const stack = await taintedStack()
  await stack.action({ 'plan-file': 'tfplan' })
  await stack.terraform('taint', 'lab_thing.app')

  expectFailed(await stack.action({ ...KEEP, 'plan-file': 'tfplan' }), 'stale-plan')

  expect([(await stack.instance(DB)).status, stack.since()]).toEqual(['tainted', []])
})

test.concurrent.each([
  ['replace', { replace: DB }],
  ['-replace', { 'plan-args': `-replace=${DB}` }],
  ['taint', { taint: DB }],
  ['an address that is not listed', { keep: 'lab_thing.app' }],
  [
    "a suite's own taint",
    { command: 'run', run: `terraform taint ${DB} && terraform apply -auto-approve` },
  ],
])('%s wins', async (_, inputs) => {
  const stack = await taintedStack()

  expectClean(await stack.action({ ...KEEP, ...inputs }))

  expect(stack.since()).toEqual(REBUILT)
})

test.concurrent("a suite's apply keeps what an earlier run tainted", async () => {
  const stack = await taintedStack()

  expectGreen(await stack.action({ ...KEEP, command: 'run', run: 'terraform apply -auto-approve' }))

  expect([stack.since(), await stack.plan()]).toEqual([[], {}])
})

test.concurrent.each([
  ['has failed', { status: 'failed' }, ['unfit-to-keep', /status.*"failed"/]],
  ['shows no status', { status: null }, ['no-status']],
  [
    'has a provisioner',
    { more: 'provisioner "local-exec" { command = "true"}' },
    ['skips-provisioner'],
  ],
])('one that %s is neither kept nor destroyed', async (_, options, [code, ...values]) => {
  const stack = await taintedStack(options)

  const [plan, result] = [await stack.action({ keep: DB }), await stack.action(KEEP)]

  expect(plan.report.predictions).toMatchObject([{ response: 'refuse', explanationCode: code }])
  expectFailed(result, 'wait-timeout')
  expectRefusal(result, DB, code, ...values)
  expect(failureOf(result, DB).nextStep).toMatchObject(adviceWith('replace', `replace: |\n  ${DB}`))
  expect([(await stack.instance(DB)).status, stack.since()]).toEqual(['tainted', []])
})

test.concurrent('many objects share their reads, and each is judged by its own', async () => {
  const script = {
    attributes: { status: { computed: true }, note: {} },
    read(state, { objects }) {
      if (state.id === 't3' && !state.name) throw new Error('This one cannot be imported.')
      return { reply: { ...state, ...objects.get(state.id), id: state.id } }
    },
  }
  const main = `resource "lab_thing" "t" {
    count = 5
    name  = "t\${count.index}"
    note  = "late"
  }`
  const stack = await createScriptedStack({ script, files: { 'main.tf': main } })
  await stack.apply()
  const file = join(stack.dir, 'terraform.tfstate')
  const state = JSON.parse(fs.readFileSync(file, 'utf8'))
  for (const instance of state.resources[0].instances) instance.status = 'tainted'
  fs.writeFileSync(file, JSON.stringify(state))
  for (const object of stack.objects.values()) object.status = 'active'
  // Only state remembers its note.
  delete stack.objects.get('t1').note

  const { report } = await stack.action({ keep: 'lab_thing.t' })

  expect(report.predictions.map(({ explanationCode }) => explanationCode)).toEqual([
    'will-keep',
    'arguments-unread',
    'will-keep',
    'arguments-unknown',
    'will-keep',
  ])
})

test.concurrent('Kubernetes objects are kept, but not a stranger under the same name', async () => {
  const namespace = await cluster.namespace()
  const main = k8s.slowDeployment(namespace) + k8s.widget(namespace, 'w')
  const stack = createStack({ files: { 'main.tf': main + k8s.configMap(namespace, 'map') } })
  const paths = [k8s.deployments(namespace, 'api'), widgets.path(namespace, 'w')]
  await stack.apply()
  const uids = await Promise.all(paths.map(k8s.uidOf))

  const running = stack.action({ command: 'apply', keep: '*' })
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'api')
  await k8s.setStatus(paths[1], { phase: 'Ready' })

  expectRecovered(await running, 1)
  expect([await Promise.all(paths.map(k8s.uidOf)), await stack.plan()]).toEqual([uids, {}])

  await stack.terraform('taint', 'kubernetes_config_map_v1.map')
  await cluster.delete(k8s.configMaps(namespace, 'map'))
  await k8s.createConfigMap(namespace, 'map')
  const stranger = await stack.action({ command: 'apply', keep: '*' })
  expectStoppedBy(stranger, 'unfit-to-keep', 'another object')
})

test.concurrent.each([
  ['is finished in place', [], 0, ['deployed']],
  ['is not, if that would skip a hook', [hook('seed', 'post-install')], 1, ['failed']],
])('a tainted Helm release %s', async (_, hooks, code, history) => {
  const namespace = await cluster.namespace()
  const options = { version: HELM_PROVIDER.previous, templates: [DEPLOYMENT, ...hooks] }
  const stack = helmStack(namespace, options)
  await stack.apply()
  const uid = await k8s.uidOf(k8s.deployments(namespace, 'app'))
  await k8s.runPods(namespace, 'app')

  expect((await stack.action({ command: 'apply', keep: RELEASE })).code).toBe(code)

  expect(await historyOf(namespace)).toEqual(history)
  expect(await k8s.uidOf(k8s.deployments(namespace, 'app'))).toBe(uid)
})

test.concurrent(
  'one that is moving is not destroyed, and is kept once state has the move',
  async () => {
    const stack = await taintedStack()
    stack.write({
      'main.tf': `
      resource "lab_thing" "db" {
        count = 1
        name  = "db"
      }
      resource "lab_thing" "app" {
        name    = "app"
        trigger = lab_thing.db[0].id
      }`,
    })

    const stopped = await stack.action(KEEP)
    expectFailed(stopped, 'wait-timeout')
    expect(nextStepsOf(stopped)).toEqual(['record-move'])
    expect(stopped.summary).toContain('apply -refresh-only')

    await stack.terraform('apply', '-refresh-only', '-auto-approve')
    expectRecovered(await stack.action(KEEP), 1)
    expect(stack.since()).toEqual([])
  },
)
