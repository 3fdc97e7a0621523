import { cluster, createScriptedStack, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectStoppedBy, failureOf } from '../support/results.js'
import { WAITING } from '../support/results.js'
import { FLAKE, thing } from '../support/suites.js'
import { webhookThatIsDown } from '../support/webhook.js'

test('an update that the provider saves without making is planned again, and lands', async () => {
  const namespace = await cluster.namespace()
  const body = (value) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'app', namespace },
    data: { value },
  })
  const files = (value) => ({
    'main.tf': `provider "kubectl" {
        config_path       = "${cluster.kubeconfig}"
        apply_retry_count = 0
      }
      resource "kubectl_manifest" "app" { yaml_body = ${JSON.stringify(JSON.stringify(body(value)))} }`,
  })
  const stack = createStack({ provider: null, files: files('old') })
  await stack.apply()
  stack.write(files('new'))
  const live = async () => (await cluster.get(k8s.configMaps(namespace, 'app'))).data.value
  const restore = await webhookThatIsDown(namespace)

  expectFailed(await stack.action({ command: 'apply', 'recovery-timeout': '1s' }), 'not-ready')
  expect([await live(), await stack.plan()]).toEqual(['old', { 'kubectl_manifest.app': 'update' }])

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await restore()
  expectRecovered(await running)
  expect([await live(), await stack.plan()]).toEqual(['new', {}])
})

async function updating(update, read) {
  const stack = await createScriptedStack({
    script: { update, read },
    files: { 'main.tf': thing('a', 'value = "old"') },
  })
  await stack.apply()
  stack.write({ 'main.tf': thing('a', 'value = "new"') })
  return stack
}

test('an update that has landed is not made again', async () => {
  const stack = await updating((values, { objects }) => {
    objects.set('a', values)
    throw Object.assign(new Error(FLAKE), { state: values })
  })
  const result = await stack.action({ command: 'apply', 'recovery-timeout': '2s' })
  expectRecovered(result)
  expect(failureOf(result, 'lab_thing.a').effect).toBe('unknown')
  expect(stack.calls()).toEqual(['create a', 'update a'])
})

test('state is left alone where the failed update has given the object another ID', async () => {
  const moved = { id: 'b', name: 'a', value: 'new' }
  const stack = await updating(
    () => Promise.reject(Object.assign(new Error(FLAKE), { state: moved })),
    // This provider reads nothing back.
    (state, { objects }) => objects.set('a', state),
  )
  const result = await stack.action({ command: 'apply', 'recovery-timeout': '2s' })
  expectFailed(result, 'transient')
  expectStoppedBy(result, 'update-only-in-state')
  expect((await stack.instance('lab_thing.a')).attributes.value).toBe('new')
})
