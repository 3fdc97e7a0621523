import { join } from 'node:path'
import {
  createEksCluster,
  eksCluster,
  showEksStatus,
  slowEksUpdate,
  startAws,
  tools,
  until,
} from '../../lab/index.js'
import { journalDirectory } from '../support/journal.js'
import { expectFailed, expectRecovered, expectRefusal, stepsOf } from '../support/results.js'
import { failureOf, WAITING } from '../support/results.js'
import { expectSample } from '../support/samples.js'
import { block } from './aws-objects.js'
import { countingTool } from './counting.js'

const IMPATIENT = 'timeouts { create = "2s" }'

let aws
beforeAll(async () => (aws = await startAws()))
afterEach(() => aws.clear())

const stackOf = (main, options) => aws.createStack({ files: { 'main.tf': main }, ...options })
const addressOf = (name) => `aws_eks_cluster.${name}`
const statusInState = async (stack, name) => (await stack.instance(addressOf(name))).status
const creates = () => aws.calls('POST /clusters').map(({ body }) => JSON.parse(body).name)

/** Applies, and calls `finish` once a poll has found the object still at work. */
async function applyUntilPolled(stack, read, finish, command = 'apply') {
  const running = stack.action({ command })
  await running.waitFor(WAITING)
  const reads = aws.calls(read).length
  await until(() => aws.calls(read)[reads]?.status)
  expect(running.child.exitCode).toBeNull()
  await finish()
  return running
}

