import { cluster, createStack, PROVIDER, refuse, startProxy } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, recoveriesOf, WAITING } from '../support/results.js'

const API = 'kubernetes_deployment_v1.api'

test('repairs the null identity of a Deployment that never gets ready', async () => {
  const namespace = await cluster.namespace()
  const stack = createStack({ files: { 'main.tf': k8s.slowDeployment(namespace) } })

  const result = await stack.action({ command: 'apply', 'recovery-timeout': '1s' })

  expectFailed(result, 'wait-timeout')
  expect(result.summary).toContain('MinimumReplicasUnavailable')
  expect(await stack.plan()).toEqual({ [API]: 'delete,create' })
})

test('repairs the null identity that plain Terraform left, on which every plan fails', async () => {
  const namespace = await cluster.namespace()
  const stack = createStack({ files: { 'main.tf': k8s.slowDeployment(namespace) } })
  await stack.apply()
  await expect(stack.plan()).rejects.toThrow('Unexpected Identity Change')

  expectRecovered(await stack.action({ command: 'destroy' }), 1)

  expect(await stack.state()).toEqual([])
  expect(await cluster.get(k8s.deployments(namespace, 'api'))).toBeUndefined()
})

test('an update that timed out is green only once it has rolled out, though the plan is empty', async () => {
  const namespace = await cluster.namespace()
  const stack = createStack({
    provider: PROVIDER.latest,
    files: { 'main.tf': k8s.slowDeployment(namespace, { replicas: 0, more: '' }) },
  })
  await stack.apply()

  stack.write({ 'main.tf': k8s.slowDeployment(namespace, { image: 'app:2' }) })
  expectFailed(await stack.action({ command: 'apply', 'recovery-timeout': '1s' }), 'wait-timeout')
  expect(await stack.plan()).toEqual({})

  stack.write({ 'main.tf': k8s.slowDeployment(namespace, { image: 'app:3' }) })
  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'api')
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [API]: 'wait-timeout: wait' })
})

test('an update whose wait was cut off, with the cluster out of sight, is still awaited', async () => {
  const namespace = await cluster.namespace()
  const fault = { isArmed: false, isDown: false }
  const proxy = await startProxy(async (request, response, forward) => {
    if (fault.isDown)
      return refuse(response, request.headers['user-agent'] === 'tf-recover' ? 403 : 503, {
        message: 'the server is currently unable to handle the request',
      })
    fault.isDown = fault.isArmed && request.method === 'PATCH'
    return forward()
  })
  const files = (options) => ({ 'main.tf': k8s.deployment(namespace, 'api', options) })
  const stack = createStack({ connection: proxy, files: files() })
  await stack.apply()
  stack.write(files({ replicas: 1 }))
  fault.isArmed = true

  const running = stack.action({ command: 'apply' })
  await running.waitFor('the fault to pass')
  Object.assign(fault, { isArmed: false, isDown: false })
  await running.waitFor('to be ready')
  await k8s.runPods(namespace, 'api')

  expectRecovered(await running)
})

test('does not roll a Deployment out again for its timestamp()', async () => {
  const namespace = await cluster.namespace()
  const files = (image) => ({
    'main.tf': k8s
      .slowDeployment(namespace, { image })
      .replace(
        'metadata { labels = { app = "api" } }',
        'metadata {\n labels = { app = "api" }\n annotations = { at = timestamp() }\n }',
      ),
  })
  const stack = createStack({ files: files('app:1') })
  const generations = []

  for (const image of ['app:1', 'app:2']) {
    stack.write(files(image))
    const running = stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    await k8s.runPods(namespace, 'api')
    expectRecovered(await running, 1)
    generations.push((await cluster.get(k8s.deployments(namespace, 'api'))).metadata.generation)
  }

  expect(generations).toEqual([1, 2])
})

test('does not undo a hotfix that made a Deployment ready', async () => {
  const namespace = await cluster.namespace()
  const path = k8s.deployments(namespace, 'api')
  const stack = createStack({ files: { 'main.tf': k8s.slowDeployment(namespace) } })
  const containers = [{ name: 'app', image: 'app:hotfix' }]

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await cluster.patch(path, { spec: { template: { spec: { containers } } } })
  await k8s.runPods(namespace, 'api')

  expectFailed(await running, 'stale-plan')
  expect((await cluster.get(path)).spec.template.spec.containers).toMatchObject(containers)
})
