import { cluster, createScriptedStack, createStack, refuse, startAws } from '../../lab/index.js'
import { startProxy, unique } from '../../lab/index.js'
import { block, logGroup, role } from '../cloud/aws-objects.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, failureOf, recoveriesOf } from '../support/results.js'
import { expectSample } from '../support/samples.js'
import { thing } from '../support/suites.js'

const APPLY = { command: 'apply', 'recovery-timeout': '20s' }

describe('on the real AWS provider', () => {
  const DENIED = { code: 'AccessDeniedException', message: 'User is not authorized', status: 400 }
  const group = (name) => `aws_cloudwatch_log_group.${name}`
  const deny = (aws, name, options, denial = DENIED) =>
    aws.fail(
      ({ operation, body }) => /CreateLogGroup/.test(operation) && body.includes(`"${name}"`),
      denial,
      options,
    )

  test('a denial after a grant that it depends on, through a module and a local, is waited out', async () => {
    const aws = await startAws()
    const files = {
      'main.tf': `module "iam" { source = "./iam" }
        locals { owner = module.iam.arn }
        ${logGroup('granted', 'tags = { owner = local.owner }')}`,
      'iam/main.tf': `${role('writer')}\noutput "arn" { value = aws_iam_role.writer.arn }`,
    }
    const stack = aws.createStack({ files })
    deny(aws, 'granted', { times: 2 })

    const result = await stack.action(APPLY)

    expectRecovered(result, 3)
    expect(failureOf(result, group('granted'))).toMatchObject({
      class: 'not-ready',
      reason: expect.stringContaining('module.iam.aws_iam_role.writer'),
    })
    expect(await stack.plan()).toEqual({})
    expectSample('README.md', result, 2)
  })

  test('a denial that names another principal than that of the new role and policy stops at once', async () => {
    const aws = await startAws()
    const main = `${role('other')}
      resource "aws_iam_policy" "other" {
        policy = jsonencode({
          Version   = "2012-10-17"
          Statement = [{ Effect = "Allow", Action = "logs:*", Resource = "*" }]
        })
      }
      resource "aws_iam_role_policy_attachment" "other" {
        role       = aws_iam_role.other.name
        policy_arn = aws_iam_policy.other.arn
      }
      ${logGroup('theirs', 'depends_on = [aws_iam_role_policy_attachment.other]')}`
    const stack = aws.createStack({ files: { 'main.tf': main } })
    const message = 'User: arn:aws:sts::123456789012:assumed-role/ci/job is not authorized'
    deny(aws, 'theirs', {}, { ...DENIED, message })

    expectFailed(await stack.action(APPLY), 'permanent')
  })

  test('the same denial stops at once beside a grant that it does not need, and after an old one', async () => {
    const aws = await startAws()
    const stack = aws.createStack({ files: { 'main.tf': role('bystander') + logGroup('alone') } })
    deny(aws, 'alone')

    expectFailed(await stack.action(APPLY), 'permanent')

    const needing = logGroup('alone', 'depends_on = [aws_iam_role.bystander]')
    stack.write({ 'main.tf': role('bystander') + needing })
    expectFailed(await stack.action(APPLY), 'permanent')

    // Nothing orders the policy before the group, but it is for the role that the group uses.
    const policy = JSON.stringify({
      Version: '2012-10-17',
      Statement: [{ Effect: 'Allow', Action: 'logs:*', Resource: '*' }],
    })
    const attached = `role = aws_iam_role.bystander.name\npolicy = ${JSON.stringify(policy)}`
    stack.write({ 'policy.tf': block('aws_iam_role_policy', 'logs', attached) })
    const result = await stack.action({ ...APPLY, 'max-attempts': 2, 'recovery-timeout': '1s' })
    expectFailed(result, 'not-ready', 2)
    expect(result.summary).toContain('aws_iam_role_policy.logs')
  })
})

