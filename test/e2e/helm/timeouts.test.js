import { cluster, HELM_PROVIDER } from '../../lab/index.js'
import * as helm from '../support/helm.js'
import { DEPLOYMENT, helmStack, historyOf, hook, RELEASE, SETTINGS } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { adviceWith, expectFailed, expectGreen } from '../support/results.js'
import { expectLeftoverFinished, expectRecovered, expectRefusal } from '../support/results.js'
import { failureOf, nextStepsOf, WAITING } from '../support/results.js'

const APPLY = { command: 'apply' }
const BRIEFLY = { ...APPLY, 'recovery-timeout': '1s' }
const VERSIONS = Object.values(HELM_PROVIDER)

async function slowRelease({ templates = [], ...options } = {}) {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace, { templates: [DEPLOYMENT, ...templates], ...options })
  const uid = () => k8s.uidOf(k8s.deployments(namespace, 'app'))
  /** Applies, and has the pod run only once the provider has given up. */
  async function applySlowly(meanwhile) {
    const running = stack.action(APPLY)
    await running.waitFor(WAITING)
    const before = await uid()
    await meanwhile?.(running)
    await k8s.runPods(namespace, 'app')
    const result = await running
    expect(await uid()).toBe(before)
    return result
  }
  return { namespace, stack, uid, applySlowly }
}

test.concurrent.each(VERSIONS)(
  'provider %s: an install and an upgrade that time out are finished with no second render',
  async (version) => {
    const more = helm.setSensitive(version, 'hunter2')
    const { namespace, stack, applySlowly } = await slowRelease({ version, more })
    stack.write({
      ...helm.RENDERED_ONCE,
      'after.tf': `resource "terraform_data" "after" { input = ${RELEASE}.metadata${version.startsWith('2.') ? '[0]' : ''}.revision }`,
    })
    const expectFinished = async (history) => {
      let rendered
      const result = await applySlowly(async () => (rendered = await helm.renderedOnce(namespace)))

      expectRecovered(result)
      expect(await historyOf(namespace)).toEqual(history)
      expect(await cluster.get(k8s.jobs(namespace, 'fleeting'))).toBeUndefined()
      expect(await helm.renderedOnce(namespace)).toEqual(rendered)
      expect((await stack.instance('terraform_data.after')).attributes.input.value).toBe(
        history.length,
      )
      const { attributes } = await stack.instance(RELEASE)
      expect(JSON.stringify([attributes.metadata, result.log])).not.toMatch('hunter2')
      expect(await stack.plan()).toEqual({})
    }

    await expectFinished(['deployed'])
    stack.write({ 'main.tf': helm.release(namespace, { size: 2, more }) })
    await expectFinished(['superseded', 'deployed'])
  },
)

test.concurrent('hooks that have run, or are not of an install, are not owed', async () => {
  const { namespace, applySlowly } = await slowRelease({
    settings: 'helm_driver = "configmap"',
    templates: [hook('first', 'pre-install'), hook('later', 'post-upgrade'), hook('check', 'test')],
  })

  expectRecovered(await applySlowly())

  expect(await historyOf(namespace, k8s.configMaps)).toEqual(['deployed'])
  expect(await cluster.get(k8s.configMaps(namespace, 'later'))).toBeUndefined()
})

test.concurrent.each([
  ['has not run', hook('seed', 'post-install,post-upgrade')],
  ['has run only before the install', hook('seed', 'pre-install,post-install')],
])('it stops at a post-install hook that %s', async (_, template) => {
  const { namespace, stack } = await slowRelease({ templates: [template] })

  const result = await stack.action(APPLY)

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, RELEASE, 'not-ready', 'post-install hook ConfigMap seed')
  const { nextStep, caution } = failureOf(result, RELEASE)
  expect([nextStep.code, caution]).toEqual(['helm-raise-timeout', undefined])
  expect(await historyOf(namespace)).toEqual(['failed'])
  expect(await stack.plan()).toEqual({ [RELEASE]: 'delete,create' })
})

test.concurrent('it stops at a post-upgrade hook', async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace, { templates: [hook('seed', 'post-upgrade')] })
  await stack.apply()
  stack.write({
    'main.tf': helm.release(namespace, { size: 2 }),
    'chart/templates/1.yaml': DEPLOYMENT,
  })

  const result = await stack.action(APPLY)

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, RELEASE, 'unfit-to-finish', 'post-upgrade hook ConfigMap seed')
  expect(await historyOf(namespace)).toEqual(['deployed', 'failed'])
})

test.concurrent('hooks that are turned off are not missed', async () => {
  const templates = [hook('seed', 'post-install')]
  const { applySlowly } = await slowRelease({ templates, more: 'disable_webhooks = true' })

  expectRecovered(await applySlowly())
})

