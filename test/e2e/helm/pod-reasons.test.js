import { cluster, createStack, HELM_PROVIDER } from '../../lab/index.js'
import * as helm from '../support/helm.js'
import { DEPLOYMENT, helmStack, RELEASE, SETTINGS } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, failureOf, nextStepsOf, WAITING } from '../support/results.js'

const APPLY = { command: 'apply' }
const NO_IMAGE = 'Failed to pull image "app:2": manifest unknown'

/** Records a warning about a pod, as its kubelet would. */
function warn({ metadata: { name, namespace, uid } }, message) {
  return cluster.create(`/api/v1/namespaces/${namespace}/events`, {
    ...{ metadata: { generateName: 'event' }, type: 'Warning', reason: 'Failed', message },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid },
  })
}

const container = (state) => ({ containerStatuses: [{ name: 'app', image: 'app:2', state }] })
const UNPULLED = container({ waiting: { reason: 'ImagePullBackOff' } })
const EXITED = { phase: 'Failed', ...container({ terminated: { exitCode: 3, reason: 'Error' } }) }

/** Does the work of the Job controller, which the lab lacks, for a Job whose pod fails. */
async function failJob(namespace, name) {
  const path = k8s.jobs(namespace, name)
  const { template } = (await k8s.appeared(path)).spec
  await cluster.create(`/api/v1/namespaces/${namespace}/pods`, {
    metadata: { name: `${name}-x`, labels: template.metadata.labels },
    spec: template.spec,
  })
  await helm.setPodStatus(namespace, EXITED)
  const failed = { status: 'True', reason: 'BackoffLimitExceeded' }
  const conditions = ['FailureTarget', 'Failed'].map((type) => ({ type, ...failed }))
  await k8s.setStatus(path, { failed: 1, startTime: new Date().toISOString(), conditions })
}

test.concurrent("the log has a pod's reason while the run waits, and each new one", async () => {
  const namespace = await cluster.namespace()
  const running = helmStack(namespace, { templates: [DEPLOYMENT] }).action(APPLY)
  await helm.setPodStatus(namespace, container({ waiting: { reason: 'ContainerCreating' } }))
  await running.waitFor('ContainerCreating')
  await running.waitFor(WAITING)

  await helm.setPodStatus(namespace, UNPULLED)

  await running.waitFor('ImagePullBackOff')
  await k8s.runPods(namespace, 'app')
  expect((await running).code).toBe(0)
})

test.concurrent.each([
  ['install', 'atomic', HELM_PROVIDER.latest],
  ['upgrade', 'atomic', HELM_PROVIDER.previous],
  ['upgrade', 'cleanup_on_fail', HELM_PROVIDER.latest],
])('an %s that %s has undone names its bad image', async (verb, argument, version) => {
  const namespace = await cluster.namespace()
  const options = { more: `${argument} = true`, timeout: 3 }
  const stack = helmStack(namespace, { ...options, version })
  if (verb === 'upgrade') await stack.apply()
  stack.write({
    'main.tf': helm.release(namespace, { ...options, size: 2 }),
    'chart/templates/1.yaml': DEPLOYMENT,
  })
  const running = stack.action(APPLY)
  await warn(await helm.setPodStatus(namespace, UNPULLED), NO_IMAGE)
  const bystander = await cluster.create(`/api/v1/namespaces/${namespace}/pods`, {
    metadata: { name: 'app-of-another' },
    spec: { containers: [{ name: 'other', image: 'other:1' }] },
  })
  await warn(bystander, 'Failed to pull image "other:1"')

  const result = await running

  expectFailed(result, 'wait-timeout')
  expect(nextStepsOf(result)).toEqual(['correct-image'])
  expect(failureOf(result, RELEASE).nextStep.text).toContain('app:2')
  for (const text of [result.log, result.summary]) {
    expect(text).toContain('manifest unknown')
    expect(text).not.toContain('other:1')
  }
})

test.concurrent.each([
  ['pre-install', '', HELM_PROVIDER.previous],
  ['pre-install', 'atomic = true', HELM_PROVIDER.latest],
  ['pre-upgrade', '', HELM_PROVIDER.latest],
  ['post-upgrade', 'atomic = true', HELM_PROVIDER.previous],
])("a failed %s hook gives its pod's reason [%s]", async (event, more, version) => {
  const namespace = await cluster.namespace()
  const options = { more, timeout: 60 }
  const templates = [SETTINGS, helm.job('migrate', { 'helm.sh/hook': event })]
  const stack = helmStack(namespace, { ...options, templates, version })
  if (event.endsWith('upgrade')) await stack.apply()
  stack.write({ 'main.tf': helm.release(namespace, { ...options, size: 2 }) })
  const running = stack.action(APPLY)
  await failJob(namespace, 'migrate')

  const result = await running

  expectFailed(result, 'permanent')
  expect(nextStepsOf(result)).toEqual(['read-container-log'])
  for (const text of [result.log, result.summary]) expect(text).toContain('code 3')
})

test.concurrent('so does a Job of the Kubernetes provider', async () => {
  const namespace = await cluster.namespace()
  const main = `resource "kubernetes_job_v1" "seed" {
    metadata {
      name      = "seed"
      namespace = "${namespace}"
    }
    spec {
      template {
        metadata {}
        spec {
          container {
            name  = "app"
            image = "app:2"
          }
        }
      }
    }
  }`
  const running = createStack({ files: { 'main.tf': main } }).action(APPLY)
  await failJob(namespace, 'seed')

  const result = await running

  expectFailed(result, 'permanent')
  expect(nextStepsOf(result)).toEqual(['read-container-log'])
  expect(result.summary).toContain('code 3')
})