describe('a create that times out', () => {
  test.each([
    ['Terraform', 'terraform', 'main'],
    ['OpenTofu', 'tofu', 'second'],
  ])('is awaited and kept, and what depends on it follows, on %s', async (_, engine, name) => {
    const dependent = `resource "terraform_data" "next" { input = ${addressOf(name)}.arn }`
    const stack = stackOf(eksCluster(name, IMPATIENT) + dependent, { tool: tools[engine] })
    const slow = showEksStatus(aws, name, 'CREATING')

    const result = await applyUntilPolled(stack, `GET /clusters/${name}`, slow.end)

    expectRecovered(result)
    expect(creates()).toEqual([name])
    expect(aws.calls(/^DELETE /)).toEqual([])
    expect(await statusInState(stack, name)).toBeUndefined()
    const { attributes } = await stack.instance('terraform_data.next')
    expect(attributes.output.value).toContain(`:cluster/${name}`)
    expect(await stack.plan()).toEqual({})
    expect(stack.leftovers()).toEqual([])
    if (engine === 'terraform') expectSample('docs/recoveries.md', result, 3)
  })

  test('is kept by the journal when a reviewed plan shows it as replaced', async () => {
    const stack = stackOf(eksCluster('late', IMPATIENT))
    const slow = showEksStatus(aws, 'late', 'CREATING')
    const journal = journalDirectory().path
    const first = await stack.action({ command: 'apply', journal, 'recovery-timeout': '1s' })
    expect(failureOf(first, addressOf('late')).caution.code).toBe('kept-by-next-run')
    slow.end()
    stack.write({ 'main.tf': eksCluster('late', 'timeouts { create = "30m" }') })
    const reviewed = { journal, 'plan-file': 'tfplan' }
    await stack.action({ ...reviewed, command: 'plan' })

    const result = await stack.action({ ...reviewed, command: 'apply' })

    expectRecovered(result, 1)
    expect(result.report.plan).toMatchObject({ toDestroy: 0, changes: [{ kept: true }] })
    expect([creates(), aws.calls(/^DELETE /)]).toEqual([['late'], []])
    expect(await stack.plan()).toEqual({})
  })

  test('is not said to be kept by a journal that cannot be written', async () => {
    const stack = stackOf(eksCluster('unsaid', IMPATIENT))
    showEksStatus(aws, 'unsaid', 'CREATING')
    const journal = join(stack.dir, 'main.tf', 'journal')

    const result = await stack.action({ command: 'apply', journal, 'recovery-timeout': '1s' })

    expect(failureOf(result, addressOf('unsaid')).caution.code).toBe('keep')
  })

  test('is finished by an update in place, where it lacks a value', async () => {
    const stack = stackOf(eksCluster('bare', `${IMPATIENT}\ntags = { team = "shop" }`))
    const slow = showEksStatus(aws, 'bare', 'CREATING')
    const isTagged = () => aws.calls(/^POST \/tags\//).length > 0
    const isBare = ({ operation }) => operation === 'GET /clusters/bare' && !isTagged()
    aws.rewrite(isBare, /"team": ?"shop"/g, '')

    const result = await applyUntilPolled(stack, 'GET /clusters/bare', slow.end)

    expectRecovered(result)
    expect(creates()).toEqual(['bare'])
    expect(isTagged()).toBe(true)
    expect(await stack.plan()).toEqual({})
  })

  test('takes no more plans for twenty clusters than for one', async () => {
    const plansFor = async (names) => {
      const { tool, counted } = countingTool()
      const stack = stackOf(names.map((name) => eksCluster(name, IMPATIENT)).join(''), { tool })
      const slow = aws.rewrite(/^GET \/clusters\//, '"ACTIVE"', '"CREATING"')
      const result = await counted(async () => {
        const running = stack.action({ command: 'apply', parallelism: 20 })
        await running.waitFor(WAITING)
        slow.end()
        return running
      })
      expectRecovered(result)
      expect(await stack.plan()).toEqual({})
      return result.plans.length
    }
    const many = Array.from({ length: 20 }, (_, index) => `many${index}`)

    const forOne = await plansFor(['one'])

    expect(await plansFor(many)).toBeLessThanOrEqual(forOne)
    expect(creates()).toHaveLength(21)
  })

  test('stops at once on a failed status, a provisioner or a look that is denied', async () => {
    const provisioner = 'provisioner "local-exec" { command = "true" }'
    const names = ['failed', 'provisioned', 'denied']
    const stack = stackOf(
      eksCluster('failed', IMPATIENT) +
        eksCluster('provisioned', `${IMPATIENT}\n${provisioner}`) +
        eksCluster('denied', IMPATIENT),
    )
    // Terraform's own wait ends before any look, which has a provider configured anew.
    const isLook = (name) => (call) =>
      call.operation === `GET /clusters/${name}` &&
      aws.calls().findLastIndex(({ operation }) => operation === 'GetCallerIdentity') >
        aws.calls().findLastIndex(({ operation }) => operation === 'POST /clusters')
    aws.rewrite(isLook('failed'), '"ACTIVE"', '"FAILED"')
    aws.fail(isLook('denied'), { code: 'AccessDeniedException', status: 403 })
    for (const name of names) showEksStatus(aws, name, 'CREATING')

    const result = await stack.action({ command: 'apply' })

    expectFailed(result, 'wait-timeout')

    expectRefusal(result, addressOf('failed'), 'not-ready', /status.*"FAILED"/)
    expect(result.summary).toContain('FAILED')
    expectRefusal(result, addressOf('provisioned'), 'skips-provisioner')
    expectRefusal(result, addressOf('denied'), 'cannot-be-watched', 'AccessDeniedException')
    expect(stepsOf(result)).toEqual([])
    for (const name of names) expect(await statusInState(stack, name)).toBe('tainted')
    expect(creates().sort()).toEqual(names.toSorted())
  })

  test('stops when its status turns to a failed one', async () => {
    const stack = stackOf(eksCluster('turns', IMPATIENT))
    const slow = showEksStatus(aws, 'turns', 'CREATING')

    const result = await applyUntilPolled(stack, 'GET /clusters/turns', () => {
      showEksStatus(aws, 'turns', 'FAILED')
      slow.end()
    })

    expectFailed(result, 'wait-timeout')
    expectRefusal(result, addressOf('turns'), 'wait-is-hopeless', /status.*"FAILED"/)
    expect(await statusInState(stack, 'turns')).toBe('tainted')
  })

  test('stays tainted if the next plan would replace it', async () => {
    const stack = stackOf(eksCluster('other', IMPATIENT))
    const slow = showEksStatus(aws, 'other', 'CREATING')
    aws.rewrite('GET /clusters/other', 'role/cluster', 'role/another')

    const result = await applyUntilPolled(stack, 'GET /clusters/other', slow.end)

    expect(result.outputs.outcome).toBe('failed')
    expect(result.summary).toContain('role_arn')
    expect(await statusInState(stack, 'other')).toBe('tainted')
    expect(creates()).toEqual(['other'])
    expect(aws.calls(/^DELETE /)).toEqual([])
  })
})

test('an update that times out is green only once the cluster is ready', async () => {
  const stack = stackOf(eksCluster('updated'))
  await stack.apply()
  const more = 'enabled_cluster_log_types = ["api"]\ntimeouts { update = "2s" }'
  stack.write({ 'main.tf': eksCluster('updated', more) })
  const slow = slowEksUpdate(aws, 'updated')

  const result = await applyUntilPolled(stack, 'GET /clusters/updated', slow.end)

  expectRecovered(result)
  expect(aws.calls('POST /clusters/updated/update-config')).toHaveLength(1)
  expect(await stack.plan()).toEqual({})
})

test.each(['apply', 'destroy'])(
  'a delete that times out in %s is awaited, and not asked for again',
  async (command) => {
    await createEksCluster(aws, command)
    const path = `/clusters/${command}/node-groups/nodes`
    const body = `cluster_name = "${command}"
    node_group_name = "nodes"
    node_role_arn   = "arn:aws:iam::${aws.account}:role/nodes"
    subnet_ids      = ["subnet-0a"]
    scaling_config {\n desired_size = 1\n min_size = 1\n max_size = 1\n }
    timeouts { delete = "2s" }`
    const stack = stackOf(block('aws_eks_node_group', 'nodes', body))
    await stack.apply()
    if (command === 'apply') stack.write({ 'main.tf': '' })
    const accepted = aws.answer(`DELETE ${path}`, {})
    const isLeaving = ({ operation }) => operation === `GET ${path}` && accepted.calls.length > 0
    aws.rewrite(isLeaving, '"ACTIVE"', '"DELETING"')

    const result = await applyUntilPolled(
      stack,
      `GET ${path}`,
      () => aws.call('eks', `DELETE ${path}`),
      command,
    )

    expectRecovered(result)
    expect(accepted.calls).toHaveLength(1)
    expect(await stack.state()).toEqual([])
  },
)
