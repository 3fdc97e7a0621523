import { createCloudInspector } from '../../../../src/platforms/cloud/inspector.js'
import { Records } from '../../../../src/platforms/records/records.js'
import { standInReader } from '../support/reader.js'

const locate = (type, values, message = '', more = {}) =>
  createCloudInspector({ reader: standInReader(), records: new Records() }).locate({
    ...{ address: `${type}.it`, type, values, message },
    ...{ class: 'already-exists', recorded: 'absent', ...more },
  })

test.each([
  ['aws_iam_role', { name: 'ci' }, 'ci'],
  ['aws_s3_bucket', { bucket: 'logs' }, 'logs'],
  ['aws_cloudwatch_log_stream', { log_group_name: '/app', name: 'a' }, '/app:a'],
  [
    'aws_eks_access_entry',
    { cluster_name: 'c', principal_arn: 'arn:aws:iam::1:role/r' },
    'c:arn:aws:iam::1:role/r',
  ],
  ['aws_lambda_alias', { function_name: 'f', name: 'live' }, 'f/live'],
  [
    'google_service_account',
    { project: 'p', account_id: 'ci' },
    'projects/p/serviceAccounts/ci@p.iam.gserviceaccount.com',
  ],
  [
    'google_service_account',
    { project: 'example.com:p', account_id: 'ci' },
    'projects/example.com:p/serviceAccounts/ci@p.example.com.iam.gserviceaccount.com',
  ],
  ['google_storage_bucket', { project: 'p', name: 'logs' }, 'p/logs'],
  ['aws_security_group', { name: 'web' }, undefined],
])('%s with %j is imported as %s', async (type, values, importId) => {
  expect(await locate(type, values)).toMatchObject({ importId, needsValues: false })
})

test('an ID is not made of values that are unknown', async () => {
  const target = await locate('aws_eks_addon', { addon_name: 'coredns' })
  expect(target).toMatchObject({ importId: undefined, needsValues: true })
})

const region = 'eu-west-1'
const UNKNOWN = { region: true }

test.each([
  ['6.0.0', 'aws_ecr_repository', { name: 'a', region }, {}, 'a@eu-west-1'],
  ['10.1.0', 'aws_lambda_alias', { function_name: 'f', name: 'a', region }, {}, 'f/a@eu-west-1'],
  ['6.0.0', 'aws_s3_bucket', { bucket: 'a', region }, {}, 'a@eu-west-1'],
  ['6.0.0', 'aws_ecr_repository', { name: 'a' }, UNKNOWN, undefined],
  ['6.0.0', 'aws_iam_role', { name: 'a' }, {}, 'a'],
  ['5.100.0', 'aws_s3_bucket', { bucket: 'a' }, UNKNOWN, 'a'],
  ['5.100.0', 'aws_s3_bucket', { bucket: 'a', region }, {}, 'a'],
])(
  'on AWS provider %s, %s with %j and unknown %j is imported as %s',
  async (providerVersion, type, values, unknown, importId) => {
    const target = await locate(type, values, '', { providerVersion, unknown })
    expect(target).toMatchObject({ importId, needsValues: importId === undefined })
  },
)

test.each([
  ['aws_ecr_repository', 2],
  ['aws_s3_bucket', 1],
])('one name in two regions is, for %s, %d objects', async (type, count) => {
  const targets = await Promise.all(
    [region, 'us-east-1'].map((one) => locate(type, { name: 'a', bucket: 'a', region: one })),
  )
  expect(new Set(targets.map(({ label }) => label)).size).toBe(count)
})

test.each([
  [['REGIONAL'], false, undefined, 'a.example.com'],
  [['PRIVATE'], false, undefined, undefined],
  [['PRIVATE'], false, 'x1', 'a.example.com/x1'],
  [[null], [true], undefined, undefined],
])(
  'a domain of types %j (unknown: %j) and ID %s is imported as %s',
  async (types, mask, id, importId) => {
    const values = {
      domain_name: 'a.example.com',
      domain_name_id: id,
      endpoint_configuration: [{ types }],
    }
    const unknown = { endpoint_configuration: [{ types: mask }] }
    const target = await locate('aws_api_gateway_domain_name', values, '', { unknown })
    expect(target).toMatchObject({ importId })
  },
)

test.each([
  [region, '/app:a'],
  ['us-east-1', undefined],
  [undefined, undefined],
])("a log stream whose provider's region is %s is imported as %s", async (own, importId) => {
  const values = { log_group_name: '/app', name: 'a', region }
  const more = { providerVersion: '6.46.0', providerArguments: async () => ({ region: own }) }
  const target = await locate('aws_cloudwatch_log_stream', values, 'already exists', more)
  expect(target).toMatchObject({ importId })
})

const GROUP = '/subscriptions/1/resourceGroups/web'
const AZURE = `A resource with the ID "${GROUP}" already exists - to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_resource_group" for more information.`
const google = (path) =>
  `googleapi: Error 409: The resource 'projects/p/${path}' already exists, alreadyExists`

test.each([
  ['azurerm_resource_group', AZURE, GROUP],
  ['azurerm_subnet', AZURE, undefined],
  [
    'google_compute_address',
    google('regions/r/addresses/web'),
    'projects/p/regions/r/addresses/web',
  ],
  ['google_compute_instance', google('zones/z/instances/web'), 'projects/p/zones/z/instances/web'],
  ['google_compute_instance', google('zones/z/disks/web'), undefined],
  [
    'google_compute_ssl_policy',
    google('global/sslPolicies/web'),
    'projects/p/global/sslPolicies/web',
  ],
  ['google_compute_instance_from_template', google('zones/z/instances/web'), undefined],
  ['google_compute_instance_group_manager', google('zones/z/instanceGroups/web'), undefined],
  ['google_compute_subnetwork', google('global/networks/web'), undefined],
  ['google_workflows_workflow', google('locations/l/workflows/web'), undefined],
  ['google_compute_instance', google('zones/z/instances/other'), undefined],
])(
  "takes the ID of a %s from its error only if it is the resource's own: %#",
  async (type, message, importId) => {
    expect(await locate(type, { name: 'web' }, message)).toMatchObject({ importId })
  },
)
