import { gunzipSync, gzipSync } from 'node:zlib'
import { cluster, createStack, HELM_PROVIDER, startProxy, unique } from '../../lab/index.js'
import { helmProvider } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, failureOf, recoveriesOf } from '../support/results.js'
import { webhookThatIsDown } from '../support/webhook.js'

const RELEASE = 'helm_release.app'
const SETTINGS =
  'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: settings }\ndata: { size: "{{ .Values.size }}" }'
const UNREADY = `apiVersion: apps/v1
kind: Deployment
metadata: { name: app }
spec:
  selector: { matchLabels: { app: app } }
  template:
    metadata: { labels: { app: app } }
    spec: { containers: [{ name: app, image: "app:1" }] }`

const release = (namespace, size) => `resource "helm_release" "app" {
  name      = "app"
  namespace = "${namespace}"
  chart     = "./chart"
  values    = ["size: ${size}"]
  timeout   = 2
}`

function helmStack(namespace, { template = SETTINGS, env, ...provider } = {}) {
  const files = {
    'versions.tf': helmProvider(provider),
    'main.tf': release(namespace, 1),
    'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0',
    'chart/templates/it.yaml': template,
  }
  return createStack({ provider: null, files, env })
}

/** Rewrites the status of a revision, in its record's label and in its data, as Helm would. */
async function setRevisionStatus(namespace, status) {
  const path = k8s.secrets(namespace, 'sh.helm.release.v1.app.v1')
  const { data } = await cluster.get(path)
  const record = JSON.parse(gunzipSync(Buffer.from(atob(data.release), 'base64')))
  record.info.status = status
  const encoded = btoa(gzipSync(JSON.stringify(record)).toString('base64'))
  await cluster.patch(path, { metadata: { labels: { status } }, data: { release: encoded } })
}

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

test('waits for another operation, and explains a release that is stuck in one', async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace)
  await stack.apply()
  await setRevisionStatus(namespace, 'pending-upgrade')
  stack.write({ 'main.tf': release(namespace, 2) })

  const stuck = await stack.action({ command: 'apply', 'recovery-timeout': '1s' })

  expectFailed(stuck, 'write-conflict')
  expect(failureOf(stuck, RELEASE).nextStep.text).toContain('stays pending-upgrade for ever')

  const running = stack.action({ command: 'apply' })
  await running.waitFor('the other operation')
  await setRevisionStatus(namespace, 'deployed')

  expectRecovered(await running)
  expect((await cluster.get(k8s.configMaps(namespace, 'settings'))).data).toEqual({ size: '2' })
})

test('an install that timed out is recorded as tainted, and a failed release is never adopted', async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace, { template: UNREADY })

  const timedOut = await stack.action({ command: 'apply' })

  expectFailed(timedOut, 'wait-timeout')
  expect(failureOf(timedOut, RELEASE).refusal).toContain('the release is failed')
  expect((await stack.instance(RELEASE)).status).toBe('tainted')

  const other = helmStack(namespace, { template: UNREADY })
  expectFailed(await other.action({ command: 'apply', adopt: RELEASE }), 'already-exists')
  expect(await other.state()).toEqual([])
})

test('waits until the definition of a kind in the chart is established', async () => {
  const namespace = await cluster.namespace()
  const kind = unique('Late').replace('-', '')
  const stack = helmStack(namespace, {
    template: `apiVersion: lab.example.com/v1\nkind: ${kind}\nmetadata: { name: it }`,
  })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(`the definition of ${kind} to be established`)
  const defined = await cluster.defineKind({ kind })
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [RELEASE]: 'not-ready: wait' })
  expect(await cluster.get(defined.path(namespace, 'it'))).toBeDefined()
})

test('an install that a webhook failed, and the provider forgot, is replaced by the retry', async () => {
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
