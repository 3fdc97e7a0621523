import { jest } from '@jest/globals'
import {
  keyOf,
  namingAttributes,
  namingDifferences,
} from '../../../../src/platforms/cloud/import-ids.js'
import { builtInRecordOf } from '../../../../src/platforms/records/records.js'

const region = 'eu-west-1'
const ACCOUNT = { account: '111122223333', partition: 'aws', region: 'us-east-1' }

const key = (type, values, more) =>
  keyOf(
    {
      type,
      values,
      message: 'already exists',
      class: 'already-exists',
      providerVersion: '6.46.0',
      account: async () => ACCOUNT,
      ...more,
    },
    builtInRecordOf(type),
  )

test.each([
  [
    'aws_iam_policy',
    { path: '/team/', name: 'ci' },
    'arn:aws:iam::111122223333:policy/team/ci',
    'policy/team/ci',
  ],
  [
    'aws_iam_openid_connect_provider',
    { url: 'https://example.com/a' },
    'arn:aws:iam::111122223333:oidc-provider/example.com/a',
    'oidc-provider/example.com/a',
  ],
  [
    'aws_sns_topic',
    { name: 'a', region },
    'arn:aws:sns:eu-west-1:111122223333:a@eu-west-1',
    'a@eu-west-1',
  ],
  [
    'aws_sqs_queue',
    { name: 'a', region },
    'https://sqs.eu-west-1.amazonaws.com/111122223333/a@eu-west-1',
    'a@eu-west-1',
  ],
  ['aws_glue_catalog_database', { name: 'a', region }, '111122223333:a@eu-west-1', 'a@eu-west-1'],
  [
    'aws_glue_catalog_database',
    { catalog_id: '9', name: 'a', region },
    '9:a@eu-west-1',
    '9:a@eu-west-1',
  ],
  [
    'aws_ecs_service',
    { cluster: 'arn:aws:ecs:r:1:cluster/c', name: 'a', region },
    'c/a@eu-west-1',
    'c/a@eu-west-1',
  ],
  ['aws_route53_zone_association', { zone_id: 'Z', vpc_id: 'v' }, 'Z:v:us-east-1', 'Z:v'],
  ['aws_s3_account_public_access_block', {}, '111122223333', undefined],
])('%s with %j is imported as %s', async (type, values, id, name) => {
  expect(await key(type, values)).toEqual({ id, name, lacksValues: false })
})

test.each([
  ['aws_lambda_function_url', { function_name: 'f', qualifier: null }, {}, 'f'],
  ['aws_lambda_function_url', { function_name: 'f', qualifier: 'live' }, {}, 'f/live'],
  ['aws_lambda_function_url', { function_name: 'f' }, { qualifier: true }, undefined],
  ['aws_route', { route_table_id: 't', destination_ipv6_cidr_block: '::/0' }, {}, 't_::/0'],
  ['aws_route', { route_table_id: 't' }, {}, undefined],
  [
    'aws_route',
    { route_table_id: 't', destination_prefix_list_id: 'p' },
    { destination_cidr_block: true },
    undefined,
  ],
  [
    'aws_network_acl_rule',
    { network_acl_id: 'n', rule_number: 0, protocol: '6', egress: false },
    {},
    'n:0:6:false',
  ],
  ['aws_iam_policy', { path: '/', name_prefix: 'ci' }, { name: true }, undefined],
  ['aws_iam_role', { name: '{$account}[a]' }, {}, '{$account}[a]'],
])('%s with %j and unknown %j is imported as %s', async (type, values, unknown, id) => {
  expect(await key(type, values, { unknown })).toMatchObject({ id, lacksValues: id === undefined })
})

test.each([
  ['aws_glue_catalog_database', { catalog_id: true }, '111122223333:a'],
  ['aws_scheduler_schedule', { group_name: true }, 'default/a'],
])(
  '%s takes the default for an unknown %j, and asks for a newer plan',
  async (type, unknown, id) => {
    expect(await key(type, { name: 'a' }, { unknown })).toMatchObject({ id, lacksValues: true })
  },
)

test("before version 6, an ARN has the provider's region and no suffix", async () => {
  const { id } = await key('aws_sns_topic', { name: 'a' }, { providerVersion: '5.100.0' })
  expect(id).toBe('arn:aws:sns:us-east-1:111122223333:a')
})

test.each([
  ['aws-cn', 'https://sqs.r.amazonaws.com.cn/1/a'],
  ['aws-iso', undefined],
])("in the partition %s, a queue's URL is %s", async (partition, id) => {
  const account = async () => ({ account: '1', partition, region: 'r' })
  expect(await key('aws_sqs_queue', { name: 'a' }, { account })).toMatchObject({ id })
})

test.each([
  ['cannot be asked for', undefined],
  ['is not told', async () => undefined],
  ['is empty', async () => ({ ...ACCOUNT, account: '' })],
  ['fails to be read', () => Promise.reject(new Error('denied'))],
])('an account that %s leaves a name and no ID', async (_, account) => {
  expect(await key('aws_sns_topic', { name: 'a', region }, { account })).toEqual({
    id: undefined,
    name: 'a@eu-west-1',
    lacksValues: false,
  })
})

test.each([
  ['aws_sns_topic', { name: 'a', region }, { message: '' }, 1],
  ['aws_sns_topic', { name: 'a', region }, { class: 'unknown' }, 1],
  ['aws_sns_topic', { name: 'a', region }, { message: '', class: 'unknown' }, 0],
  ['aws_sns_topic', { region }, {}, 0],
  ['aws_iam_role', { name: 'a' }, {}, 0],
  ['aws_glue_catalog_database', { catalog_id: '9', name: 'a', region }, {}, 0],
  ['aws_backup_region_settings', { region }, {}, 0],
])('%s with %j and %j asks for the account %d times', async (type, values, more, times) => {
  const account = jest.fn(async () => ACCOUNT)
  await key(type, values, { ...more, account })
  expect(account).toHaveBeenCalledTimes(times)
})

test.each([
  ['aws_iam_policy', ['path', 'name', 'region']],
  ['aws_scheduler_schedule', ['group_name', 'name', 'region']],
  ['aws_lambda_permission', ['function_name', 'qualifier', 'statement_id', 'region']],
  ['aws_ecs_service', ['cluster', 'name', 'region']],
  ['google_service_account', ['project', 'account_id']],
  ['google_storage_bucket', ['name', 'project']],
  ['aws_security_group', undefined],
])('an object of %s is named by %j', (type, names) => {
  expect(namingAttributes(type, builtInRecordOf(type))).toEqual(names)
})

test.each([
  ['aws_sns_topic', { name: 'a', region }, {}, { name: 'a', region: 'us-east-1' }, ['region']],
  ['aws_iam_policy', { name: 'a', path: '/' }, {}, { name: 'a', path: '/team/' }, ['path']],
  ['aws_lambda_function_url', { qualifier: null }, {}, { qualifier: 'live' }, ['qualifier']],
  ['aws_lambda_function_url', { qualifier: null }, {}, { qualifier: '' }, []],
  ['aws_ecs_service', { cluster: 'c' }, {}, { cluster: 'arn:aws:ecs:r:1:cluster/c' }, []],
  ['aws_glue_connection', {}, { catalog_id: true }, { catalog_id: '1' }, []],
])('%s with %j and unknown %j differs from %j in %j', (type, values, unknown, found, names) => {
  expect(namingDifferences({ type, values, unknown }, builtInRecordOf(type), found)).toEqual(names)
})
