import { cluster, createStack, PROVIDER, startProxy, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { adviceWith, expectFailed, expectRecovered, expectRefusal } from '../support/results.js'
import { failureOf, recoveriesOf } from '../support/results.js'

const address = (label) => `kubernetes_secret_v1.${label}`

test('imports an object that this run created, when the reply to the create was lost', async () => {
  const namespace = await cluster.namespace()
  const proxy = await startProxy((request, response, forward) =>
    forward({ dropReply: request.method === 'POST' }),
  )
  const stack = createStack({
    connection: proxy,
    files: { 'main.tf': k8s.secret(namespace, 'lost') },
  })

  const result = await stack.action({ command: 'apply' })

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [address('lost')]: 'transient: import' })
  expect(proxy.requests.filter(({ method }) => method === 'POST')).toHaveLength(1)
  expect(await stack.plan()).toEqual({})
})

test("does not take another state's older object for its own after a lost reply", async () => {
  const namespace = await cluster.namespace()
  const before = await k8s.createSecret(namespace, 'older', { fieldManager: 'HashiCorp' })
  let posts = 0
  const proxy = await startProxy(async (request, response, forward) => {
    if (request.method !== 'GET' || posts > 0)
      return forward({ dropReply: request.method === 'POST' && posts++ === 0 })
    return forward()
  })
  const stack = createStack({
    connection: proxy,
    files: { 'main.tf': k8s.secret(namespace, 'older') },
  })
  // Creation times are in whole seconds, so "older" takes a few.
  await new Promise((resolve) => setTimeout(resolve, 2500))

  const result = await stack.action({ command: 'apply', 'recovery-timeout': '30s' })

  expectFailed(result, 'already-exists', 2)
  expect(await cluster.get(k8s.secrets(namespace, 'older'))).toEqual(before)
  expect(await stack.state()).toEqual([])
})

test('refuses older objects, marked or not, and imports them under adopt', async () => {
  const namespace = await cluster.namespace()
  const parent = await k8s.createConfigMap(namespace, 'parent')
  const controller = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    name: 'parent',
    uid: parent.metadata.uid,
    controller: true,
  }
  const cases = {
    plain: [{}, 'not-ours'],
    terraform: [{ fieldManager: 'HashiCorp' }, 'written-by-another-state'],
    helm: [
      { annotations: { 'meta.helm.sh/release-name': 'web' } },
      'managed-by-another',
      'Helm release web',
    ],
    argo: [
      { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:/Secret:a/b' } },
      'managed-by-another',
      'Argo CD application shop',
    ],
    flux: [
      { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } },
      'managed-by-another',
      'Flux Kustomization apps',
    ],
    controlled: [{ ownerReferences: [controller] }, 'managed-by-another', 'ConfigMap parent'],
    addon: [
      { labels: { 'addonmanager.kubernetes.io/mode': 'Reconcile' } },
      'managed-by-another',
      'addon manager',
    ],
  }
  const labels = Object.keys(cases)
  const before = await Promise.all(
    labels.map((name) => k8s.createSecret(namespace, name, cases[name][0])),
  )
  const live = () => Promise.all(labels.map((name) => cluster.get(k8s.secrets(namespace, name))))
  const stack = createStack({
    files: { 'main.tf': labels.map((name) => k8s.secret(namespace, name)).join('') },
  })

  const refused = await stack.action({ command: 'apply' })

  expectFailed(refused, 'already-exists')
  for (const name of labels) expectRefusal(refused, address(name), ...cases[name].slice(1))
  expect(refused.summary).toContain(address('plain'))
  expect(await live()).toEqual(before)
  expect(await stack.state()).toEqual([])

  const adopted = await stack.action({ command: 'apply', adopt: 'kubernetes_secret_v1.*' })

  expectRecovered(adopted)
  const warned = labels.filter((name) => failureOf(adopted, address(name)).warning)
  expect(warned).toEqual(['helm', 'argo', 'flux', 'controlled', 'addon'])
  expect((await live()).map(({ metadata, data }) => [metadata.uid, atob(data.key)])).toEqual(
    before.map(({ metadata }) => [metadata.uid, 's3cret']),
  )
  expect(await stack.plan()).toEqual({})
})