describe('on Kubernetes RBAC', () => {
  /** The provider `limited` may write ConfigMaps only once the binding has taken effect. */
  async function rbacStack({ isOrdered, lagging }) {
    const namespace = await cluster.namespace()
    const token = await cluster.tokenFor([{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }])
    const user = JSON.parse(Buffer.from(token.split('.')[1], 'base64url')).sub
    const proxy = await startProxy((request, response, forward) => {
      if (request.method !== 'POST' || lagging-- <= 0) return forward()
      const message = `configmaps is forbidden: User "${user}" cannot create resource "configmaps"`
      return refuse(response, 403, { reason: 'Forbidden', message })
    })
    const name = unique('writer')
    const main = `
      provider "kubernetes" {
        alias                  = "limited"
        host                   = "${proxy.host}"
        token                  = "${token}"
        cluster_ca_certificate = ${JSON.stringify(cluster.ca)}
      }
      ${k8s.typedResource('kubernetes_role_v1', 'writer', namespace, { name: `"${name}"` }, `rule {\n api_groups = [""]\n resources = ["configmaps"]\n verbs = ["*"]\n}`)}
      ${k8s.typedResource('kubernetes_role_binding_v1', 'writer', namespace, {}, `role_ref {\n api_group = "rbac.authorization.k8s.io"\n kind = "Role"\n name = kubernetes_role_v1.writer.metadata[0].name\n}\nsubject {\n kind = "User"\n name = "${user}"\n}`)}
      ${k8s.configMap(namespace, 'app', { more: `provider = kubernetes.limited\n${isOrdered ? 'depends_on = [kubernetes_role_binding_v1.writer]' : ''}` })}`
    return createStack({ files: { 'main.tf': main } })
  }

  test.concurrent('a binding that has not taken effect is waited for', async () => {
    const stack = await rbacStack({ isOrdered: true, lagging: 1 })

    const result = await stack.action(APPLY)

    expectRecovered(result)
    expect(failureOf(result, 'kubernetes_config_map_v1.app')).toMatchObject({
      actionCodes: ['paused'],
      actions: [expect.stringContaining('kubernetes_role_binding_v1.writer')],
    })
  })

  test.concurrent('one that the resource does not depend on is not', async () => {
    const stack = await rbacStack({ isOrdered: false, lagging: 1 })

    expectFailed(await stack.action(APPLY), 'permanent')
  })
})

test.concurrent.each([
  ['has just made', 'orders', 'recovered'],
  ['has not made', 'invoices', 'failed'],
])('a "not found" that names what this run %s', async (_, missing, outcome) => {
  const create = ({ name }, { attempt }) => {
    if (name === 'alarm' && attempt === 1) throw new Error(`Queue ${missing} does not exist`)
  }
  const files = { 'main.tf': thing('orders') + thing('alarm') }
  const stack = await createScriptedStack({ script: { create }, files })

  const result = await stack.action(APPLY)

  expect(result.outputs).toMatchObject({ outcome, attempts: outcome === 'failed' ? '1' : '2' })
  if (outcome === 'failed') return
  expect(recoveriesOf(result)).toEqual({ 'lab_thing.alarm': 'not-ready: wait' })
})

describe('an error that names no new object', () => {
  const stackOf = (more, message, failures) => {
    const create = ({ name }, { attempt }) => {
      if (name === 'alarm' && attempt <= failures) throw new Error(message)
    }
    const files = { 'main.tf': thing('orders') + thing('alarm', more) }
    return createScriptedStack({ script: { create }, files })
  }
  const AFTER = 'depends_on = [lab_thing.orders]'
  const UNKNOWN_METRIC = 'Error 404: The metric was not found'

  test.concurrent('is retried if the resource depends on one', async () => {
    const result = await (await stackOf(AFTER, UNKNOWN_METRIC, 1)).action(APPLY)

    expectRecovered(result)
    expect(failureOf(result, 'lab_thing.alarm').rule).toBe('fresh-dependency')
  })

  test.concurrent.each([
    ['the resource depends on none', '', UNKNOWN_METRIC],
    ['its value is wrong in itself', AFTER, 'Error 400: The period must be between 1 and 60'],
  ])('stops at once if %s, and is not called incurable', async (_, more, message) => {
    const result = await (await stackOf(more, message, 1)).action(APPLY)

    expectFailed(result, 'permanent')
    expect(result.summary).not.toContain('cannot fix')
  })
})