test.concurrent('a hook that is still running is not started again', async () => {
  const namespace = await cluster.namespace()
  const migrate = helm.job('migrate', { 'helm.sh/hook': 'pre-upgrade' })
  const stack = helmStack(namespace, { templates: [SETTINGS, migrate] })
  await stack.apply()
  stack.write({ 'main.tf': helm.release(namespace, { size: 2 }) })

  const result = await stack.action(APPLY)

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, RELEASE, 'unfit-to-finish', 'hook Job migrate has not completed')
  expect(await historyOf(namespace)).toEqual(['deployed', 'failed'])
})

test.concurrent('with wait_for_jobs, the Job is awaited too', async () => {
  const options = { templates: [helm.job('seed')], more: 'wait_for_jobs = true' }
  const { namespace, stack } = await slowRelease(options)
  const running = stack.action({ ...APPLY, 'recovery-timeout': '4s' })
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'app')

  const result = await running

  expectFailed(result, 'wait-timeout')
  expect(failureOf(result, RELEASE).evidence).toContain(
    `Job ${namespace}/seed is not ready: 0 of 1 pods are complete.`,
  )
  await helm.completeJob(namespace, 'seed')
  expectLeftoverFinished(await stack.action(APPLY))
})

test.concurrent.each(VERSIONS)(
  'provider %s: what atomic has undone is not retried',
  async (version) => {
    const { namespace, stack } = await slowRelease({ version, more: 'atomic = true' })

    const install = await stack.action(APPLY)

    expectFailed(install, 'wait-timeout')
    expectRefusal(install, RELEASE, 'undone-by-provider')
    expect(nextStepsOf(install)).toEqual(['helm-without-atomic'])
    expect([await historyOf(namespace), await stack.state()]).toEqual([[], []])
  },
)

test.concurrent.each([
  ['atomic', ['undone-by-provider'], 'helm-without-atomic'],
  ['cleanup_on_fail', ['unfit-to-finish', 'Deployment'], 'helm-without-cleanup'],
])('an upgrade that %s has undone is not retried', async (argument, refusal, nextStep) => {
  const namespace = await cluster.namespace()
  const more = `${argument} = true`
  const templates = [SETTINGS, `{{ if eq (int .Values.size) 2 }}\n${DEPLOYMENT}\n{{ end }}`]
  const stack = helmStack(namespace, { templates, more })
  await stack.apply()
  stack.write({ 'main.tf': helm.release(namespace, { size: 2, more }) })

  const result = await stack.action(APPLY)

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, RELEASE, ...refusal)
  expect(nextStepsOf(result)).toEqual([nextStep])
  expect(await stack.plan()).toEqual({ [RELEASE]: 'update' })
})

test.concurrent("someone's fix to an object is not undone", async () => {
  const { namespace, applySlowly } = await slowRelease()
  const path = k8s.deployments(namespace, 'app')
  const spec = { template: { spec: { containers: [{ name: 'app', image: 'app:fixed' }] } } }

  const result = await applySlowly(() => cluster.patch(path, { spec }))

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, RELEASE, 'wait-is-hopeless', 'spec.template.spec.containers[0].image')
  expect((await cluster.get(path)).spec).toMatchObject(spec)
})

test.concurrent('nor is one that was made while the provider still waited', async () => {
  const { namespace, stack } = await slowRelease({ timeout: 5 })
  const path = k8s.deployments(namespace, 'app')
  const spec = { template: { spec: { containers: [{ name: 'app', image: 'app:fixed' }] } } }
  const running = stack.action(APPLY)
  await k8s.appeared(path)
  await cluster.patch(path, { spec })

  const result = await running

  expectFailed(result, 'wait-timeout')
  expectRefusal(result, RELEASE, 'not-ready', 'spec.template.spec.containers[0].image')
  expect((await cluster.get(path)).spec).toMatchObject(spec)
})

const waiting = (reason, more) => ({
  containerStatuses: [{ name: 'app', image: 'app:1', state: { waiting: { reason } }, ...more }],
})
const unschedulable = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }

