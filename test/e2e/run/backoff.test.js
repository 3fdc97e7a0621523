import { cluster, createStack, refuse, startProxy } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import * as k8s from '../support/objects.js'
import { expectRecovered, recoveriesOf, WAITING } from '../support/results.js'

test('halves parallelism when throttled', async () => {
  const namespace = await cluster.namespace()
  const writes = { isThrottled: true, now: 0, most: 0 }
  const proxy = await startProxy(async (request, response, forward) => {
    if (request.method !== 'POST') return forward()
    if (writes.isThrottled)
      return refuse(response, 429, {
        reason: 'TooManyRequests',
        message: 'Too many requests, please try again later.',
      })
    writes.most = Math.max(writes.most, ++writes.now)
    await new Promise((resolve) => setTimeout(resolve, 200))
    writes.now--
    return forward()
  })
  const main = k8s.configMap(namespace, 'it', { name: '"it-${count.index}"', more: 'count = 6' })
  const stack = createStack({ connection: proxy, files: { 'main.tf': main } })

  const running = stack.action({ command: 'apply', parallelism: 4 })
  await running.waitFor(WAITING)
  writes.isThrottled = false
  const result = await running

  expectRecovered(result)
  expect(new Set(Object.values(recoveriesOf(result)))).toEqual(new Set(['throttled: wait']))
  expect(writes.most).toBeLessThanOrEqual(2)
  expect(await stack.state()).toHaveLength(6)
})

test('tries a flaky init again', async () => {
  const backend = await startHttpBackend()
  backend.down = true
  const stack = createStack({
    provider: null,
    files: { 'main.tf': `${backend.block}resource "terraform_data" "it" {}` },
  })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  backend.down = false
  const result = await running

  expectRecovered(result, 1)
  expect(result.report.failures).toMatchObject([{ phase: 'init', class: 'transient' }])
})
