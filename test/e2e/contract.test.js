import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack } from '../lab/index.js'
import { AFTER_GATE, createGatedStack, GATE } from './support/gate.js'
import * as k8s from './support/objects.js'
import { expectFailed, expectRecovered, failureOf, WAITING } from './support/results.js'

const HELD = 'kubernetes_config_map_v1.gate'
const AFTER_HELD = `depends_on = [${HELD}]`

/**
 * A stack that has had `before` applied, and is about to apply `after` and create a ConfigMap whose
 * name is still held. `apply` runs the action, and calls `meanwhile` while it waits for that name.
 */
async function heldStack(configure) {
  const namespace = await cluster.namespace()
  const { before, after, gate } = configure(namespace)
  const stack = createStack({ files: { 'main.tf': before ?? '' } })
  if (before) expect(await stack.apply()).toMatchObject({ code: 0 })
  stack.write({ 'main.tf': after, 'gate.tf': k8s.configMap(namespace, 'gate', gate) })
  const letGo = await k8s.terminatingConfigMap(namespace, 'gate')
  async function apply(inputs = {}, meanwhile = () => {}) {
    const running = stack.action({ command: 'apply', ...inputs })
    await running.waitFor(WAITING)
    await meanwhile()
    await letGo()
    return running
  }
  const path = (name) => k8s.configMaps(namespace, name)
  return { stack, namespace, apply, path }
}

const runsOf = (stack, name) =>
  readFileSync(join(stack.dir, name), 'utf8').trim().split('\n').length

/** A provisioner whose runs `runsOf` counts. */
const counting = (name) => `provisioner "local-exec" { command = "echo ran >> ${name}" }`

describe('when the world changes during a wait', () => {
  test('stops rather than undo, or roll back, what someone else did', async () => {
    const main = (namespace, version, more) =>
      k8s.configMap(namespace, 'app', { data: `{ version = "${version}" }`, more }) +
      k8s.configMap(namespace, 'bystander')
    const { apply, path } = await heldStack((namespace) => ({
      before: main(namespace, 'v1'),
      after: main(namespace, 'v2', AFTER_HELD),
    }))

    const result = await apply({}, async () => {
      await cluster.patch(path('app'), { data: { version: 'v3' } })
      await cluster.patch(path('bystander'), { data: { key: 'hotfix' } })
    })

    expectFailed(result, 'stale-plan')
    expect(failureOf(result, 'kubernetes_config_map_v1.app').evidence).toEqual([
      'data.version, before the update, was "v1" in the first plan and is now "v3".',
    ])
    expect(failureOf(result, 'kubernetes_config_map_v1.bystander').evidence.join()).toContain(
      'would update it',
    )
    expect((await cluster.get(path('app'))).data.version).toBe('v3')
    expect((await cluster.get(path('bystander'))).data.key).toBe('hotfix')
    expect(await cluster.get(path('gate'))).toBeUndefined()
  })

  test('stops if the configuration changes: a new value, a new resource, or one dropped', async () => {
    const data = (name, input) =>
      `resource "terraform_data" "${name}" {\n input = ${input}\n ${AFTER_GATE}\n}\n`
    const finished = (input) => `resource "terraform_data" "finished" { input = ${input} }\n`
    const stack = await createGatedStack({
      after: data('edited', 1) + data('dropped', 1) + finished(1),
    })

    const result = await stack.applyThroughGate({}, () =>
      stack.write({ 'main.tf': data('edited', 2) + data('added', 1) + finished(2) }),
    )

    expectFailed(result, 'stale-plan')
    const stale = result.report.failures.filter((one) => one.class === 'stale-plan')
    expect(stale.map(({ address }) => address.split('.')[1]).sort()).toEqual([
      'added',
      'dropped',
      'edited',
      'finished',
    ])
    expect(await stack.state()).toEqual(['terraform_data.finished'])
  })

  test("goes on if only computed values changed, as a controller's writes do", async () => {
    const main = (namespace, version, more) =>
      k8s.configMap(namespace, 'updated', { data: `{ version = "${version}" }`, more }) +
      k8s.configMap(namespace, 'replaced', { more })
    const { stack, apply, path } = await heldStack((namespace) => ({
      before: main(namespace, 'v1'),
      after: main(namespace, 'v2', `${AFTER_HELD}\n lifecycle { create_before_destroy = false }`),
    }))
    const touch = (name) =>
      cluster.patch(path(name), {
        metadata: { annotations: { 'example.kubernetes.io/seen': '1' } },
      })

    expectRecovered(await apply({}, () => Promise.all([touch('updated'), touch('replaced')])))

    expect((await cluster.get(path('updated'))).data.version).toBe('v2')
    expect(await stack.plan()).toEqual({})
  })
})

