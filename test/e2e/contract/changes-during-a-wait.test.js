import { cluster } from '../../lab/index.js'
import { AFTER_GATE, createGatedStack } from '../support/gate.js'
import { AFTER_HELD, heldStack } from '../support/held.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'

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
