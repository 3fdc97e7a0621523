// What the engine makes of a failed delete: its cost, its holder, and whether its cluster may be gone.
import { countFailedWrites } from '../../../src/engine/failures/failed-tries.js'
import { withHolders } from '../../../src/engine/observe/holders.js'
import { withVanished } from '../../../src/engine/observe/vanished.js'
import { limitOn } from '../../../src/policy/patience.js'
import { Ledger } from '../../../src/record/ledger.js'
import { Budget } from '../../../src/runtime/budget.js'

const MINUTE = 60_000

function ledgerOf(...events) {
  const ledger = new Ledger()
  for (const event of events) ledger.append(event)
  return ledger
}

const begun = (address, action = 'delete') => ({ type: 'operation-begun', address, action })
const deleted = (address) => ({ ...begun(address), type: 'operation-ended', outcome: 'complete' })

describe('the minutes that an apply takes from the budget', () => {
  const operation = (address, outcome, from, to) => ({
    address,
    outcome,
    started: from * MINUTE,
    ended: to * MINUTE,
  })
  const again = operation('a.a', 'errored', 2, 6)

  test.each([
    ['a failure that has come back, with the plan for it', [again], true, 6 - 5 / 60],
    ['a first failure', [again], false, 0],
    ['one beside work that took longer', [again, operation('b.b', 'complete', 2, 9)], true, 0],
    ['one beside work that ended sooner', [again, operation('b.b', 'complete', 2, 5)], true, 1],
    ['one beside a new failure', [again, operation('b.b', 'errored', 2, 9)], true, 0],
  ])('%s', (_, operations, repeated, minutes) => {
    const clock = { now: () => 9 * MINUTE }
    const budget = new Budget(10 * MINUTE, clock)
    const ledger = ledgerOf({ type: 'process-started', command: 'plan', at: 0 })
    const errors = [{ id: 1, address: 'a.a', repeated }]

    countFailedWrites({ budget, ledger, runtime: { clock } }, errors, operations)

    expect(10 - budget.remainingMs / MINUTE).toBeCloseTo(minutes)
  })
})

describe('an object in use gets the whole budget', () => {
  const changeOf = (address, before) => ({
    address,
    type: address.split('.')[0],
    mode: 'managed',
    action: 'delete',
    before,
  })

  test.each([
    [true, 'aws_instance.a', { subnet_id: 'subnet-1' }],
    [true, 'aws_lb.named', { id: 'lb-7' }],
    [true, 'aws_lambda_function.dependent', {}],
    [true, 'helm_release.ingress', {}],
    [false, 'aws_instance.b', { subnet_id: 'subnet-12' }],
    [false, 'terraform_data.note', { input: 'subnet-1' }],
  ])('%s, after the delete of %s', async (isPatient, address, before) => {
    const changes = [changeOf('aws_subnet.a', { id: 'subnet-1' }), changeOf(address, before)]
    const of = (one) => new Set(one.endsWith('.dependent') ? ['aws_subnet.a'] : [])
    const sources = {
      dependencies: async () => ({ of }),
      configuration: async () => ({ hasProvisioner: () => false }),
    }
    const run = {
      ledger: ledgerOf(begun(address), begun('aws_subnet.a')),
      contract: async () => ({ plan: { changes } }),
      stack: { sources },
    }
    const error = { address: 'aws_subnet.a', rule: 'aws-still-in-use', message: 'in use by lb-7' }

    const [explained] = await withHolders(run, [error])

    expect(limitOn(explained)?.ms).toBe(isPatient ? undefined : MINUTE)
    expect(explained.advice).toEqual({ code: 'remove-holder', values: ['lb-7'] })
  })
})

describe('a cluster that does not answer', () => {
  const ADDRESS = 'kubernetes_secret_v1.a'
  const PLANNED = { type: 'contract-made', isReviewed: false }
  const instances = [
    { address: ADDRESS, mode: 'managed', provider: 'blue' },
    { address: 'kubernetes_secret_v1.b', mode: 'managed', provider: 'green' },
    { address: 'data.kubernetes_secret_v1.c', mode: 'data', provider: 'blue' },
  ]

  function explain({ mode = 'destroy', isDeclared = true, events = [] }) {
    const stack = {
      args: { mode },
      state: { read: async () => ({ instances }) },
      sources: { configuration: async () => ({ resource: () => isDeclared }) },
    }
    const error = { address: ADDRESS, rule: 'kubernetes-unreachable' }
    return withVanished({ stack, ledger: ledgerOf(...events) }, error)
  }

  test.each([
    ['in a destroy', {}],
    ['for a resource that has left the configuration', { mode: 'normal', isDeclared: false }],
    ['once the run has deleted a cluster', { events: [PLANNED, deleted('aws_eks_cluster.a')] }],
  ])('gets a minute %s, and only its own addresses are given', async (_, occasion) => {
    const error = await explain(occasion)
    expect(limitOn(error).ms).toBe(MINUTE)
    expect(error.advice).toEqual({ code: 'forget-cluster', values: [[ADDRESS]] })
  })

  test('has the addresses of its providers given if its data source finds nothing', async () => {
    const address = 'data.aws_eks_cluster.main'
    const behindProviderOf = (one) => new Set(one === ADDRESS ? [address] : [])
    const stack = {
      args: { mode: 'destroy' },
      state: { read: async () => ({ instances }) },
      sources: { dependencies: async () => ({ behindProviderOf }) },
    }
    const error = { address, rule: 'not-found', phase: 'plan' }

    const { advice } = await withVanished({ stack, ledger: ledgerOf() }, error)

    expect(advice).toEqual({ code: 'forget-cluster', values: [[ADDRESS]] })
  })

  test.each([
    ['in an apply that is to keep the object', { mode: 'normal' }],
    ['if it has answered the plan', { events: [PLANNED] }],
    ['if it has answered a delete', { events: [deleted('kubernetes_secret_v1.z')] }],
  ])('gets the whole budget %s', async (_, occasion) => {
    expect(limitOn(await explain(occasion))).toBeUndefined()
  })
})
