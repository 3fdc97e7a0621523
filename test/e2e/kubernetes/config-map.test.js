import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { adviceWith, expectFailed, expectRecovered, expectRefusal } from '../support/results.js'
import { failureOf, recoveriesOf } from '../support/results.js'

const MODE = 'addonmanager.kubernetes.io/mode'
const ENSURE_EXISTS = { [MODE]: 'EnsureExists' }
const address = (label) => `kubernetes_config_map_v1.${label}`

test('patches and imports kube-dns, which keeps its UID and its label', async () => {
  const path = k8s.configMaps('kube-system', 'kube-dns')
  await cluster.delete(path)
  const before = await k8s.createConfigMap('kube-system', 'kube-dns', { labels: ENSURE_EXISTS })
  const main = k8s
    .configMap('kube-system', 'dns', { name: '"kube-dns"', data: '{ stubDomains = "{}" }' })
    .replace('metadata {', 'metadata {\n    labels = { team = "net" }')
  const stack = createStack({ files: { 'main.tf': main } })
  expect((await stack.apply()).output).toContain('configmaps "kube-dns" already exists')

  const result = await stack.action({ command: 'apply' })

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [address('dns')]: 'already-exists: patch' })
  const after = await cluster.get(path)
  expect(after.metadata.uid).toBe(before.metadata.uid)
  expect(after.metadata.labels).toEqual({ ...ENSURE_EXISTS, team: 'net' })
  expect(after.data).toEqual({ stubDomains: '{}' })
  expect(after.metadata.managedFields.map(({ manager }) => manager).join()).toContain(
    'tf-recover-stack-',
  )
  expect(await stack.state()).toEqual([address('dns')])
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

describe("a ConfigMap that is someone else's", () => {
  const LIVE = {
    helm: { annotations: { 'meta.helm.sh/release-name': 'web' } },
    reconciled: { labels: { [MODE]: 'Reconcile' } },
    terraform: { fieldManager: 'HashiCorp', data: { key: 'declared' } },
    clashing: { data: { key: 'theirs' } },
  }
  const REASONS = {
    helm: ['managed-by-another', 'Helm release web'],
    reconciled: ['managed-by-another', 'addon manager'],
    terraform: ['written-by-another-state'],
    clashing: ['keys-clash', 'key "key"'],
  }
  const labels = Object.keys(LIVE)

  test('is refused and left untouched, until adopt takes it over', async () => {
    const namespace = await cluster.namespace()
    const before = await Promise.all(
      labels.map((name) => k8s.createConfigMap(namespace, name, LIVE[name])),
    )
    const main = labels.map((label) => k8s.configMap(namespace, label)).join('')
    const stack = createStack({ files: { 'main.tf': main } })
    const live = () =>
      Promise.all(labels.map((name) => cluster.get(k8s.configMaps(namespace, name))))

    const refused = await stack.action({ command: 'apply' })

    expectFailed(refused, 'already-exists')
    for (const label of labels) {
      expectRefusal(refused, address(label), ...REASONS[label])
      expect(failureOf(refused, address(label)).nextStep).toMatchObject({
        ...adviceWith('import-if-yours', expect.stringContaining(`to = ${address(label)}\n`)),
        alternative: adviceWith('adopt', `adopt: |\n  ${address(label)}`),
      })
    }
    expect(await live()).toEqual(before)
    expect(await stack.state()).toEqual([])

    const adopted = await stack.action({ command: 'apply', adopt: labels.map(address) })

    expectRecovered(adopted)
    expect(failureOf(adopted, address('helm')).warning).toContain('Helm release web')
    const identities = (objects) => objects.map(({ metadata }) => metadata.uid)
    expect(identities(await live())).toEqual(identities(before))
    expect((await live()).map(({ data }) => data)).toEqual(labels.map(() => ({ key: 'declared' })))
    expect(await stack.plan()).toEqual({})
  })
})

test("overwrites the addon manager's defaults", async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'tuned', { labels: ENSURE_EXISTS, data: { key: 'default' } })
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'tuned') } })

  expectRecovered(await stack.action({ command: 'apply' }))

  expect((await cluster.get(k8s.configMaps(namespace, 'tuned'))).data).toEqual({ key: 'declared' })
  expect(await stack.plan()).toEqual({})
})

