import { cluster, createStack } from '../../lab/index.js'
import { kubernetesBackend } from '../support/backend.js'
import { expectFailed, expectRecovered, WAITING } from '../support/results.js'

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
    await running.waitFor(WAITING)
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
    expect(result.summary).toContain('terraform force-unlock f00d')
    expect(await backend.holder()).toBe('f00d')
  })
})
