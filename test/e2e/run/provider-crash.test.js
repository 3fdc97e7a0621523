import { cluster, Crash, createScriptedStack, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, STACK_TRACE } from '../support/results.js'

test('a provider crash gives one message, and is not retried', async () => {
  const script = {
    create: () => {
      throw new Crash()
    },
  }
  const stack = await createScriptedStack({
    script,
    files: { 'main.tf': 'resource "lab_thing" "it" { name = "it" }' },
  })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'permanent')
  expect(result.annotations).toMatchObject([
    { level: 'error', title: expect.stringContaining('lab_thing.it') },
  ])
  expect(result.log).not.toMatch(STACK_TRACE)
  expect(stack.calls()).toEqual(['create it'])
})

test("a real provider's panic gives one message, with its cause and without its stack", async () => {
  const namespace = await cluster.namespace()
  const quota = k8s.typedResource('kubernetes_resource_quota_v1', 'it', namespace, {}, 'spec {}')
  const stack = createStack({ files: { 'main.tf': quota + k8s.widget(namespace, 'bystander') } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'permanent')
  expect(result.annotations.filter(({ level }) => level === 'error')).toMatchObject([
    { message: expect.stringContaining('panic: interface conversion') },
  ])
  expect(result.log + result.summary).not.toMatch(/goroutine \d|\.go:\d/)
})
