import { startAws } from '../../lab/index.js'
import { expectClean, expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { block, createLogGroup, createRole, logGroup, retentionOf, role } from './aws-objects.js'

const [GROUP, ROLE, PARAMETER] = [
  'aws_cloudwatch_log_group',
  'aws_iam_role',
  'aws_ssm_parameter',
].map((type) => `${type}.audit`)
const SECRETS = /live-hunter2|declared-hunter2|tagged-hunter2/

const RETENTION = { path: 'retention_in_days', before: '3653', after: '7' }
const TRUST = {
  path: 'assume_role_policy.Statement[0].Principal.Service',
  before: '"lambda.amazonaws.com"',
  after: '"ec2.amazonaws.com"',
}

let aws, stack

// The tests share these objects, and only the last changes them.
beforeAll(async () => {
  aws = await startAws()
  await createLogGroup(aws, 'audit', 3653)
  await createRole(aws, 'audit', 'lambda.amazonaws.com')
  const parameter = { Name: 'audit', Type: 'SecureString', Value: 'live-hunter2' }
  await aws.call('ssm', 'AmazonSSM.PutParameter', parameter)
  const main =
    logGroup('audit', 'retention_in_days = 7') +
    role('audit', 'description = sensitive("tagged-hunter2")') +
    block(
      'aws_ssm_parameter',
      'audit',
      'name = "audit"\ntype = "SecureString"\nvalue = "declared-hunter2"',
    )
  stack = aws.createStack({ files: { 'main.tf': main } })
})

const allOf = ({ log, summary, report }) => log + summary + JSON.stringify(report)

function expectValuesIn(text) {
  expect(text).toMatch(/retention_in_days.*3653.*\b7\b/)
  expect(text).toMatch(/assume_role_policy.*lambda\.amazonaws\.com.*ec2\.amazonaws\.com/)
}

test("a plan's summary shows each takeover with its values before and after", async () => {
  const result = await stack.action({ command: 'plan', adopt: '*' })

  expectClean(result)
  expect(result.summary).toContain('Takeovers')
  expectValuesIn(result.summary)
  expect(result.summary).toMatch(/aws_ssm_parameter\.audit.*value.*\(sensitive value\)/)
  expect(allOf(result)).not.toMatch(SECRETS)
})

test('plan-detail: addresses names what changes, and hides the values', async () => {
  const result = await stack.action({ command: 'plan', adopt: '*', 'plan-detail': 'addresses' })

  expectClean(result)
  expect(result.summary).toContain('retention_in_days')
  expect(allOf(result)).not.toMatch(/\b3653\b|lambda\.amazonaws/)
})

test('a refusal shows how the live object differs, and offers an import block before adopt', async () => {
  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'already-exists')
  expect(failureOf(result, GROUP).differences).toEqual([RETENTION])
  for (const text of [result.summary, result.log]) {
    expectValuesIn(text)
    expect(text).toMatch(/import \{\s+to = aws_iam_role\.audit\s+id = "audit"[^]*adopt: \|/)
    expect(text.indexOf('import {')).toBeLessThan(text.indexOf('adopt: |'))
  }
  expect(allOf(result)).not.toMatch(SECRETS)
  expect(await retentionOf(aws, 'audit')).toBe(3653)
  expect(await stack.state()).toEqual([])
})

test("an apply's log, summary and report show what a takeover changed", async () => {
  const result = await stack.action({ command: 'apply', adopt: '*' })

  expectRecovered(result)
  expectValuesIn(result.log)
  expectValuesIn(result.summary)
  expect(failureOf(result, GROUP).differences).toEqual([RETENTION])
  expect(failureOf(result, ROLE).differences).toContainEqual(TRUST)
  expect(failureOf(result, PARAMETER).differences).toContainEqual({
    path: 'value',
    before: '(sensitive value)',
    after: '(sensitive value)',
  })
  expect(allOf(result)).not.toMatch(SECRETS)
  expect(await retentionOf(aws, 'audit')).toBe(7)
  expect(await stack.plan()).toEqual({})
})
