import { cluster, createStack, tools } from '../../lab/index.js'
import { killTrees } from '../../lab/kill.js'
import { createServerStack } from '../../lab/plugin/child.js'
import { kubernetesBackend, startHttpBackend } from '../support/backend.js'
import * as k8s from '../support/objects.js'
import { BACKENDS, expectInOrder, server, serverStack } from '../support/servers.js'
import { expectClean, expectFailed, expectRecovered, nextStepsOf } from '../support/results.js'
import { expectSample } from '../support/samples.js'

test.each(['terraform', 'tofu'])(
  '%s recovers behind a lock that is slow to take',
  async (engine) => {
    const backend = await startHttpBackend({ locks: true, lockMs: 500 })
    const files = { 'main.tf': backend.block + server('web') }
    const stack = await createServerStack({ tool: tools[engine], files })
    stack.fail('create web', new Error('503 Service Unavailable'))

    const result = await stack.action({ command: 'apply', 'recovery-timeout': '10s' })

    expectRecovered(result, 2)
    expect(result.log).toContain('Acquiring state lock')
  },
)

describe('a held lock', () => {
  async function lockedStack() {
    const backend = kubernetesBackend(await cluster.namespace())
    const stack = createStack({
      provider: null,
      files: { 'main.tf': `${backend.block}resource "terraform_data" "it" {}` },
    })
    await stack.terraform('init')
    const info = {
      ID: 'f00d',
      Operation: 'OperationTypeApply',
      Who: 'ci@runner-7',
      Created: new Date(Date.now() - 3_600_000),
    }
    await cluster.patch(backend.lease, {
      metadata: { annotations: { 'app.terraform.io/lock-info': JSON.stringify(info) } },
      spec: { holderIdentity: info.ID },
    })
    return { stack, backend }
  }

  test('is waited for', async () => {
    const { stack, backend } = await lockedStack()

    const running = stack.action({ command: 'apply' })
    await running.waitFor('Lock f00d has been held by ci@runner-7 (apply) for 1h.')
    await cluster.patch(backend.lease, { spec: { holderIdentity: null } })
    const result = await running

    expectRecovered(result, 1)
    expect(result.recoveries).toMatchObject([{ class: 'state-lock', recovery: 'wait' }])
    expect(await stack.state()).toEqual(['terraform_data.it'])
  })

  test('is never forced: the failure shows its holder, its age and the command', async () => {
    const { stack, backend } = await lockedStack()

    const result = await stack.action({ command: 'apply', 'recovery-timeout': '1s' })

    expectFailed(result, 'state-lock')
    expect(result.report.failures[0].evidence).toEqual([
      'Lock f00d has been held by ci@runner-7 (apply) for 1h.',
    ])
    expect(nextStepsOf(result)).toEqual(['unlock'])
    expect(result.summary).toContain('terraform -chdir=stack force-unlock f00d')
    expect(await backend.holder()).toBe('f00d')
    expectSample('docs/failed-apply.md', result, 2)
  })
})

describe.each(BACKENDS)('"unlock" (%s)', (kind) => {
  test('releases the lock with that ID, and no other', async () => {
    const stack = await serverStack(kind, server('it'))
    const gate = stack.hold('create it')
    const dead = stack.cli(['apply'])
    await gate.reached
    killTrees([dead.child.pid])
    const id = await stack.backend.holder()
    const unlocking = (unlock) => stack.action({ unlock, 'recovery-timeout': '1s' })

    const other = await unlocking(id.slice(0, -1))
    expectFailed(other, 'state-lock')
    expect(other.summary).toContain('does not have that ID')
    expect(await stack.backend.holder()).toBe(id)

    expectClean(await unlocking(id))
    expect((await unlocking(id)).summary).toContain('the state is not locked')
    await expectInOrder(stack)
  })
})

describe('an unlock that fails', () => {
  async function applyWith(refuses, inputs) {
    const stack = await serverStack('http', server('it'))
    const { backend } = stack
    backend.refuses = (method) => method === 'UNLOCK' && refuses(backend.lock?.Operation, backend)
    return { stack, result: await stack.action({ command: 'apply', ...inputs }) }
  }

  test.each(['OperationTypePlan', 'OperationTypeApply'])(
    'after %s is made good',
    async (wanted) => {
      let refusals = 1
      const { stack, result } = await applyWith(
        (operation) => operation === wanted && refusals-- > 0,
      )

      expect(result.recoveries).toMatchObject([{ class: 'state-lock', recovery: 'unlock' }])
      expect([result.code, stack.calls]).toEqual([0, ['create it']])
      await expectInOrder(stack)
    },
  )

  test('for good fails the run, with the ID', async () => {
    const { stack, result } = await applyWith((operation) => operation === 'OperationTypeApply')

    expectFailed(result, 'state-lock')
    expect(result.summary).toContain(`unlock: "${await stack.backend.holder()}"`)
    expect(result.summary).toContain('1 of 1 change done')
  })
})

test('a plan with -lock=false takes none, even to predict a conflict', async () => {
  const namespace = await cluster.namespace()
  await k8s.createSecret(namespace, 'older')
  const backend = await startHttpBackend({ locks: true })
  const provider = `
    variable "file" {}
    locals { file = var.file }
    provider "kubernetes" { config_path = local.file }`
  const files = { 'main.tf': backend.block + provider + k8s.secret(namespace, 'older') }
  const stack = createStack({ connection: false, files })

  const result = await stack.action({
    'plan-args': '-lock=false',
    vars: `file=${cluster.kubeconfig}`,
  })

  expect(result.report.predictions).toMatchObject([{ found: 'exists' }])
  expect(backend.methods).not.toContain('LOCK')
})
