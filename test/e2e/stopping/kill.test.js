import { cluster, createStack, startProxy } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectRecovered, WAITING } from '../support/results.js'
import { hasImportFile, stallingStack } from '../support/stalling.js'

describe('after kill -9', () => {
  test('Terraform still saves its state and frees the lock, and the next run repeats nothing', async () => {
    const main = `resource "terraform_data" "slow" {
      provisioner "local-exec" { command = "echo begun; until [ -e go ]; do sleep 0.1; done; echo more" }
    }`
    const { stack, backend } = await stallingStack(() => main, { provider: null })
    const killed = stack.action({ command: 'apply' })
    await killed.waitFor('(local-exec): begun')
    killed.child.kill('SIGKILL')
    await killed

    const next = stack.action({ command: 'apply' })
    await next.waitFor(WAITING)
    stack.write({ go: '' })
    const result = await next

    expectRecovered(result, 1)
    expect(result.outputs.changes).toBe('false')
    expect(await backend.holder()).toBeFalsy()
    expect(stack.leftovers()).toEqual([])
  })

  test('the next run clears the import blocks and plans that were left, and does not act on them', async () => {
    const namespace = await cluster.namespace()
    await k8s.createSecret(namespace, 'older')
    let killed
    const proxy = await startProxy(async (request, response, forward) => {
      if (killed.child.exitCode === null && hasImportFile(stack)) killed.child.kill('SIGKILL')
      return forward()
    })
    const stack = createStack({
      connection: proxy,
      files: { 'main.tf': k8s.secret(namespace, 'older') },
    })
    killed = stack.action({ command: 'apply', adopt: '*' })
    await killed
    expect(hasImportFile(stack)).toBe(true)

    const result = await stack.action({ command: 'apply' })

    expect(result.outputs['failure-class']).toBe('already-exists')
    expect(await stack.state()).toEqual([])
    expect(stack.leftovers()).toEqual([])
  })
})
