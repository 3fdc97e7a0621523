// On alekc/kubectl, which the lab's mirror calls hashicorp/kubectl.
import { cluster, createStack, startProxy, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { adviceWith, expectClean, expectFailed, expectRecovered } from '../support/results.js'
import { expectRefusal, failureOf, recoveriesOf, WAITING } from '../support/results.js'
import { webhookThatIsDown } from '../support/webhook.js'

const IT = 'kubectl_manifest.it'
const APPLY = { command: 'apply' }
const QUICK = 'timeouts { create = "2s" }'
const UNTIL_READY = `${QUICK}\nwait_for {\n field {\n key = "status.phase"\n value = "Ready"\n }\n}`

const manifest = (body, more = '') =>
  `resource "kubectl_manifest" "it" {\n yaml_body = yamlencode(${JSON.stringify(body)})\n ${more}\n}`

function kubectlStack(body, more, { access = `config_path = "${cluster.kubeconfig}"`, env } = {}) {
  const provider = `provider "kubectl" {\n ${access}\n apply_retry_count = 0\n}`
  const files = { 'provider.tf': provider, 'main.tf': manifest(body, more) }
  return createStack({ provider: null, files, env })
}

const object = (apiVersion, kind) => (namespace, fields) => {
  return { apiVersion, kind, metadata: { name: 'it', namespace }, ...fields }
}
const configMap = object('v1', 'ConfigMap')
const widget = (namespace) => object(widgets.apiVersion, 'Widget')(namespace, { spec: { size: 1 } })

test.concurrent('a rollout that times out is awaited, and the Deployment kept', async () => {
  const namespace = await cluster.namespace()
  const labels = { app: 'it' }
  const template = { metadata: { labels }, spec: { containers: [{ name: 'it', image: 'it:1' }] } }
  const spec = { selector: { matchLabels: labels }, template }
  const body = object('apps/v1', 'Deployment')(undefined, { spec })
  const stack = kubectlStack(body, `${QUICK}\n override_namespace = "${namespace}"`)

  const running = stack.action(APPLY)
  await running.waitFor(WAITING)
  const uid = await k8s.uidOf(k8s.deployments(namespace, 'it'))
  await k8s.runPods(namespace, 'it')

  expect(recoveriesOf(await running)).toEqual({ [IT]: 'wait-timeout: untaint' })
  expect([await k8s.uidOf(k8s.deployments(namespace, 'it')), await stack.plan()]).toEqual([uid, {}])
})

test.concurrent(
  'wait_for is awaited in the cluster of its own provider, to the letter',
  async () => {
    const namespace = await cluster.namespace()
    const [ambient, other] = [await startProxy(), await startProxy()]
    const env = { KUBECONFIG: ambient.kubeconfig, KUBE_CONFIG_PATH: other.kubeconfig }
    const stack = kubectlStack(widget(namespace), UNTIL_READY, { access: '', env })
    const path = widgets.path(namespace, 'it')

    const running = stack.action({ ...APPLY, 'recovery-timeout': '3s' })
    await running.waitFor(WAITING)
    await k8s.setStatus(path, { phase: 'NotReady' })
    const result = await running

    expectFailed(result, 'wait-timeout')
    expect(failureOf(result, IT).evidence.join()).toContain(
      '"NotReady", which does not match "Ready"',
    )
    await k8s.setStatus(path, { phase: 'Ready' })
    expectRecovered(await stack.action({ ...APPLY, keep: IT }), 1)
    expect([other.requests, await stack.plan()]).toEqual([[], {}])
  },
)

test.concurrent('a change that something makes during the wait is not undone', async () => {
  const namespace = await cluster.namespace()
  const stack = kubectlStack(widget(namespace), UNTIL_READY)
  const path = widgets.path(namespace, 'it')

  const running = stack.action(APPLY)
  await running.waitFor(WAITING)
  await cluster.patch(path, { spec: { size: 5 } })
  await k8s.setStatus(path, { phase: 'Ready' })
  const result = await running

  expectFailed(result, 'wait-timeout')
  expect(failureOf(result, IT).nextStep).toMatchObject(
    adviceWith('allow-rewritten-fields', 'ignore_fields = ["spec.size"]'),
  )
  expect((await cluster.get(path)).spec.size).toBe(5)
})

test.concurrent('a replacement that wrote to the old, leaving object is made again', async () => {
  const namespace = await cluster.namespace()
  const stack = kubectlStack(configMap(namespace, { data: { a: '1' } }))
  const path = k8s.configMaps(namespace, 'it')
  expectClean(await stack.action(APPLY))
  const old = await k8s.uidOf(path)
  await k8s.hold(path)

  const running = stack.action({ ...APPLY, replace: IT })
  await running.waitFor(WAITING)
  await k8s.release(path)

  expect(recoveriesOf(await running)).toEqual({ [IT]: 'pending-deletion: wait' })
  expect([old, undefined]).not.toContain(await k8s.uidOf(path))
  expect(await stack.plan()).toEqual({})
})

test.concurrent('a deletion that never ends is no success', async () => {
  const namespace = await cluster.namespace()
  await k8s.terminatingConfigMap(namespace, 'it')
  const stack = kubectlStack(configMap(namespace))

  const plan = await stack.action()
  const result = await stack.action({ ...APPLY, 'recovery-timeout': '1s' })

  expect(plan.report.predictions).toMatchObject([{ found: 'terminating', response: 'wait' }])
  expectFailed(result, 'pending-deletion')
  expect(result.summary).toContain(k8s.HOLD)
  expect(result.report.plan.changes).toMatchObject([{ done: false }])
})

test.concurrent('a plan shows what the provider would write over, and no secret', async () => {
  const namespace = await cluster.namespace()
  await k8s.createSecret(namespace, 'it', { labels: { team: 'theirs' } })
  const body = object('v1', 'Secret')(namespace, { stringData: { key: 'newer' } })
  body.metadata.labels = { team: 'ours' }

  const { report, summary, log } = await kubectlStack(body).action()

  expect(report.predictions[0]).toMatchObject({
    explanationCode: 'will-write-over',
    // Only the sentence tells this from server-side apply, which spares the fields of others.
    explanation: expect.stringContaining('whether or not "adopt" lists it'),
  })
  expect(report.predictions[0].differences).toEqual([
    { path: 'metadata.labels.team', before: '"theirs"', after: '"ours"' },
    { path: 'data.key', before: '(sensitive value)', after: '(sensitive value)' },
  ])
  expect(summary + log).not.toMatch(new RegExp(`older|${btoa('older')}|${btoa('newer')}`))
})

test.concurrent("another manager's fields are taken only under adopt", async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'it', { data: { a: 'theirs' }, fieldManager: 'other' })
  const stack = kubectlStack(
    configMap(namespace, { data: { a: 'ours' } }),
    'server_side_apply = true',
  )
  const live = async () => (await cluster.get(k8s.configMaps(namespace, 'it'))).data.a

  const refused = await stack.action(APPLY)
  expectFailed(refused, 'field-conflict')
  expectRefusal(refused, IT, 'fields-owned', /\bother\b/, '.data.a')
  expect(await live()).toBe('theirs')

  const taken = await stack.action({ ...APPLY, adopt: IT })
  expectRecovered(taken)
  expect(failureOf(taken, IT).differences).toMatchObject([{ before: '"theirs"' }])
  expect([await live(), await stack.plan()]).toEqual(['ours', {}])
})

test.concurrent(
  'an update that only drops a key is not taken for one that has landed',
  async () => {
    const namespace = await cluster.namespace()
    const stack = kubectlStack(configMap(namespace, { data: { a: '1', b: '2' } }))
    await stack.apply()
    stack.write({ 'main.tf': manifest(configMap(namespace, { data: { a: '1' } })) })
    const restore = await webhookThatIsDown(namespace)

    const running = stack.action(APPLY)
    await running.waitFor('to have a ready endpoint')
    await restore()

    expectRecovered(await running)
    expect((await cluster.get(k8s.configMaps(namespace, 'it'))).data).toEqual({ a: '1' })
  },
)