test('one that a state has patched and imported is refused to another, but not to itself', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'dns', { labels: ENSURE_EXISTS })
  const files = { 'main.tf': k8s.configMap(namespace, 'dns') }
  const [first, second] = [createStack({ files }), createStack({ files })]
  expectRecovered(await first.action({ command: 'apply' }))
  const before = await cluster.get(k8s.configMaps(namespace, 'dns'))

  const result = await second.action({ command: 'apply' })

  expectFailed(result, 'already-exists')
  expectRefusal(result, address('dns'), 'written-by-another-state')
  expect(await cluster.get(k8s.configMaps(namespace, 'dns'))).toEqual(before)

  await first.terraform('state', 'rm', address('dns'))
  expectRecovered(await first.action({ command: 'apply' }))
})

test('a key of one that stays out of state belongs to the stack that patched it', async () => {
  const namespace = await cluster.namespace()
  const live = { labels: ENSURE_EXISTS, data: { key: 'default', other: 'theirs' } }
  await k8s.createConfigMap(namespace, 'dns', live)
  const declare = (value) => ({
    'main.tf': k8s.configMap(namespace, 'dns', { data: `{ key = "${value}" }` }),
  })
  const [first, second] = [1, 2].map(() => createStack({ files: declare('one') }))
  const valueAfter = async (stack, value, expectOutcome) => {
    stack.write(declare(value))
    expectOutcome(await stack.action({ command: 'apply' }))
    return (await cluster.get(k8s.configMaps(namespace, 'dns'))).data.key
  }
  const expectPatched = (result) => expectRecovered(result, 1)
  const expectRefused = (result) => expectFailed(result, 'already-exists')

  expect(await valueAfter(first, 'one', expectPatched)).toBe('one')
  expect(await valueAfter(second, 'one', expectPatched)).toBe('one')
  expect(await valueAfter(second, 'two', expectRefused)).toBe('one')
  expect(await valueAfter(first, 'three', expectPatched)).toBe('three')
})

test('a run that stopped between its patch and its import is finished by the next', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'dns')
  await k8s.createSecret(namespace, 'typed', { type: 'example.com/other' })
  const main = k8s.configMap(namespace, 'dns')
  const stack = createStack({ files: { 'main.tf': main + k8s.secret(namespace, 'typed') } })
  const inputs = { command: 'apply', adopt: 'kubernetes_secret_v1.typed' }
  expectFailed(await stack.action(inputs), 'already-exists')
  expect((await cluster.get(k8s.configMaps(namespace, 'dns'))).data).toEqual({ key: 'declared' })
  stack.write({ 'main.tf': main })

  expectRecovered(await stack.action({ command: 'apply' }))
})

test('imports an immutable one that has the declared data', async () => {
  const namespace = await cluster.namespace()
  const live = { metadata: { name: 'fixed' }, data: { key: 'declared' }, immutable: true }
  await cluster.create(k8s.configMaps(namespace), live)
  const main = k8s.configMap(namespace, 'fixed', { more: 'immutable = true' })
  const stack = createStack({ files: { 'main.tf': main } })

  expectRecovered(await stack.action({ command: 'apply' }))

  expect(await stack.plan()).toEqual({})
})

test('one with values that no plan knows is taken only under adopt', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'stamped')
  const main = k8s.configMap(namespace, 'stamped', { data: '{ at = timestamp() }' })
  const stack = createStack({ files: { 'main.tf': main } })

  const refused = await stack.action({ command: 'apply' })
  const adopted = await stack.action({ command: 'apply', adopt: address('stamped') })

  expectRefusal(refused, address('stamped'), 'keys-unknown')
  expectRecovered(adopted)
  expect((await cluster.get(k8s.configMaps(namespace, 'stamped'))).data.at).toMatch(/^\d{4}-/)
})

test('a manifest takes a ConfigMap under its own field manager, unless it has other keys', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'own', { annotations: { note: 'kept' } })
  await k8s.createConfigMap(namespace, 'shared', { data: { theirs: 'kept' } })
  const manifest = (name, key) => {
    const object = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name, namespace },
      data: { key },
    }
    return `resource "kubernetes_manifest" "${name}" { manifest = ${JSON.stringify(object)} }\n`
  }
  const stack = createStack({
    files: { 'main.tf': manifest('own', 'one') + manifest('shared', 'one') },
  })

  const result = await stack.action({ command: 'apply', adopt: 'kubernetes_manifest.shared' })

  expectRecovered(result)
  expect(failureOf(result, 'kubernetes_manifest.shared').warning).toContain('(theirs)')
  expect(await stack.state()).toEqual(['kubernetes_manifest.own'])
  stack.write({ 'main.tf': manifest('own', 'two') })
  expect((await stack.apply()).stderr).toBe('')
  expect(await cluster.get(k8s.configMaps(namespace, 'own'))).toMatchObject({
    metadata: { annotations: { note: 'kept' } },
    data: { key: 'two' },
  })
})