test.concurrent.each([
  [
    'ImagePullBackOff',
    waiting('ImagePullBackOff'),
    { code: 'correct-image', text: expect.stringContaining('app:1') },
  ],
  [
    'code 137 (OOMKilled)',
    waiting('CrashLoopBackOff', {
      lastState: { terminated: { exitCode: 137, reason: 'OOMKilled' } },
    }),
    adviceWith('read-container-log', expect.stringContaining('--container app')),
  ],
  ['Unschedulable', { conditions: [unschedulable] }, { code: 'fit-pod' }],
])('one that never gets ready shows %s, and one piece of advice', async (shown, status, advice) => {
  const { namespace, stack } = await slowRelease()
  const running = stack.action(BRIEFLY)
  const { metadata } = await helm.setPodStatus(namespace, status)
  await cluster.create(`/api/v1/namespaces/${namespace}/events`, {
    ...{ metadata: { name: 'event' }, reason: 'Trouble', message: 'what the kubelet said' },
    involvedObject: { kind: 'Pod', namespace, name: metadata.name },
  })

  const result = await running

  expectFailed(result, 'wait-timeout')
  const { evidence, nextStep, lastingFix } = failureOf(result, RELEASE)
  for (const text of [`${namespace}/app is not ready: 0 of 1`, shown, 'what the kubelet said']) {
    expect(evidence.join('\n')).toContain(text)
  }
  expect([nextStep, lastingFix]).toMatchObject([advice, null])
})

test.concurrent.each([
  ['a plain re-run', {}],
  ['a resumed plan', { 'plan-file': 'tfplan', 'stale-plan': 'resume' }],
])('once a run has given up, %s finishes the release in place', async (_, inputs) => {
  const { namespace, stack, uid } = await slowRelease()
  if (inputs['plan-file']) await stack.action({ 'plan-file': 'tfplan' })
  expectFailed(await stack.action({ ...BRIEFLY, ...inputs }), 'wait-timeout')
  const before = await uid()
  const running = stack.action({ ...APPLY, ...inputs })
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'app')

  expectGreen(await running)

  expect([await uid(), await historyOf(namespace)]).toEqual([before, ['deployed']])
  expect(await stack.plan()).toEqual({})
})

test.concurrent.each([
  ['values', HELM_PROVIDER.previous, (it) => ({ 'main.tf': helm.release(it, { size: 2 }) })],
  [
    'chart',
    HELM_PROVIDER.latest,
    () => ({ 'chart/templates/1.yaml': SETTINGS + '\nimmutable: true' }),
  ],
])('a release that an earlier run left is upgraded if its %s changed', async (_, version, edit) => {
  const steady = DEPLOYMENT.replace('{{ .Values.size }}', '1')
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace, { version, templates: [steady, SETTINGS] })
  expectFailed(await stack.action(BRIEFLY), 'wait-timeout')
  const before = await cluster.get(k8s.configMaps(namespace, 'settings'))
  await k8s.runPods(namespace, 'app')
  stack.write(edit(namespace))

  expectGreen(await stack.action({ ...APPLY, keep: RELEASE }))

  const { metadata } = await cluster.get(k8s.configMaps(namespace, 'settings'))
  expect(metadata.uid).toBe(before.metadata.uid)
  expect(metadata.resourceVersion).not.toBe(before.metadata.resourceVersion)
  expect(await historyOf(namespace)).toEqual(['superseded', 'deployed'])
})

test.concurrent('a resumed upgrade of only the version is not taken for done', async () => {
  const { namespace, stack } = await slowRelease({ version: HELM_PROVIDER.previous })
  const inputs = { 'plan-file': 'tfplan', 'stale-plan': 'resume' }
  const template = DEPLOYMENT.replace('.Values.size', '.Chart.Version')
  stack.write({ 'chart/templates/0.yaml': SETTINGS })
  await stack.apply()
  stack.write({
    'chart/templates/0.yaml': template,
    'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 2.0.0',
  })
  await stack.action({ 'plan-file': 'tfplan' })
  expectFailed(await stack.action({ ...BRIEFLY, ...inputs }), 'wait-timeout')
  await stack.terraform('apply', '-refresh-only', '-auto-approve')
  await k8s.runPods(namespace, 'app')

  expectGreen(await stack.action({ ...APPLY, ...inputs }))

  expect(await historyOf(namespace)).toEqual(['superseded', 'deployed'])
})

test.concurrent('a resumed upgrade is finished, though its plan is not stale', async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace)
  const inputs = { 'plan-file': 'tfplan', 'stale-plan': 'resume' }
  await stack.apply()
  stack.write({
    'main.tf': helm.release(namespace, { size: 2 }),
    'chart/templates/1.yaml': DEPLOYMENT,
  })
  await stack.action({ 'plan-file': 'tfplan' })
  expectFailed(await stack.action({ ...BRIEFLY, ...inputs }), 'wait-timeout')
  await k8s.runPods(namespace, 'app')

  expectGreen(await stack.action({ ...APPLY, ...inputs }))

  expect([await historyOf(namespace), await stack.plan()]).toEqual([['superseded', 'deployed'], {}])
})