test.each([
  ['on a provider that does not forget manifests', PROVIDER.latest, 1],
  ['that differs from the configuration', PROVIDER.forgetful, 2],
])('refuses an older manifest %s', async (_, provider, size) => {
  const namespace = await cluster.namespace()
  const { apiVersion, kind } = widgets
  const older = { apiVersion, kind, metadata: { name: 'older' }, spec: { size: 1 } }
  await cluster.create(widgets.path(namespace), older, { fieldManager: 'Terraform' })
  const stack = createStack({
    provider,
    files: { 'main.tf': k8s.widget(namespace, 'older', { size }) },
  })

  expectFailed(await stack.action({ command: 'apply' }), 'already-exists')

  expect(await stack.state()).toEqual([])
})

describe('even under adopt', () => {
  test('refuses to give one object to two addresses', async () => {
    const namespace = await cluster.namespace()
    await k8s.createSecret(namespace, 'one')
    const main = k8s.secret(namespace, 'one') + k8s.secret(namespace, 'two', { name: '"one"' })
    const stack = createStack({ files: { 'main.tf': main } })

    const result = await stack.action({ command: 'apply', adopt: '*' })

    expectFailed(result, 'already-exists')
    expectRefusal(result, address('two'), 'declared-twice', address('one'))
    expect(await stack.state()).toEqual([])
  })

  test('refuses an object that its import would replace', async () => {
    const namespace = await cluster.namespace()
    const before = await k8s.createSecret(namespace, 'typed', { type: 'example.com/other' })
    const stack = createStack({ files: { 'main.tf': k8s.secret(namespace, 'typed') } })

    const result = await stack.action({ command: 'apply', adopt: address('typed') })

    expectFailed(result, 'already-exists')
    expect(failureOf(result, address('typed'))).toMatchObject({
      refusalCode: 'import-would-replace',
      nextStep: adviceWith(
        'import-to-replace',
        expect.stringContaining(`id = "${namespace}/typed"`),
      ),
    })
    expect(await cluster.get(k8s.secrets(namespace, 'typed'))).toEqual(before)
    expect(await stack.state()).toEqual([])
    expect(stack.leftovers()).toEqual([])
  })

  test('refuses an object that state has under another address, or that the plan deletes', async () => {
    const namespace = await cluster.namespace()
    const doomed = `${namespace}-doomed`
    const rolling = (trigger) => `resource "terraform_data" "trigger" { input = ${trigger} }
      ${k8s.secret(namespace, 'rolling', {
        more: 'lifecycle {\n create_before_destroy = true\n replace_triggered_by = [terraform_data.trigger]\n }',
      })}`
    const owner = `resource "kubernetes_namespace_v1" "doomed" {
      metadata { name = "${doomed}" }
      lifecycle { create_before_destroy = true }
    }`
    const user = (reference) => `resource "terraform_data" "user" { input = ${reference} }`
    const first = k8s.secret(namespace, 'first')
    const stack = createStack({
      files: {
        'main.tf': [first, rolling(1), owner, user('kubernetes_namespace_v1.doomed.id')].join('\n'),
      },
    })
    await stack.apply()
    await k8s.createSecret(doomed, 'inside')
    const twin = k8s.secret(namespace, 'twin', { name: '"first"' })
    stack.write({
      'main.tf': [
        first,
        twin,
        rolling(2),
        k8s.secret(doomed, 'inside'),
        user(`${address('inside')}.id`),
      ].join('\n'),
    })

    const result = await stack.action({ command: 'apply', adopt: '*' })

    expectFailed(result, 'already-exists')
    expect(failureOf(result, address('twin')).nextStep).toMatchObject(
      adviceWith('add-moved-block', expect.stringContaining(`from = ${address('first')}`)),
    )
    expect(failureOf(result, address('rolling')).nextStep.code).toBe('rename-for-create-first')
    expectRefusal(result, address('inside'), 'deleted-by-plan', 'kubernetes_namespace_v1.doomed')
    expect(await stack.state()).not.toContain(address('twin'))
    expect(await stack.state()).not.toContain(address('inside'))
  })
})
