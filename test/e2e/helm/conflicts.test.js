import { cluster, HELM_PROVIDER, startProxy, unique } from '../../lab/index.js'
import { helmStack, release, RELEASE, setRevisionStatus } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, recoveriesOf } from '../support/results.js'
import { webhookThatIsDown } from '../support/webhook.js'

test.each(Object.values(HELM_PROVIDER))(
  'provider %s: a name in use is refused, and imported under adopt',
  async (version) => {
    const namespace = await cluster.namespace()
    await helmStack(namespace, { version }).apply()
    const uid = await k8s.uidOf(k8s.configMaps(namespace, 'settings'))
    const stack = helmStack(namespace, { version })

    const refused = await stack.action({ command: 'apply' })
    const adopted = await stack.action({ command: 'apply', adopt: RELEASE })

    expectFailed(refused, 'already-exists')
    expectRecovered(adopted)
    expect(recoveriesOf(adopted)).toEqual({ [RELEASE]: 'already-exists: import' })
    expect(await k8s.uidOf(k8s.configMaps(namespace, 'settings'))).toBe(uid)
    expect(await stack.plan()).toEqual({})
  },
)

test('waits for another operation', async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace)
  await stack.apply()
  await setRevisionStatus(namespace, 'pending-upgrade')
  stack.write({ 'main.tf': release(namespace, { size: 2 }) })

  const running = stack.action({ command: 'apply' })
  await running.waitFor('the other operation')
  await setRevisionStatus(namespace, 'deployed')

  expectRecovered(await running)
  expect((await cluster.get(k8s.configMaps(namespace, 'settings'))).data).toEqual({ size: '2' })
})

test('waits until the definition of a kind in the chart is established', async () => {
  const namespace = await cluster.namespace()
  const kind = unique('Late').replace('-', '')
  const stack = helmStack(namespace, {
    templates: [`apiVersion: lab.example.com/v1\nkind: ${kind}\nmetadata: { name: it }`],
  })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(`the CRD of ${kind} to be established`)
  const defined = await cluster.defineKind({ kind })
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [RELEASE]: 'not-ready: wait' })
  expect(await cluster.get(defined.path(namespace, 'it'))).toBeDefined()
})

test('an install that a webhook failed, and the provider forgot, is made afresh', async () => {
  const namespace = await cluster.namespace()
  const bringUp = await webhookThatIsDown(namespace)
  const stack = helmStack(namespace)

  const running = stack.action({ command: 'apply' })
  await running.waitFor('to have a ready endpoint')
  await bringUp()

  expectRecovered(await running)
  expect((await cluster.get(k8s.configMaps(namespace, 'settings'))).data).toEqual({ size: '1' })
  expect(await stack.plan()).toEqual({})
})

test.each([
  [HELM_PROVIDER.previous, 'block'],
  [HELM_PROVIDER.latest, 'variable'],
])('with KUBE_CONFIG_PATHS, provider %s and tf-recover both use the %s', async (version, used) => {
  const namespace = await cluster.namespace()
  await helmStack(namespace, { version }).apply()
  const proxies = { block: await startProxy(), variable: await startProxy() }
  const stack = helmStack(namespace, {
    version,
    access: `config_path = "${proxies.block.kubeconfig}"`,
    env: { KUBE_CONFIG_PATHS: proxies.variable.kubeconfig },
  })

  expectRecovered(await stack.action({ command: 'apply', adopt: RELEASE }))

  expect(Object.keys(proxies).filter((name) => proxies[name].requests.length > 0)).toEqual([used])
})
