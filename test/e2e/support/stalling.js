import { readdirSync } from 'node:fs'
import { cluster, createStack, startProxy, until } from '../../lab/index.js'
import { kubernetesBackend } from './backend.js'

/** A stack with a remote lock, whose provider's requests hang once `stallsOn` picks one. */
export async function stallingStack(declare, { stallsOn = () => false, provider } = {}) {
  const namespace = await cluster.namespace()
  const backend = kubernetesBackend(namespace)
  const fault = { isArmed: true, hasStalled: false }
  const proxy = await startProxy((request, response, forward) => {
    if (!fault.isArmed || !stallsOn(request, stack)) return forward()
    fault.hasStalled = true
  })
  const files = { 'backend.tf': backend.block, 'main.tf': declare(namespace) }
  const stack = createStack({ provider, connection: proxy, files })
  return { stack, namespace, backend, fault, stalled: () => until(() => fault.hasStalled) }
}

/** `signal` would be SIGKILL had the action outlasted the runner's ten seconds. */
export async function expectStoppedInTime(result, { stack, backend }, kind = 'cancelled') {
  expect(result).toMatchObject({
    code: 1,
    signal: null,
    outputs: { outcome: 'failed' },
    report: { stop: { kind } },
  })
  expect(result.summary).toMatch(kind === 'cancelled' ? /cancelled/ : /timed out/)
  expect(result.log).not.toContain('Two interrupts')
  expect(await backend.holder()).toBeFalsy()
  expect(stack.leftovers()).toEqual([])
}

export const hasImportFile = (stack) =>
  readdirSync(stack.dir).some((name) => name.startsWith('tf-recover'))

export const slowProvisioner = `
  resource "terraform_data" "finished" {}
  resource "terraform_data" "slow" {
    depends_on = [terraform_data.finished]
    provisioner "local-exec" { command = "echo begun; exec sleep 600" }
  }`
