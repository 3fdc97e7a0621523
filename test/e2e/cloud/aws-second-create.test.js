// Creates that cannot simply be made again.
import { startAws } from '../../lab/index.js'
import { expectClean, expectFailed, expectRecovered, expectRefusal } from '../support/results.js'
import { block } from './aws-objects.js'

let aws
beforeAll(async () => (aws = await startAws()))
afterEach(() => aws.clear())

const APPLY = { command: 'apply', 'recovery-timeout': '10s' }
const DOWN = { code: 'ServiceUnavailable', message: 'Service is unavailable', status: 503 }
const stackOf = (main) => aws.createStack({ files: { 'main.tf': main } })

test('a half-made object is kept and finished, and never replaced', async () => {
  await aws.call('sns', 'CreateTopic', { Name: 'older' })
  const stack = stackOf(
    block('aws_sns_topic', 'older', 'name = "older"\ndisplay_name = "Alerts"') +
      block('aws_secretsmanager_secret', 'held', 'name = "held"') +
      block('aws_ecr_repository', 'plain', 'name = "plain"'),
  )
  for (const call of ['SetTopicAttributes', 'GetResourcePolicy', 'DescribeRepositories']) {
    aws.fail(call, DOWN, { times: 1 })
  }

  const result = await stack.action(APPLY)

  expectRecovered(result)
  expect(aws.calls(/^Delete/)).toEqual([])
  expect(result.recoveries.map(({ class: found }) => found)).toEqual(Array(3).fill('transient'))
  expect(await stack.plan()).toEqual({})
})

test('it stops where keeping would skip a provisioner, or a second create could make a duplicate', async () => {
  const provisioned = 'name = "scripted"\nprovisioner "local-exec" { command = "true" }'
  const stack = stackOf(
    block('aws_secretsmanager_secret', 'scripted', provisioned) +
      block('aws_vpc', 'nameless', 'cidr_block = "10.9.0.0/16"') +
      block('aws_sns_topic', 'prefixed', 'name_prefix = "a-"'),
  )
  aws.fail('GetResourcePolicy', DOWN, { times: 1 })
  aws.dropReply(/^Create(Vpc|Topic)$/, { times: 2 })

  const result = await stack.action(APPLY)

  expectFailed(result, 'transient')
  expectRefusal(result, 'aws_secretsmanager_secret.scripted', 'skips-provisioner')
  expectRefusal(result, 'aws_vpc.nameless', 'may-duplicate')
  expectRefusal(result, 'aws_sns_topic.prefixed', 'may-duplicate')
  expect([aws.calls('CreateVpc').length, aws.calls(/^Delete/)]).toEqual([1, []])
})

test('a create is made again if it was answered with an error, or has a name of its own', async () => {
  const stack = stackOf(
    block('aws_vpc', 'refused', 'cidr_block = "10.8.0.0/16"') +
      block('aws_ebs_encryption_by_default', 'setting', ''),
  )
  aws.dropReply('EnableEbsEncryptionByDefault', { times: 1 })
  aws.fail('CreateVpc', DOWN, { times: 1 })

  expectRecovered(await stack.action(APPLY))
})

test('a create that writes over an object shows the old values, in the plan and in the apply', async () => {
  const old = 'rate(5 minutes)'
  await aws.call('events', 'AWSEvents.PutRule', { Name: 'nightly', ScheduleExpression: old })
  const rule = 'name = "nightly"\nschedule_expression = "rate(9 minutes)"'
  const stack = stackOf(block('aws_cloudwatch_event_rule', 'nightly', rule))

  const planned = await stack.action({ command: 'plan', predict: 'all' })
  expect(planned.report.predictions).toMatchObject([{ explanationCode: 'will-write-over' }])
  expect(planned.summary).toContain(old)

  const applied = await stack.action({ ...APPLY, adopt: '*' })
  expectClean(applied)
  for (const text of [applied.log, applied.summary, JSON.stringify(applied.report)]) {
    expect(text).toContain(old)
  }
})

test('a script is not run again if that could make a duplicate', async () => {
  const stack = stackOf(block('aws_vpc_dhcp_options', 'scripted', 'domain_name = "a.example"'))
  aws.dropReply('CreateDhcpOptions', { times: 1 })

  const run = 'terraform init && terraform apply -auto-approve'
  const { code } = await stack.action({ ...APPLY, command: 'run', run })

  expect([code, aws.calls('CreateDhcpOptions').length]).toEqual([1, 1])
})
