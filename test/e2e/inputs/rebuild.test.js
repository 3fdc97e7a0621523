import { cluster, createStack, PROVIDER } from '../../lab/index.js'
import { createGatedStack } from '../support/gate.js'
import * as k8s from '../support/objects.js'
import { expectClean, expectFailed } from '../support/results.js'

const ANNOTATION = 'tf-recover/replace'
const MAIN = 'resource "terraform_data" "cert" { for_each = toset(["a, b", "c"]) }\n'
const [FIRST, SECOND] = ['terraform_data.cert["a, b"]', 'terraform_data.cert["c"]']

const idsOf = (stack) =>
  Promise.all([FIRST, SECOND].map(async (address) => (await stack.instance(address)).attributes.id))

test('"replace-from" rebuilds once, and clears only what it honoured, only on success', async () => {
  const namespace = await cluster.namespace()
  const path = k8s.configMaps(namespace, 'requests')
  await k8s.createConfigMap(namespace, 'requests', {
    annotations: { [ANNOTATION]: `${FIRST}\r\n` },
  })
  const annotation = async () => (await cluster.get(path)).metadata.annotations?.[ANNOTATION]
  // The provider's block says which cluster holds the annotation.
  const stack = await createGatedStack({ before: MAIN, after: MAIN, provider: PROVIDER.latest })
  const inputs = { command: 'apply', 'replace-from': `cm/${namespace}/requests` }

  expectFailed(await stack.action({ ...inputs, recover: 'none' }), 'pending-deletion')
  expect(await annotation()).toBe(`${FIRST}\r\n`)

  const before = await idsOf(stack)
  let rebuilt
  const result = await stack.applyThroughGate(inputs, async () => {
    rebuilt = await idsOf(stack)
    await cluster.patch(path, {
      metadata: { annotations: { [ANNOTATION]: `${FIRST}\n${SECOND}` } },
    })
  })

  expect(result.code).toBe(0)
  expect(rebuilt.map((id, index) => id === before[index])).toEqual([false, true])
  expect(await idsOf(stack)).toEqual(rebuilt)
  expect(await annotation()).toBe(SECOND)

  expectClean(await stack.action(inputs))
  expect(await annotation()).toBeUndefined()
})

test('"taint" marks a resource for the next run', async () => {
  const stack = createStack({ provider: null, files: { 'main.tf': MAIN } })

  expectClean(await stack.action({ command: 'apply', taint: FIRST }))

  expect(await stack.plan()).toEqual({ [FIRST]: 'delete,create' })
})

test.each([
  [{ replace: 'terraform_data.crt["c"]' }, `The nearest are: ${SECOND}`],
  [{ replace: 'terraform_data.cert' }, `Name each instance: ${FIRST}, ${SECOND}`],
  [{ taint: 'terraform_data.cert["d"]' }, `The nearest are: ${SECOND}`],
])('%j matches nothing, so nothing is applied', async (inputs, suggestion) => {
  const stack = createStack({ provider: null, files: { 'main.tf': MAIN } })

  const result = await stack.action({ command: 'apply', ...inputs })

  expectFailed(result, '')
  expect(result.report.stop.message).toContain(suggestion)
  expect(await stack.state()).toEqual([])
})
