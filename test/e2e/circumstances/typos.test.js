import { cluster, createStack } from '../../lab/index.js'
import { helmFiles } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, failureOf } from '../support/results.js'
import { nextStepsOf, WAITING } from '../support/results.js'

const MAP = 'kubernetes_config_map_v1.app'
const misspelt = (name) => name.replace('test', 'tset')
const namespaceBlock = (name) =>
  `resource "kubernetes_namespace_v1" "it" {\n metadata { name = "${name}" }\n}`

test.concurrent(
  'a misspelt namespace is warned of by plan, and costs apply 30 seconds',
  async () => {
    const namespace = await cluster.namespace()
    const stack = createStack({ files: { 'main.tf': k8s.configMap(misspelt(namespace), 'app') } })

    const plan = await stack.action()
    const result = await stack.action({ command: 'apply' })

    expect(plan.report.notices).toEqual([
      { level: 'warning', text: expect.stringContaining(`Did you mean Namespace ${namespace}?`) },
    ])
    expectFailed(result, 'not-ready')
    expect(failureOf(result, MAP).nextStep).toMatchObject({
      code: 'fix-typo',
      text: expect.stringContaining(`Namespace ${namespace}`),
    })
    expectRefusal(result, MAP, 'wait-is-hopeless', `Namespace ${namespace}`)
  },
)

test.concurrent("a user's own rule waits on", async () => {
  const namespace = misspelt(await cluster.namespace())
  const rules = 'version: 1\nrules: [{ id: late, class: not-ready, contains: "not found" }]'
  const files = { 'main.tf': k8s.configMap(namespace, 'app'), '../rules.yml': rules }

  const inputs = { command: 'apply', rules: 'rules.yml', 'recovery-timeout': '1s' }
  const result = await createStack({ files }).action(inputs)

  expect(nextStepsOf(result)).not.toContain('fix-typo')
  expect(result.report.notices).toEqual([])
  expectRefusal(result, MAP, 'out-of-time', '1s')
})

test.concurrent('one that turns up in time was no typo', async () => {
  const name = misspelt(await cluster.namespace())
  const stack = createStack({ files: { 'main.tf': k8s.configMap(name, 'app') } })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await cluster.create('/api/v1/namespaces', { metadata: { name } })

  expectRecovered(await running)
})

test.concurrent.each([
  [
    'a resource',
    (name) => ({ files: { 'main.tf': namespaceBlock(name) + k8s.configMap(name, 'app') } }),
    0,
  ],
  [
    'its own release',
    (name) => ({ provider: null, files: helmFiles(name, { more: 'create_namespace = true' }) }),
    0,
  ],
  ['nothing', (name) => ({ provider: null, files: helmFiles(name) }), 1],
])('a plan in which %s makes an absent namespace', async (_, optionsFor, warnings) => {
  const stack = createStack(optionsFor(misspelt(await cluster.namespace())))

  expect((await stack.action()).report.notices).toHaveLength(warnings)
})
