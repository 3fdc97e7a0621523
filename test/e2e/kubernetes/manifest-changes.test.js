import { cluster, createStack, PROVIDER, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, WAITING } from '../support/results.js'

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
