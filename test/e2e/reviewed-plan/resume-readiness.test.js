import { cluster, createStack, PROVIDER, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, recoveriesOf, WAITING } from '../support/results.js'

const API = 'kubernetes_deployment_v1.api'
const FILE = { 'plan-file': 'tfplan' }
const RESUME = { ...FILE, command: 'apply', 'stale-plan': 'resume', init: false }
const HASTY = { ...RESUME, 'recovery-timeout': '1s' }

test('an object that an earlier try left tainted is awaited and kept', async () => {
  const namespace = await cluster.namespace()
  const user = k8s.configMap(namespace, 'user', { more: `depends_on = [${API}]` })
  const stack = createStack({ files: { 'main.tf': k8s.slowDeployment(namespace) + user } })
  await stack.action(FILE)
  expectFailed(await stack.action(HASTY), 'wait-timeout')
  const uid = await k8s.uidOf(k8s.deployments(namespace, 'api'))

  const running = stack.action(RESUME)
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'api')
  const result = await running

  expectRecovered(result, 1)
  expect(recoveriesOf(result)[API]).toBe('wait-timeout: untaint')
  expect(await k8s.uidOf(k8s.deployments(namespace, 'api'))).toBe(uid)
  expect(await stack.plan()).toEqual({})
})

test('an update that never rolled out is not green on the re-run, though its plan is empty', async () => {
  const namespace = await cluster.namespace()
  const declare = (options) => ({ 'main.tf': k8s.slowDeployment(namespace, options) })
  const stack = createStack({ files: declare({ replicas: 0, more: '' }) })
  await stack.apply()
  stack.write(declare({ image: 'app:2' }))
  await stack.action(FILE)
  await stack.action(HASTY)

  expectFailed(await stack.action(HASTY), 'wait-timeout')

  await k8s.runPods(namespace, 'api')
  expect((await stack.action(RESUME)).summary).toContain('Already applied')
})

test('a manifest that the provider forgot, and an earlier try recorded, is finished', async () => {
  const namespace = await cluster.namespace()
  const user = 'resource "terraform_data" "user" { depends_on = [kubernetes_manifest.slow] }'
  const files = { 'main.tf': k8s.widget(namespace, 'slow') + user }
  const stack = createStack({ provider: PROVIDER.forgetful, files })
  await stack.action(FILE)
  expectFailed(await stack.action(HASTY), 'wait-timeout')
  const path = widgets.path(namespace, 'slow')
  const uid = await k8s.uidOf(path)
  await k8s.setStatus(path, { phase: 'Ready' })

  expectRecovered(await stack.action(RESUME), 1)

  expect(await k8s.uidOf(path)).toBe(uid)
  expect(await stack.plan()).toEqual({})
})
