import { createEksCluster, eksCluster, showEksStatus, startAws, until } from '../../lab/index.js'
import { expectFailed, expectRecovered, expectRefusal, failureOf } from '../support/results.js'
import { recoveriesOf, WAITING } from '../support/results.js'
import { block, createLogGroup, createRole, logGroup, retentionOf, role } from './aws-objects.js'
import { countingTool } from './counting.js'

let aws
beforeAll(async () => (aws = await startAws()))
afterEach(() => aws.clear())

const stackOf = (main, options) => aws.createStack({ files: { 'main.tf': main }, ...options })

describe('a create whose reply is lost', () => {
  test('is imported if the object was made during it, and matches', async () => {
    const stack = stackOf(role('lost') + eksCluster('lost'))
    aws.dropReply('CreateRole', { times: 1 })
    aws.dropReply('POST /clusters', { times: 1 })

    const result = await stack.action({ command: 'apply' })

    expectRecovered(result)
    expect(aws.calls(/^CreateRole$|^POST \/clusters$/)).toHaveLength(2)
    expect(await stack.state()).toEqual(['aws_eks_cluster.lost', 'aws_iam_role.lost'])
    expect(await stack.plan()).toEqual({})
  })

  test('is not imported if the object is older, has other values or shows no creation time', async () => {
    await createRole(aws, 'older')
    const year = new Date().getUTCFullYear()
    aws.rewrite(({ body }) => body.includes('=older'), `<CreateDate>${year}`, '<CreateDate>2020')
    const stack = stackOf(role('older') + role('raced') + logGroup('timeless'))
    aws.dropReply('CreateRole', { times: 2 })
    aws.dropReply('CreateLogGroup', { times: 1 })
    const race = aws.hold(
      ({ operation, body }) => operation === 'CreateRole' && /=raced/.test(body),
    )

    const running = stack.action({ command: 'apply', 'recovery-timeout': '30s' })
    await race.reached()
    await createRole(aws, 'raced', 'lambda.amazonaws.com')
    race.end()
    const result = await running

    expectFailed(result, 'already-exists', 2)
    const addresses = [
      'aws_iam_role.older',
      'aws_iam_role.raced',
      'aws_cloudwatch_log_group.timeless',
    ]
    for (const address of addresses) {
      expect(failureOf(result, address)).toMatchObject({
        class: 'already-exists',
        status: 'stopped',
      })
    }
    expect(await stack.state()).toEqual([])
  })
})

test('"already exists" is not imported without adopt, however new and alike the object is', async () => {
  const stack = stackOf(role('twin'))
  const race = aws.hold('CreateRole')

  const running = stack.action({ command: 'apply' })
  await race.reached()
  await createRole(aws, 'twin')
  race.end()

  expectFailed(await running, 'already-exists')
  expect(await stack.state()).toEqual([])
})

test('a name that is being deleted is awaited and never imported, even under adopt', async () => {
  await createEksCluster(aws, 'leaving')
  const stack = stackOf(eksCluster('leaving', 'tags = { age = "new" }'))
  const shown = showEksStatus(aws, 'leaving', 'DELETING')

  const running = stack.action({ command: 'apply', adopt: '*' })
  await running.waitFor(WAITING)
  const reads = shown.calls.length
  await until(() => shown.calls[reads]?.status)
  expect(await stack.state()).toEqual([])
  await aws.call('eks', 'DELETE /clusters/leaving')
  shown.end()
  const result = await running

  expectRecovered(result)
  expect(failureOf(result, 'aws_eks_cluster.leaving').class).toBe('pending-deletion')
  expect(aws.calls('POST /clusters').map(({ status }) => status)).toEqual([409, 200])
  expect(await stack.plan()).toEqual({})
})

describe('adopt with no ID', () => {
  test('finds objects whose ID holds the account, in a module too', async () => {
    const Statement = [{ Action: 's3:GetObject', Effect: 'Allow', Resource: '*' }]
    const PolicyDocument = JSON.stringify({ Statement, Version: '2012-10-17' })
    const policy = (name) =>
      block('aws_iam_policy', 'it', `name = "${name}"\npolicy = ${JSON.stringify(PolicyDocument)}`)
    for (const PolicyName of ['outer', 'inner']) {
      await aws.call('iam', 'CreatePolicy', { PolicyName, PolicyDocument })
    }
    await aws.call('sns', 'CreateTopic', { Name: 'news' })
    await aws.call('sqs', 'AmazonSQS.CreateQueue', { QueueName: 'jobs' })
    // AWS refuses a namesake with other tags or attributes. The emulator hands it over.
    aws.fail('CreateTopic', {
      code: 'InvalidParameter',
      message: 'Invalid parameter: Tags Reason: Topic already exists with different tags',
    })
    aws.fail('CreateQueue', {
      code: 'QueueAlreadyExists',
      message: 'A queue already exists with the same name and a different value for attribute',
    })
    const main =
      policy('outer') +
      block('aws_sns_topic', 'it', 'name = "news"\ntags = { team = "shop" }') +
      block('aws_sqs_queue', 'it', 'name = "jobs"\nmax_message_size = 1048576') +
      'module "app" { source = "./app" }'
    const stack = aws.createStack({ files: { 'main.tf': main, 'app/main.tf': policy('inner') } })

    const result = await stack.action({ command: 'apply', adopt: '*' })

    expectRecovered(result)
    expect(recoveriesOf(result)).toEqual({
      'aws_iam_policy.it': 'already-exists: import',
      'aws_sns_topic.it': 'already-exists: import',
      'aws_sqs_queue.it': 'already-exists: import',
      'module.app.aws_iam_policy.it': 'already-exists: import',
    })
    expect(await stack.plan()).toEqual({})
    expect(stack.leftovers()).toEqual([])
  })

  test('takes no more plans for fifty conflicts than for one', async () => {
    const plansFor = async (prefix, count) => {
      for (let index = 0; index < count; index++) await createLogGroup(aws, `${prefix}${index}`)
      const { tool, counted } = countingTool()
      const body = `count = ${count}\nname = "${prefix}\${count.index}"`
      const stack = stackOf(block('aws_cloudwatch_log_group', 'it', body), { tool })
      const result = await counted(() => stack.action({ command: 'apply', adopt: '*' }))
      expectRecovered(result)
      expect(await stack.state()).toHaveLength(count)
      return result.plans.length
    }

    expect(await plansFor('many', 50)).toBe(await plansFor('one', 1))
  })
})

test('an ID that finds an object of another name or region is refused, and not offered', async () => {
  const west = { region: 'eu-west-1' }
  for (const name of ['wanted', 'another', 'abroad']) await createLogGroup(aws, name, 30)
  await createLogGroup(aws, 'abroad', 30, west)
  const stack = stackOf(logGroup('wanted') + logGroup('abroad', 'region = "eu-west-1"'))
  const [wanted, abroad] = ['wanted', 'abroad'].map((name) => `aws_cloudwatch_log_group.${name}`)

  const result = await stack.action({
    command: 'apply',
    adopt: `${wanted} => another\n${abroad} => abroad`,
  })

  expectFailed(result, 'already-exists')
  expectRefusal(result, wanted, 'exists-unreadable', 'different name')
  expect(failureOf(result, wanted).nextStep.snippet.code).not.toContain('another')
  expectRefusal(result, abroad, 'exists-unreadable', 'different region')
  expect(failureOf(result, abroad).nextStep.snippet.code).not.toContain('"abroad"')
  expect(await stack.state()).toEqual([])
  expect(await retentionOf(aws, 'another')).toBe(30)
})
