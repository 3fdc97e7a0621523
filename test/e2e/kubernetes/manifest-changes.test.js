import { cluster, createStack, PROVIDER, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { adviceWith, expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { WAITING } from '../support/results.js'

const address = (label) => `kubernetes_manifest.${label}`
const READY = { phase: 'Ready', conditions: [{ type: 'Synced', status: 'True' }] }

test.each([
  ['stops the import that would undo it', '', 'stale-plan'],
  ['is kept if it is to a computed field', 'computed_fields = ["spec.size"]', ''],
])("someone's change to a forgotten manifest %s", async (_, more, failureClass) => {
  const namespace = await cluster.namespace()
  const kind = more ? widgets : await cluster.defineKind({ spec: { size: { type: 'integer' } } })
  const path = kind.path(namespace, 'w')
  const files = { 'main.tf': k8s.widget(namespace, 'w', { kind, more }) }
  const stack = createStack({ provider: PROVIDER.forgetful, files })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await cluster.patch(path, { spec: { size: 5 } })
  await k8s.setStatus(path, READY)

  expect((await running).outputs['failure-class']).toBe(failureClass)
  expect((await cluster.get(path)).spec.size).toBe(5)
  expect(await stack.state()).toEqual([address('w')])
})

describe('a controller that rewrites a declared field', () => {
  const LINE =
    'computed_fields = ["metadata.annotations", "metadata.labels", "spec.size", "spec.tier"]'

  async function rewrite(create, when, more) {
    const namespace = await cluster.namespace()
    const path = widgets.path(namespace, 'w')
    const main = k8s
      .widget(namespace, 'w', { more })
      .replace('"1s"', `"${create}"`)
      .replace('"size":1', '"size":1,"tier":1')
    const stack = createStack({ files: { 'main.tf': main } })
    const running = stack.action({ command: 'apply' })
    await (when ? running.waitFor(when) : k8s.appeared(path))
    await cluster.patch(path, { spec: { size: 5, tier: 5 } })
    await k8s.setStatus(path, READY)
    return { stack, result: await running }
  }

  test("during the provider's wait is named, with the line that lets it", async () => {
    const { stack, result } = await rewrite('1m')

    expectFailed(result, 'needs-replan')
    expect(failureOf(result, address('w'))).toMatchObject({
      refusalCode: 'fields-rewritten',
      refusal: expect.stringMatching(/spec\.size, spec\.tier.*Widget .*tainted/),
      nextStep: adviceWith('allow-rewritten-fields', LINE),
      lastingFix: null,
    })
    expect((await stack.instance(address('w'))).status).toBe('tainted')
    expect((await rewrite('1m', undefined, LINE)).result.code).toBe(0)
  })

  test('during our own wait is not undone, and gets the same line', async () => {
    const { result } = await rewrite('1s', WAITING)

    expectFailed(result, 'stale-plan')
    expect(failureOf(result, address('w')).nextStep).toMatchObject(
      adviceWith('allow-rewritten-fields', LINE),
    )
  })
})

describe('a manifest that was ready while another was still awaited', () => {
  async function readyEarly() {
    const namespace = await cluster.namespace()
    const main = k8s.widget(namespace, 'early') + k8s.widget(namespace, 'late')
    const stack = createStack({ files: { 'main.tf': main } })
    const [early, late] = ['early', 'late'].map((name) => widgets.path(namespace, name))
    const running = stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    await k8s.setStatus(early, READY)
    await running.waitFor(/Waited .*early to be ready/)
    return { namespace, stack, running, early, late }
  }

  test('is not untainted if a stranger has taken its place', async () => {
    const { namespace, stack, running, early, late } = await readyEarly()
    const { apiVersion, kind, spec } = await cluster.get(early)

    await cluster.delete(early)
    await cluster.create(widgets.path(namespace), {
      apiVersion,
      kind,
      metadata: { name: 'early' },
      spec,
    })
    await Promise.all([early, late].map((path) => k8s.setStatus(path, READY)))

    expectFailed(await running, 'wait-timeout')
    expect((await stack.instance(address('early'))).status).toBe('tainted')
  })

  test('is awaited again if it has stopped being ready', async () => {
    const { running, early, late } = await readyEarly()

    await k8s.setStatus(early, { phase: 'Restarting' })
    await k8s.setStatus(late, READY)
    await running.waitFor(/Waited .*late to be ready[^]*Waiting for .*early to be ready/)
    await k8s.setStatus(early, READY)

    expectRecovered(await running)
  })
})
