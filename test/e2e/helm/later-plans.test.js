import { cluster, HELM_PROVIDER } from '../../lab/index.js'
import * as helm from '../support/helm.js'
import { DEPLOYMENT, helmStack, RELEASE } from '../support/helm.js'
import * as k8s from '../support/objects.js'

const PLAN = { command: 'plan', 'fail-on-drift': 'true' }

async function afterFailedUpgrade(version, more = '') {
  const namespace = await cluster.namespace()
  const stack = helmStack(namespace, { version, more })
  await stack.apply()
  stack.write({
    'main.tf': helm.release(namespace, { size: 2, timeout: 1, more }),
    'chart/templates/1.yaml': DEPLOYMENT,
  })
  await stack.apply()
  return { namespace, stack }
}

test.concurrent(
  "the revision with which atomic rolls back is no drift, but another tool's is",
  async () => {
    const { namespace, stack } = await afterFailedUpgrade(HELM_PROVIDER.previous, 'atomic = true')

    const own = await stack.action(PLAN)

    expect([own.code, own.report.plan.drift]).toEqual([0, undefined])

    const managedFields = [
      {
        manager: 'helm',
        operation: 'Update',
        apiVersion: 'v1',
        fieldsType: 'FieldsV1',
        fieldsV1: { 'f:type': {} },
      },
    ]
    const record = k8s.secrets(namespace, 'sh.helm.release.v1.app.v3')
    await cluster.patch(record, { metadata: { managedFields } })

    const { code, report } = await stack.action(PLAN)

    expect(code).toBe(1)
    const paths = report.plan.drift[0].differences.map(({ path }) => path)
    expect(paths.join()).toContain('revision')
    expect(paths.join()).not.toContain('_deployed')
  },
)

test.concurrent.each(Object.values(HELM_PROVIDER))(
  'provider %s: a failed upgrade is no drift, and a plan warns of a pending one',
  async (version) => {
    const { namespace, stack } = await afterFailedUpgrade(version)

    const { code, report } = await stack.action(PLAN)

    expect([code, report.plan.drift, report.predictions]).toEqual([0, undefined, []])

    await helm.setRevisionStatus(namespace, 'pending-upgrade', { revision: 2 })
    const adopts = version === HELM_PROVIDER.latest

    const pending = await stack.action({ command: 'plan', adopt: adopts ? RELEASE : '' })

    const expected = adopts
      ? { explanationCode: 'will-mark-failed', nextStep: null }
      : { explanationCode: 'will-await-operation', nextStep: { code: 'helm-adopt-pending' } }
    expect(pending.report.predictions).toMatchObject([{ found: 'pending', ...expected }])
    expect(pending.summary).not.toContain('✅')
    expect(await helm.historyOf(namespace)).toEqual(['deployed', 'pending-upgrade'])
  },
)