test('finishes each replacement exactly once, whatever had happened to it', async () => {
  const resource = (name, body) =>
    `resource "terraform_data" "${name}" {\n ${body}\n ${counting(name)}\n}\n`
  const main = (version, gated) =>
    [
      `resource "terraform_data" "trigger" { input = ${version} }\n`,
      resource('done', ''),
      resource('half_done', gated),
      resource('not_started', `${gated}\n lifecycle { create_before_destroy = true }`),
      resource(
        'triggered',
        `${gated}\n lifecycle {\n create_before_destroy = true\n replace_triggered_by = [terraform_data.trigger]\n }`,
      ),
      // Its old object stays deposed until what uses it has been updated.
      resource(
        'deposing',
        `triggers_replace = ${version}\n lifecycle { create_before_destroy = true }`,
      ),
      `resource "terraform_data" "user" {\n input = terraform_data.deposing.id\n ${gated}\n}\n`,
    ].join('')
  const stack = await createGatedStack({ before: main(1, ''), after: main(2, AFTER_GATE) })
  const names = ['done', 'half_done', 'not_started', 'triggered', 'deposing']
  const runs = () => names.map((name) => runsOf(stack, name))
  let midway

  const result = await stack.applyThroughGate(
    { replace: names.slice(0, 3).map((name) => `terraform_data.${name}`) },
    () => {
      midway = {
        runs: runs(),
        state: readFileSync(join(stack.dir, 'terraform.tfstate'), 'utf8'),
      }
    },
  )

  expectRecovered(result)
  expect(midway.runs).toEqual([2, 1, 1, 1, 2])
  expect(midway.state).toContain('"deposed"')
  expect(runs()).toEqual([2, 2, 2, 2, 2])
  expect(await stack.plan()).toEqual({})
})

describe('with values that differ in every plan', () => {
  const always = `resource "terraform_data" "always" {\n triggers_replace = timestamp()\n ${counting('always')}\n}\n`

  test('narrows the plan, so that no provisioner runs twice', async () => {
    const output = `\noutput "both" { value = "\${terraform_data.always.id} \${${GATE}.secret_name}" }`
    const stamped = 'resource "terraform_data" "stamped" { input = plantimestamp() }'
    const stack = await createGatedStack({ after: always + stamped + output })
    let stamp

    const result = await stack.applyThroughGate({}, async () => {
      stamp = await stack.instance('terraform_data.stamped')
      await new Promise((resolve) => setTimeout(resolve, 1000))
    })

    expectRecovered(result)
    expect(runsOf(stack, 'always')).toBe(1)
    expect(await stack.instance('terraform_data.stamped')).toEqual(stamp)
    expect(stack.hasGate()).toBe(true)
    expect(JSON.parse(result.outputs.outputs).both).toMatch(/ declared$/)
  })

  test('stops if what is left depends on such a resource', async () => {
    const more = 'depends_on = [terraform_data.always]'
    const stack = await createGatedStack({ after: always, more })

    const result = await stack.applyThroughGate()

    expectFailed(result, 'stale-plan')
    expect(failureOf(result, 'terraform_data.always').evidence.join()).toContain(GATE)
    expect(runsOf(stack, 'always')).toBe(1)
  })
})

test('passes deferred data sources, moved blocks, and names unknown in the first plan', async () => {
  const { stack, namespace, apply, path } = await heldStack((namespace) => ({
    before: k8s.configMap(namespace, 'old_name', { name: '"moved"' }),
    gate: { name: 'terraform_data.names.output.gate' },
    after: `
      resource "terraform_data" "names" { input = { gate = "gate", dns = "dns", value = "late" } }
      moved {\n from = kubernetes_config_map_v1.old_name\n to = kubernetes_config_map_v1.new_name\n }
      data "kubernetes_config_map_v1" "read" {
        metadata {\n name = "dns"\n namespace = "${namespace}"\n }
        depends_on = [${HELD}, kubernetes_config_map_v1.dns]
      }
      ${k8s.configMap(namespace, 'dns', { name: 'terraform_data.names.output.dns', data: '{ key = terraform_data.names.output.value }' })}
      ${k8s.configMap(namespace, 'new_name', { name: '"moved"', data: 'data.kubernetes_config_map_v1.read.data' })}`,
  }))
  await k8s.createConfigMap(namespace, 'dns')
  const uids = () => Promise.all([path('dns'), path('moved')].map(k8s.uidOf))
  const before = await uids()

  expectRecovered(await apply())

  expect(await uids()).toEqual(before)
  expect((await cluster.get(path('moved'))).data).toEqual({ key: 'late' })
  expect(await stack.plan()).toEqual({})
})

test("does not let an import's update fire a dependent's replace_triggered_by", async () => {
  const namespace = await cluster.namespace()
  const dependent = (trigger) => `resource "terraform_data" "dependent" {\n ${trigger}\n}\n`
  const stack = createStack({ files: { 'main.tf': dependent('') } })
  await stack.apply()
  const before = await stack.instance('terraform_data.dependent')
  await k8s.createSecret(namespace, 'older')
  const trigger = 'lifecycle { replace_triggered_by = [kubernetes_secret_v1.older] }'
  stack.write({ 'main.tf': dependent(trigger) + k8s.secret(namespace, 'older') })

  const result = await stack.action({ command: 'apply', adopt: 'kubernetes_secret_v1.older' })

  expectFailed(result, 'stale-plan')
  expect((await stack.instance('terraform_data.dependent')).attributes).toEqual(before.attributes)
  expect(await stack.state()).toEqual(['terraform_data.dependent'])
})
