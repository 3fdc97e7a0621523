import { cluster, createStack, gadgets, PROVIDER, unique, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, failureOf } from '../support/results.js'
import { recoveriesOf, WAITING } from '../support/results.js'

const address = (label) => `kubernetes_manifest.${label}`
const READY = { phase: 'Ready', conditions: [{ type: 'Synced', status: 'True' }] }

/** One manifest for each way to wait, of namespaced, cluster-scoped and built-in kinds. */
function everyWait(namespace) {
  const gadget = unique('gadget')
  const labels = { app: 'rollout' }
  const rollout = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'rollout', namespace },
    spec: {
      replicas: 1,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'app', image: 'app:1' }] } },
    },
  }
  const main = [
    k8s.widget(namespace, 'fields'),
    k8s.widget(namespace, 'legacy', {
      wait: 'wait_for = { fields = { "status.conditions[0].type" = "(?i)synced" } }',
    }),
    k8s.widget(namespace, gadget, {
      kind: gadgets,
      wait: 'wait {\n condition {\n type = "Synced"\n status = "True"\n }\n }',
    }),
    `resource "kubernetes_manifest" "rollout" {
      manifest = ${JSON.stringify(rollout)}
      wait { rollout = true }
      timeouts { create = "1s" }
    }`,
    'resource "terraform_data" "after" { input = kubernetes_manifest.fields.object.spec.size }',
  ].join('\n')
  const custom = [
    widgets.path(namespace, 'fields'),
    widgets.path(namespace, 'legacy'),
    gadgets.path('', gadget),
  ]
  return {
    main,
    addresses: ['fields', 'legacy', gadget, 'rollout'].map(address),
    uids: () => Promise.all([...custom, k8s.deployments(namespace, 'rollout')].map(k8s.uidOf)),
    makeReady: () =>
      Promise.all([
        ...custom.map((path) => k8s.setStatus(path, READY)),
        k8s.runPods(namespace, 'rollout'),
      ]),
  }
}

test.each([
  ['forgotten by provider 2.16.1', PROVIDER.forgetful, 'import'],
  ['tainted by the latest provider', PROVIDER.latest, 'untaint'],
])('keeps manifests that were %s, once they are ready', async (_, provider, recovery) => {
  const { main, addresses, uids, makeReady } = everyWait(await cluster.namespace())
  const stack = createStack({ provider, files: { 'main.tf': main } })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  const created = await uids()
  expect(await stack.state()).not.toContain('terraform_data.after')
  await makeReady()
  const result = await running

  expectRecovered(result)
  expect(result.log).toContain('Operation timed out')
  expect(recoveriesOf(result)).toEqual(
    Object.fromEntries(addresses.map((one) => [one, `wait-timeout: ${recovery}`])),
  )
  const fixes = result.report.failures.map(({ lastingFix }) => lastingFix?.code)
  expect(fixes.includes('upgrade-kubernetes-provider')).toBe(recovery === 'import')
  expect(result.summary.includes('2.23.0')).toBe(recovery === 'import')
  expect(await uids()).toEqual(created)
  expect(await stack.state()).toContain('terraform_data.after')
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

test('a manifest that an earlier run left behind takes adopt, and is imported once it is ready', async () => {
  const namespace = await cluster.namespace()
  const path = widgets.path(namespace, 'left')
  const stack = createStack({
    provider: PROVIDER.forgetful,
    files: { 'main.tf': k8s.widget(namespace, 'left') },
  })
  expect((await stack.apply()).output).toContain('Operation timed out')
  const uid = await k8s.uidOf(path)

  // Another state may have the very same.
  expectFailed(await stack.action({ command: 'apply' }), 'already-exists')
  expect(await stack.state()).toEqual([])

  const running = stack.action({ command: 'apply', adopt: address('left') })
  await running.waitFor(WAITING)
  await k8s.setStatus(path, READY)
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [address('left')]: 'already-exists: import' })
  expect(await k8s.uidOf(path)).toBe(uid)
  expect(await stack.plan()).toEqual({})
})

test.each([
  ['forgotten', PROVIDER.forgetful, 'update'],
  ['tainted', PROVIDER.tainting, 'delete,create'],
])(
  'a %s manifest that never gets ready is left in state, with its conditions shown',
  async (_, provider, next) => {
    const namespace = await cluster.namespace()
    const path = widgets.path(namespace, 'never')
    const stack = createStack({ provider, files: { 'main.tf': k8s.widget(namespace, 'never') } })

    const running = stack.action({ command: 'apply', 'recovery-timeout': '2s' })
    const { metadata } = await k8s.appeared(path)
    const condition = {
      type: 'Synced',
      status: 'False',
      reason: 'NoQuota',
      message: 'out of sprockets',
    }
    await k8s.setStatus(path, { phase: 'Stuck', conditions: [condition] })
    await cluster.create(`/api/v1/namespaces/${namespace}/events`, {
      metadata: { name: 'why' },
      involvedObject: { kind: 'Widget', name: 'never', namespace },
      reason: 'BackOff',
      message: 'still no sprockets',
    })
    const result = await running

    expectFailed(result, 'wait-timeout')
    for (const shown of ['out of sprockets', 'still no sprockets', 'Stuck'])
      expect(result.summary).toContain(shown)
    expect(await k8s.uidOf(path)).toBe(metadata.uid)
    expect(await stack.plan()).toEqual({ [address('never')]: next })
    expect(stack.leftovers()).toEqual([])
  },
)

test('records forgotten manifests beside a for_each over resources that are not made yet', async () => {
  const namespace = await cluster.namespace()
  const names = ['w0', 'w1']
  const main = `${k8s.widget(namespace, 'w', { more: 'count = 2' }).replace('"name":"w"', '"name":"w${count.index}"')}
    resource "terraform_data" "a" {
      for_each   = toset(["x"])
      depends_on = [kubernetes_manifest.w]
    }
    resource "terraform_data" "b" { for_each = terraform_data.a }`
  const stack = createStack({ provider: PROVIDER.forgetful, files: { 'main.tf': main } })
  const paths = names.map((name) => widgets.path(namespace, name))

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  const created = await Promise.all(paths.map(k8s.uidOf))
  await Promise.all(paths.map((path) => k8s.setStatus(path, READY)))

  expectRecovered(await running)
  expect(await Promise.all(paths.map(k8s.uidOf))).toEqual(created)
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

test('does not untaint past a create provisioner', async () => {
  const namespace = await cluster.namespace()
  const more = 'provisioner "local-exec" { command = "true" }'
  const stack = createStack({ files: { 'main.tf': k8s.widget(namespace, 'hooked', { more }) } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, address('hooked'), 'skips-provisioner')
  expect((await stack.instance(address('hooked'))).status).toBe('tainted')
})

test('advises an upgrade of the provider that crashes on an import', async () => {
  const namespace = await cluster.namespace()
  const wait = 'wait_for = { fields = { "status.phase" = "Ready" } }'
  const files = { 'main.tf': k8s.widget(namespace, 'old', { wait }) }
  const stack = createStack({ provider: PROVIDER.crashesOnImport, files })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'wait-timeout')
  expect(failureOf(result, address('old')).nextStep).toMatchObject({
    code: 'import-past-obstacle',
    text: expect.stringContaining('2.6.1'),
  })
  expect(await stack.state()).toEqual([])
})
