// What becomes of a revision that an earlier run left, once its inputs have been edited.
import { cluster, createStack } from '../../lab/index.js'
import * as helm from '../support/helm.js'
import { journalDirectory, loseRunner } from '../support/journal.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectGreen, nextStepsOf } from '../support/results.js'

const APPLY = { command: 'apply' }
const service = (namespace) => `/api/v1/namespaces/${namespace}/services/app`
const sizeIn = async (namespace) =>
  (await cluster.get(k8s.configMaps(namespace, 'settings'))).data.size

/** A release in this namespace, whose subchart makes a ConfigMap with this size. */
const withSubchart = (name, namespace, size) => ({
  [`${name}.tf`]: helm
    .release(namespace, { timeout: 1 })
    .replace('"app"', `"${name}"`)
    .replace('./chart', `./${name}`),
  [`${name}/Chart.yaml`]: 'apiVersion: v2\nname: app\nversion: 1.0.0',
  [`${name}/templates/service.yaml`]: helm.LOAD_BALANCER,
  [`${name}/charts/sub/Chart.yaml`]: 'apiVersion: v2\nname: sub\nversion: 1.0.0',
  [`${name}/charts/sub/templates/settings.yaml`]: helm.SETTINGS.replace('.Values.size', size),
})

test.concurrent('only a journal or the user can tell that a subchart is unedited', async () => {
  const [edited, same, accepted] = await Promise.all([1, 2, 3].map(() => cluster.namespace()))
  const files = {
    'versions.tf': helm.helmProvider(),
    ...withSubchart('edited', edited, 1),
    ...withSubchart('same', same, 1),
    ...withSubchart('accepted', accepted, 1),
    'accepted/values.yaml': 'word: Zq1-password',
  }
  const stack = createStack({ provider: null, files, env: { DB_PASSWORD: 'Zq1-password' } })
  const journal = journalDirectory()
  const inputs = { ...APPLY, journal: journal.path }
  expectFailed(await stack.action({ ...inputs, 'recovery-timeout': '1s' }), 'wait-timeout')
  for (const namespace of [edited, same, accepted]) await helm.giveAddress(service(namespace))
  stack.write(withSubchart('edited', edited, 2))
  // Anyone who reads the journal could try guesses of a chart's secret against its digest.
  const digested = new Set(journal.read().inputs.map(({ address }) => address))
  expect(digested).toEqual(new Set(['helm_release.edited', 'helm_release.same']))

  const stopped = await stack.action(inputs)

  expect([stopped.code, nextStepsOf(stopped)]).toEqual([1, ['helm-upgrade-or-accept']])
  expect(await helm.historyOf(accepted)).toEqual(['failed'])

  expectGreen(await stack.action({ ...inputs, 'assume-absent': 'helm_release.accepted' }))

  expect(await helm.historyOf(edited)).toEqual(['superseded', 'deployed'])
  expect(await sizeIn(edited)).toBe('2')
  expect(await helm.historyOf(same)).toEqual(['deployed'])
  expect(await helm.historyOf(accepted)).toEqual(['deployed'])
})

test.concurrent("a lost run's install is not finished with values that it never had", async () => {
  const namespace = await cluster.namespace()
  const templates = [helm.LOAD_BALANCER, helm.SETTINGS]
  const stack = helm.helmStack(namespace, { templates, timeout: 120 })
  const inputs = { ...APPLY, journal: journalDirectory().path }
  const running = stack.action(inputs)
  await k8s.appeared(service(namespace))
  await loseRunner(stack, running)
  await helm.giveAddress(service(namespace))
  stack.write({ 'main.tf': helm.release(namespace, { size: 2, timeout: 120 }) })

  const result = await stack.action(inputs)

  expect([result.code, nextStepsOf(result)]).toEqual([1, ['helm-adopt-pending']])
  expect([await helm.historyOf(namespace), await stack.state()]).toEqual([['pending-install'], []])
})
