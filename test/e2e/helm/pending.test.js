import { cluster, HELM_PROVIDER } from '../../lab/index.js'
import { killTerraform } from '../../lab/plugin/child.js'
import * as helm from '../support/helm.js'
import { DEPLOYMENT, helmStack, historyOf, RELEASE, SETTINGS } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectLeftoverFinished, expectRecovered } from '../support/results.js'
import { expectRefusal, failureOf, nextStepsOf, WAITING } from '../support/results.js'

const APPLY = { command: 'apply' }
const ADOPT = { ...APPLY, adopt: RELEASE }
const SLOW = { templates: [DEPLOYMENT], timeout: 120 }
const VERSIONS = Object.values(HELM_PROVIDER)

const appeared = async (namespace) =>
  (await k8s.appeared(k8s.deployments(namespace, 'app'))).metadata.uid

async function expectDeployed(stack, namespace, uid) {
  expect(await historyOf(namespace)).toEqual(['deployed'])
  expect(await appeared(namespace)).toBe(uid)
  expect(await stack.plan()).toEqual({})
}

test.concurrent.each(VERSIONS)(
  'provider %s: a cancelled install is settled in the post step, and the next run finishes it',
  async (version) => {
    const namespace = await cluster.namespace()
    const stack = helmStack(namespace, { ...SLOW, version })
    const running = stack.action({ ...APPLY, 'cancel-timeout': '10s' })
    const uid = await appeared(namespace)

    const post = await (await running.cancel()).post()

    expect(post).toMatchObject({ code: 0, orphans: [] })
    expect(await historyOf(namespace)).toEqual(['failed'])
    expect(post.report.inFlight).toMatchObject([{ address: RELEASE, fateCode: 'unfinished' }])
    await k8s.runPods(namespace, 'app')
    expectLeftoverFinished(await stack.action(APPLY))
    await expectDeployed(stack, namespace, uid)
  },
)

test.concurrent('an upgrade that a timeout cut off is settled', async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace, { timeout: 120 })
  await stack.apply()
  stack.write({
    'main.tf': helm.release(namespace, { size: 2, timeout: 120 }),
    'chart/templates/1.yaml': DEPLOYMENT,
  })
  const running = stack.cli(['apply', '--cancel-timeout', '1s'])
  await appeared(namespace)

  running.child.kill('SIGTERM')
  await running

  expect(await historyOf(namespace)).toEqual(['deployed', 'failed'])
  expect(await stack.plan()).toEqual({ [RELEASE]: 'update' })
})

test.concurrent('when Terraform is killed, its install is settled and finished', async () => {
  const namespace = await cluster.namespace()
  const migrate = helm.job('migrate', { 'helm.sh/hook': 'pre-install' })
  const stack = helmStack(namespace, { ...SLOW, templates: [DEPLOYMENT, migrate] })
  const running = stack.action(APPLY)
  await helm.completeJob(namespace, 'migrate')
  const uid = await appeared(namespace)

  killTerraform(running)
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'app')

  expectRecovered(await running)
  await expectDeployed(stack, namespace, uid)
})

test.concurrent("a cancellation leaves another's operation alone", async () => {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace)
  await stack.apply()
  await helm.setRevisionStatus(namespace, 'pending-upgrade')
  const running = stack.action(APPLY)
  await running.waitFor('the other operation')

  await (await running.cancel()).post()

  expect(await historyOf(namespace)).toEqual(['pending-upgrade'])
})

/** Another stack's install, as a dead job has left it. */
async function leftBehind(status, { ageS = 0, templates = [DEPLOYMENT], version } = {}) {
  const namespace = await cluster.namespace()
  await helmStack(namespace, { templates, timeout: 1 }).apply()
  await helm.setRevisionStatus(namespace, status, { ageS })
  await k8s.runPods(namespace, 'app')
  const stack = helmStack(namespace, { templates, timeout: 120, version })
  return { namespace, stack, uid: await appeared(namespace) }
}

test.concurrent.each([
  ['failed', HELM_PROVIDER.latest],
  ['pending-install', HELM_PROVIDER.latest],
  ['pending-install', HELM_PROVIDER.previous],
])('an older release that is %s is taken only under adopt (%s)', async (status, version) => {
  const { namespace, stack, uid } = await leftBehind(status, { ageS: 3600, version })

  const refused = await stack.action(APPLY)

  expectFailed(refused, 'already-exists')
  expect(refused.summary).toContain(`adopt: |\n  ${RELEASE}`)
  expect([await historyOf(namespace), await stack.state()]).toEqual([[status], []])

  expectRecovered(await stack.action(ADOPT))
  await expectDeployed(stack, namespace, uid)
})

test.concurrent('not even adopt takes one that an operation may be running on', async () => {
  const { namespace, stack } = await leftBehind('pending-install', { ageS: 100 })

  const result = await stack.action({ ...ADOPT, 'recovery-timeout': '2s' })

  expectFailed(result, 'already-exists')
  expect(nextStepsOf(result)).toEqual(['run-again-later'])
  expect([await historyOf(namespace), await stack.state()]).toEqual([['pending-install'], []])
})

test.concurrent('nor one that owes a hook', async () => {
  const templates = [DEPLOYMENT, helm.hook('seed', 'post-install')]
  const { namespace, stack } = await leftBehind('pending-install', { ageS: 3600, templates })

  const result = await stack.action(ADOPT)

  expectFailed(result, 'already-exists')
  expectRefusal(result, RELEASE, 'unfit-to-import', 'post-install hook ConfigMap seed')
  expect([await historyOf(namespace), await stack.state()]).toEqual([['pending-install'], []])
})

test.concurrent(
  'a pending upgrade is awaited, and taken under adopt once it must be dead',
  async () => {
    const namespace = await cluster.namespace()
    const stack = helmStack(namespace, { templates: [SETTINGS] })
    await stack.apply()
    await helm.setRevisionStatus(namespace, 'pending-upgrade')
    stack.write({ 'main.tf': helm.release(namespace, { size: 2 }) })

    const stuck = await stack.action({ ...APPLY, 'recovery-timeout': '1s' })

    expectFailed(stuck, 'write-conflict')
    expect(failureOf(stuck, RELEASE).nextStep).toMatchObject({
      code: 'helm-adopt-pending',
      text: expect.stringContaining('pending-upgrade'),
    })

    expectRecovered(await stack.action(ADOPT))
    expect((await cluster.get(k8s.configMaps(namespace, 'settings'))).data).toEqual({ size: '2' })
    expect(await stack.plan()).toEqual({})
  },
)
