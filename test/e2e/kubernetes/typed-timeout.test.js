import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, recoveriesOf } from '../support/results.js'
import { WAITING } from '../support/results.js'

const API = 'kubernetes_deployment_v1.api'

const selector = 'selector { match_labels = { app = "it" } }'
const balanced = { loadBalancer: { ingress: [{ hostname: 'lb.example.com' }] } }
const now = new Date().toISOString().replace(/\.\d+/, '')

/** For each type: the resource's body, its objects' path, and the status that makes it ready. */
const TYPES = {
  stateful_set_v1: [
    `spec {\n replicas = 1\n service_name = "it"\n ${selector}${k8s.podTemplate('it')}\n }`,
    k8s.statefulSets,
    {
      observedGeneration: 1,
      replicas: 1,
      readyReplicas: 1,
      updatedReplicas: 1,
      currentRevision: 'a',
      updateRevision: 'a',
    },
  ],
  daemon_set_v1: [
    `spec {\n ${selector}${k8s.podTemplate('it')}\n }`,
    k8s.daemonSets,
    {
      observedGeneration: 1,
      desiredNumberScheduled: 1,
      updatedNumberScheduled: 1,
      numberReady: 1,
      numberAvailable: 1,
    },
  ],
  job_v1: [
    `wait_for_completion = true\n spec {${k8s.podTemplate('it', { more: 'restart_policy = "Never"' })}\n }`,
    k8s.jobs,
    {
      succeeded: 1,
      startTime: now,
      completionTime: now,
      conditions: ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, status: 'True' })),
    },
  ],
  service_v1: ['spec {\n type = "LoadBalancer"\n port { port = 80 }\n }', k8s.services, balanced],
  ingress_v1: [
    'wait_for_load_balancer = true\n spec {\n default_backend {\n service {\n name = "it"\n port { number = 80 }\n }\n }\n }',
    k8s.ingresses,
    balanced,
  ],
  persistent_volume_claim_v1: [
    'spec {\n access_modes = ["ReadWriteOnce"]\n resources { requests = { storage = "1Gi" } }\n }',
    k8s.claims,
    { phase: 'Bound' },
  ],
}

const declare = (namespace, type) =>
  k8s.typedResource(
    `kubernetes_${type}`,
    'it',
    namespace,
    {},
    `${TYPES[type][0]}\n timeouts { create = "1s" }`,
  )

test('keeps every kind of typed resource that timed out, once it is ready', async () => {
  const namespace = await cluster.namespace()
  const main =
    k8s.slowDeployment(namespace) +
    Object.keys(TYPES)
      .map((type) => declare(namespace, type))
      .join('')
  const stack = createStack({ files: { 'main.tf': main } })
  const paths = Object.values(TYPES).map(([, path]) => path(namespace, 'it'))
  const uids = () => Promise.all([...paths, k8s.deployments(namespace, 'api')].map(k8s.uidOf))

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  const created = await uids()
  await Promise.all(
    Object.values(TYPES).map(([, , status], index) => k8s.setStatus(paths[index], status)),
  )
  await k8s.runPods(namespace, 'api')
  const result = await running

  expectRecovered(result)
  const addresses = [API, ...Object.keys(TYPES).map((type) => `kubernetes_${type}.it`)]
  expect(recoveriesOf(result)).toEqual({
    ...Object.fromEntries(addresses.map((one) => [one, 'wait-timeout: untaint'])),
    // The provider forgets this kind.
    'kubernetes_daemon_set_v1.it': 'wait-timeout: import',
  })
  expect(await uids()).toEqual(created)
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

test("a controller's annotation on a Service does not stop what depends on it", async () => {
  const namespace = await cluster.namespace()
  const path = k8s.services(namespace, 'it')
  const after = 'resource "terraform_data" "after" { input = kubernetes_service_v1.it.id }'
  const stack = createStack({ files: { 'main.tf': declare(namespace, 'service_v1') + after } })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await cluster.patch(path, { metadata: { annotations: { 'lb.example.com/pool': 'a' } } })
  await k8s.setStatus(path, balanced)

  expectRecovered(await running)
  expect(await stack.state()).toContain('terraform_data.after')
})

test('gives up at once on a Job that fails', async () => {
  const namespace = await cluster.namespace()
  const stack = createStack({ files: { 'main.tf': declare(namespace, 'job_v1') } })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  const conditions = ['FailureTarget', 'Failed'].map((type) => ({
    type,
    status: 'True',
    reason: 'BackoffLimitExceeded',
  }))
  await k8s.setStatus(k8s.jobs(namespace, 'it'), { startTime: now, conditions })
  const result = await running

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, 'kubernetes_job_v1.it', 'wait-is-hopeless', 'the Job failed')
  expect((await stack.instance('kubernetes_job_v1.it')).status).toBe('tainted')
})
