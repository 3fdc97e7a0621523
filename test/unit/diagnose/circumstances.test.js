import { createClassifier } from '../../../src/diagnose/classify.js'
import { LogReader } from '../../../src/diagnose/log/reader.js'
import { couldReach, granteesOf } from '../../../src/diagnose/rules/principals.js'
import { error } from './support/cases.js'

const classify = createClassifier()

const event = (type, addr, action, id) =>
  JSON.stringify({ '@level': 'info', hook: { resource: { addr }, action, id_value: id }, type })

/** The lines that Terraform prints, in each of its forms. */
const PRINTERS = {
  text: {
    made: (address, id = 'x1') => `${address}: Creation complete after 1s [id=${id}]`,
    updated: (address, id = 'x1') => `${address}: Modifications complete after 1s [id=${id}]`,
    read: (address) =>
      `${address}: ${address.startsWith('data') ? 'Read' : 'Opening'} complete after 0s`,
    planned: 'Terraform will perform the following actions:',
    ended: 'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.',
    started: (address) => `${address}: Creating...`,
    destroying: (address) => `${address}: Destroying... [id=x1]`,
    gone: (address) => `${address}: Destruction complete after 1s`,
    failed: (address, summary) => ['╷', `│ Error: ${summary}`, '│', `│   with ${address},`, '╵'],
  },
  JSON: {
    made: (address, id = 'x1') => event('apply_complete', address, 'create', id),
    updated: (address, id = 'x1') => event('apply_complete', address, 'update', id),
    read: (address) =>
      address.startsWith('data')
        ? event('apply_complete', address, 'read')
        : event('ephemeral_op_complete', address, 'open'),
    planned: JSON.stringify({ type: 'version' }),
    ended: JSON.stringify({ type: 'version' }),
    started: (address) => event('apply_start', address, 'create'),
    destroying: (address) => event('apply_start', address, 'delete', 'x1'),
    gone: (address) => event('apply_complete', address, 'delete'),
    failed: (address, summary) =>
      JSON.stringify({ type: 'diagnostic', diagnostic: error(summary, '', address) }),
  },
}

function explain(...lines) {
  const reader = new LogReader()
  for (const line of lines.flat(Infinity)) reader.push(line)
  return reader.end().map(({ diagnostic, circumstances }) => classify(diagnostic, circumstances))
}

const DENIED =
  'AccessDenied: User: arn:aws:sts::1:assumed-role/ci is not authorized to perform: a:B'
const RBAC = 'secrets is forbidden: User "ci" cannot create resource "secrets" in API group ""'
const OID = '5a1b2c3d-0000-4000-8000-123456789abc'
const API_OFF = 'googleapi: Error 403: Pub/Sub API has not been used in project 1, SERVICE_DISABLED'
const LOCALHOST =
  'Post "http://localhost/api/v1/namespaces": dial tcp [::1]:80: connect: connection refused'

/** What was made, the type that failed, and its error. */
const AFTER_A_GRANT = [
  ['aws_iam_role_policy', 'aws_s3_object', DENIED],
  ['aws_kms_key', 'aws_s3_object', DENIED.replace('a:B', 'kms:GenerateDataKey')],
  ['aws_kms_key', 'aws_cloudwatch_log_group', 'AccessDeniedException: The KMS key may not be used'],
  ['aws_efs_file_system_policy', 'aws_datasync_task', 'Failed to mount: access denied by server'],
  ['aws_iam_policy', 'aws_s3_object', 'AccessDenied'],
  ['google_org_policy_policy', 'google_storage_bucket', 'Error 403: forbidden'],
  ['aws_iam_role', 'aws_glue_job', 'InvalidInputException: Invalid role ARN given'],
  ['aws_iam_role', 'aws_sfn_state_machine', 'ValidationException: The role could not be found'],
  ['aws_eks_access_entry', 'helm_release', 'Kubernetes cluster unreachable: Unauthorized'],
  [
    'google_project_iam_member',
    'google_sql_user',
    'Error 403: The caller does not have permission',
  ],
  ['google_service_account', 'google_cloud_run_service', 'Error 400: Invalid service account'],
  ['google_project_service', 'google_pubsub_topic', API_OFF],
  ['azurerm_role_assignment', 'azurerm_storage_blob', 'Status=403 Code="AuthorizationFailed"'],
  ['azurerm_role_assignment', 'azapi_resource', 'RESPONSE 403: 403 Forbidden'],
  [
    'azurerm_resource_provider_registration',
    'azurerm_container_app',
    'Status=409 Code="MissingSubscriptionRegistration"',
  ],
  ['ibm_iam_authorization_policy', 'ibm_cos_bucket', 'ServiceNotAuthorized: status code: 401'],
  [
    'ibm_iam_authorization_policy',
    'ibm_database',
    'Please contact the Service Provider. [403, Forbidden] The key cannot be read',
  ],
  ['kubernetes_role_binding_v1', 'kubernetes_secret', RBAC],
  [
    'kubernetes_cluster_role_binding',
    'kubernetes_resource_quota',
    RBAC.replaceAll('secrets', 'resourcequotas'),
  ],
  ['vault_policy', 'vault_kv_secret', 'Code: 403. Errors: * permission denied'],
  ['vault_mount', 'vault_kv_secret', 'Code: 404. Errors: * no handler for route "kv/a"'],
]

const DESPITE_A_GRANT = [
  ['aws_iam_policy', 'aws_s3_object', DENIED],
  ['aws_iam_instance_profile', 'aws_instance', DENIED],
  ['aws_kms_key', 'aws_s3_object', DENIED.replace('a:B', 's3:PutObject')],
  ['aws_s3_bucket_policy', 'aws_cloudtrail', DENIED.replace('a:B', 'cloudtrail:CreateTrail')],
  ['kubernetes_role_v1', 'kubernetes_secret', RBAC],
  ['aws_s3_bucket', 'aws_s3_object', DENIED],
  ['google_project_iam_member', 'aws_s3_object', DENIED],
  [
    'aws_iam_role_policy',
    'aws_s3_object',
    `${DENIED} with an explicit deny in a service control policy`,
  ],
  ['aws_iam_role_policy', 'aws_s3_object', 'StatusCode: 403, ExpiredToken: The token has expired'],
  [
    'aws_iam_role',
    'aws_vpc',
    'StatusCode: 403, VpcLimitExceeded: The maximum number of VPCs has been reached',
  ],
  ['aws_iam_role', 'aws_instance', 'InvalidParameterValue: The instance type is not supported'],
  ['google_project_iam_member', 'google_pubsub_topic', API_OFF],
  [
    'google_project_service',
    'google_pubsub_topic',
    'Error 403: Billing must be enabled for this project',
  ],
  [
    'google_project_iam_member',
    'google_compute_instance',
    'Error 403: Request violates constraint x, forbidden',
  ],
  ['azurerm_role_assignment', 'azurerm_public_ip', 'Status=403 Code="RequestDisallowedByPolicy"'],
  [
    'azurerm_role_assignment',
    'azurerm_key_vault_key',
    'Status=403 Code="Forbidden" InnerError={"code":"ForbiddenByFirewall"}',
  ],
  [
    'kubernetes_role_binding',
    'kubernetes_pod',
    'pods "a" is forbidden: violates PodSecurity "restricted"',
  ],
  ['kubernetes_role_binding', 'kubernetes_pod', 'pods "a" is forbidden: exceeded quota: compute'],
  [
    'kubernetes_role_binding',
    'kubernetes_stateful_set',
    'StatefulSet.apps "a" is invalid: spec: Forbidden: updates to statefulset spec',
  ],
  ['vault_policy', 'vault_kv_secret', 'tls: failed to verify certificate: x509: unable to verify'],
  [
    'aws_iam_role',
    'aws_s3_object',
    "Error running command 'x': exit status 1. Output: AccessDenied",
  ],
]

describe.each(Object.entries(PRINTERS))('in a %s log', (_, printer) => {
  const { made, updated, read, planned, ended, started, destroying, gone, failed } = printer
  const destroyed = (address) => [destroying(address), gone(address)]
  const failure = (type, summary) => [started(`${type}.b`), failed(`${type}.b`, summary)]
  const HOPELESS = [{ class: expect.stringMatching(/^(?:permanent|unknown)$/) }]

  test.each(AFTER_A_GRANT)('a new %s explains a failed %s: %s', (grant, type, summary) => {
    expect(explain(made(`module.m["k"].${grant}.a`), failure(type, summary))).toMatchObject([
      { class: 'not-ready', rule: 'fresh-grant', cause: `module.m["k"].${grant}.a` },
    ])
    expect(explain(failure(type, summary))).toMatchObject(HOPELESS)
  })

  test.each(DESPITE_A_GRANT)(
    'a new %s does not explain a failed %s: %s',
    (grant, type, summary) => {
      expect(explain(made(`${grant}.a`), failure(type, summary))).toMatchObject(HOPELESS)
    },
  )

  test('a grant that was changed counts, however much was made after it', () => {
    const others = Array.from({ length: 5000 }, (_, n) => made(`aws_sqs_queue.q[${n}]`, `q${n}`))
    expect(explain(updated('aws_iam_policy.a'), others, failure('aws_vpc', DENIED))).toMatchObject([
      { cause: 'aws_iam_policy.a' },
    ])
  })

  test("a grant of an earlier run, or of another writer's, does not", () => {
    const [grant, denial] = [made('aws_iam_group_policy.a'), failure('aws_vpc', DENIED)]
    expect(explain(grant, ended, denial)).toMatchObject(HOPELESS)
    expect(explain(`[live/eu] ${grant}`, denial)).toMatchObject(HOPELESS)
    expect(explain(grant, denial, denial).map(({ rule }) => rule)).toEqual([
      'fresh-grant',
      'permission-denied',
    ])
  })

  describe('an object that is not found', () => {
    const missing = (name) =>
      failure('example_link', `Error 404: Resource '${name}' does not exist.`)

    test.each(['shop-front', 'projects/p/services/shop-front', 'arn:aws:sqs:eu:1:shop-front'])(
      'is awaited if this run made it, as %s',
      (id) => {
        expect(explain(made('example_service.a', id), missing('shop-front'))).toMatchObject([
          { class: 'not-ready', rule: 'fresh-object', cause: 'example_service.a' },
        ])
      },
    )

    test.each([
      ['has a longer name', made('example_service.a', 'shop'), 'shop-front'],
      ['was only updated', updated('example_service.a', 'shop'), 'shop'],
      ['is named after a random value', made('random_pet.a', 'shop'), 'shop'],
      ['shares only a common word', made('example_service.a', 'a/default'), 'default'],
      ['shares only the status code', made('example_service.a', '404'), 'shop'],
    ])('is not if it %s', (_, line, name) => {
      const [start, end] = missing(name)
      expect(explain(start, line, end)).toMatchObject(HOPELESS)
    })
  })

  describe('an error that names no new object', () => {
    const UNSEEN = [
      'Error 404: The metric is unknown',
      'InvalidInputException:',
      'No such thing: NoSuchEntity',
      'unexpected status 400 with response: {"code":"BadRequest","message":"Couldn\'t find a metric named Http5xx."}',
      'googleapi: Error 404: Cannot find metric(s) that match type = "run.googleapis.com/request_count"',
    ]

    test.each(UNSEEN)(
      'is put down to what was made just before its resource began: %s',
      (summary) => {
        const lines = [made('example_net.a'), made('example_cluster.a'), made('time_sleep.a')]
        expect(explain(lines, failure('example_alert', summary))).toMatchObject([
          { class: 'not-ready', rule: 'fresh-dependency', cause: 'example_cluster.a' },
        ])
      },
    )

    test.each([
      ['nothing was made', []],
      ['only a random value was', [made('random_id.a')]],
      ['it follows an update', [made('example_net.a'), updated('example_cluster.a')]],
    ])('is not if %s', (_, lines) => {
      expect(explain(lines, failure('example_alert', UNSEEN[0]))).toMatchObject(HOPELESS)
    })

    test.each([
      "ValidationException: Value at 'name' failed to satisfy constraint: Member must have length less than 64",
      'InvalidParameterValue: The size must be between 1 and 16384',
      'Error 400: Invalid request: field region is required',
      'InvalidParameterCombination: Multi-AZ is not supported for this engine',
      'InvalidParameterException: The subnet is full.',
      'Invalid function argument',
      'The moon is in the wrong phase',
    ])('is not if the value is wrong in itself, or the text does not tell: %s', (summary) => {
      expect(explain(made('example_net.a'), failure('example_db', summary))).toMatchObject(HOPELESS)
    })
  })

  describe('a refusal by a lock or a policy', () => {
    const LOCKED = 'Code="ScopeLocked" Message="following scope(s) are locked"'
    const VIOLATED = 'Error 412: Constraint constraints/compute.vmExternalIpAccess violated'
    const BARRED = `${DENIED} with an explicit deny in a resource-based policy`

    test.each([
      [destroyed('azurerm_management_lock.a'), 'azurerm_subnet', LOCKED],
      [
        destroyed('azurerm_resource_group_policy_assignment.a'),
        'azurerm_subnet',
        'Status=403 Code="RequestDisallowedByPolicy"',
      ],
      [
        made('azurerm_resource_group_policy_exemption.a'),
        'azurerm_subnet',
        'Status=403 Code="RequestDisallowedByPolicy"',
      ],
      [made('google_org_policy_policy.a'), 'google_compute_instance', VIOLATED],
      [destroyed('google_project_organization_policy.a'), 'google_compute_instance', VIOLATED],
      [destroyed('aws_s3_bucket_policy.a'), 'aws_s3_object', BARRED],
    ])('is awaited after %s', (lines, type, summary) => {
      expect(explain(lines, failure(type, summary))).toMatchObject([
        { class: 'not-ready', rule: 'lifted-barrier' },
      ])
      expect(explain(failure(type, summary))).toMatchObject(HOPELESS)
    })

    test.each([
      ['the lock is new', made('azurerm_management_lock.a'), LOCKED],
      ['another kind was removed', destroyed('azurerm_policy_assignment.a'), LOCKED],
      ['what was removed was a grant', destroyed('aws_iam_role_policy.a'), DENIED],
    ])('is not if %s', (_, lines, summary) => {
      expect(explain(lines, failure('aws_vpc', summary))).toMatchObject(HOPELESS)
    })
  })

  describe('a delete that is refused', () => {
    const refused = (type, summary) => [destroying(`${type}.b`), failed(`${type}.b`, summary)]
    const NOT_EMPTY = 'Error 400: FOLDER_TO_DELETE_NON_EMPTY_VIOLATION, failedPrecondition'
    const usedBy = (name) =>
      `The network resource 'projects/p/global/networks/n' is already being used by 'projects/p/global/firewalls/${name}'`

    test.each([
      ['google_project', 'google_folder', NOT_EMPTY],
      ['example_member', 'example_team', '400 Bad Request: the team has active members'],
    ])('is awaited after a %s was deleted', (child, type, summary) => {
      expect(explain(destroyed(`${child}.a`), refused(type, summary))).toMatchObject([
        { class: 'not-ready', rule: 'fresh-deletion', cause: `${child}.a` },
      ])
      expect(explain(refused(type, summary))).toMatchObject(HOPELESS)
      expect(explain(destroyed('other_thing.a'), refused(type, summary))).toMatchObject(HOPELESS)
    })

    test('is not awaited if nothing else was deleted or changed, unless the log is too short to tell', () => {
      const IN_USE = 'DependencyViolation: The vpc has dependencies and cannot be deleted.'
      const after = (...lines) => explain(lines)[0].class
      expect(after(refused('aws_vpc', IN_USE))).toBe('permanent')
      expect(after(destroyed('aws_lb.a'), refused('aws_vpc', IN_USE))).toBe('not-ready')
      expect(after(gone('aws_lb.a'), refused('aws_vpc', IN_USE))).toBe('not-ready')
      expect(after(failed('aws_vpc.b', IN_USE))).toBe('not-ready')
    })

    test('is not if data is in the way', () => {
      const lines = refused('aws_s3_bucket', 'BucketNotEmpty: The bucket is not empty')
      expect(explain(destroyed('aws_s3_object.a'), lines)).toMatchObject(HOPELESS)
    })

    test('is not if only the deleted cluster would have removed its user', () => {
      const after = (type, name) =>
        explain(destroyed(`${type}.a`), refused('google_compute_network', usedBy(name)))[0].class
      expect(after('google_container_cluster', 'k8s-fw-0a1b')).toBe('permanent')
      expect(after('google_container_cluster', 'gke-demo-all')).toBe('not-ready')
      expect(after('google_compute_subnetwork', 'k8s-fw-0a1b')).toBe('not-ready')
    })
  })

  test.each([
    ['aws_iam_role', 'ci', 'app', DENIED],
    ['aws_iam_role_policy', 'ci:logs', 'ci-app:logs', DENIED],
    [
      'aws_iam_role_policy_attachment',
      'ci-20250102030405060700000001',
      'app/arn:aws:iam::1:policy/x',
      DENIED,
    ],
    [
      'google_project_iam_member',
      'p/roles/viewer/serviceAccount:ci@p.iam.gserviceaccount.com',
      'p/roles/viewer/serviceAccount:app@p.iam.gserviceaccount.com',
      'Error 403: ci@p.iam.gserviceaccount.com does not have storage.buckets.get access',
    ],
  ])(
    'a denial that names its principal needs a %s that reaches it',
    (type, own, other, summary) => {
      const denial = failure(type.replace(/_.*/, '_thing'), summary)
      expect(explain(made(`${type}.own`, own), made(`${type}.other`, other), denial)).toMatchObject(
        [{ rule: 'fresh-grant', cause: `${type}.own` }],
      )
      expect(explain(made(`${type}.other`, other), denial)).toMatchObject(HOPELESS)
    },
  )

  test('a grant to a group may reach anyone, and a new role decides who may assume it', () => {
    const denial =
      'Error 403: ci@p.iam.gserviceaccount.com does not have storage.buckets.get access'
    const group = made('google_project_iam_member.a', 'p/roles/viewer/group:ops@example.com')
    expect(explain(group, failure('google_thing', denial))[0].rule).toBe('fresh-grant')
    const assuming = `${DENIED} on resource: arn:aws:iam::1:role/app`
    expect(explain(made('aws_iam_role.a', 'app'), failure('aws_thing', assuming))[0].rule).toBe(
      'fresh-grant',
    )
  })

  describe("a provider's settings", () => {
    test.each([
      ['data.aws_eks_cluster_auth.a', 'kubernetes_secret', 'Unauthorized'],
      [
        'data.google_client_config.a',
        'helm_release',
        'the server has asked for the client to provide credentials',
      ],
      [
        'ephemeral.aws_eks_cluster_auth.a',
        'kubectl_manifest',
        'You must be logged in to the server',
      ],
      ['data.aws_eks_cluster.a', 'kubernetes_secret', RBAC.replace('"ci"', '"system:anonymous"')],
      [
        'data.vault_aws_access_credentials.a',
        'aws_vpc',
        'ExpiredToken: The security token is expired',
      ],
    ])('are out of date if %s gave them to %s: %s', (source, type, summary) => {
      expect(explain(read(source), planned, failure(type, summary))).toMatchObject([
        { class: 'needs-replan', cause: source },
      ])
      expect(explain(planned, failure(type, summary))).toMatchObject(HOPELESS)
    })

    test('are out of date if this apply made the cluster', () => {
      const lines = [
        made('azurerm_kubernetes_cluster.a'),
        failure('kubernetes_namespace', LOCALHOST),
      ]
      expect(explain(lines)).toMatchObject([{ class: 'needs-replan' }])
    })

    const token = read('data.aws_eks_cluster_auth.a')

    test.each([
      ['the plan fails', [token, failed('kubernetes_secret.b', 'Unauthorized')]],
      ['another provider fails', [token, failure('github_team', '401 Bad credentials')]],
      [
        'the data is no credential',
        [read('data.aws_ami.a'), failure('helm_release', 'Unauthorized')],
      ],
      ['it is a denial', [token, failure('kubernetes_secret', RBAC)]],
      ['a licence has expired', [token, failure('helm_release', 'the licence has expired')]],
      ['a certificate has', [token, failure('helm_release', 'x509: certificate has expired')]],
      [
        'an earlier run read them',
        [token, made('a.b'), ended, failure('helm_release', 'Unauthorized')],
      ],
    ])('are not to blame if %s', (_, lines) => {
      expect(explain(lines)).toMatchObject(HOPELESS)
    })
  })

  test("a read that finds nothing is awaited only if it is of a create's own object", () => {
    const summary = 'retrieving Key Vault (shop): unexpected status 404'
    expect(explain(failure('azurerm_key_vault', summary))).toMatchObject([{ class: 'not-ready' }])
    expect(explain(failure('azurerm_key_vault_secret', summary))).toMatchObject(HOPELESS)
    expect(explain(failed('azurerm_key_vault.b', summary))).toMatchObject(HOPELESS)
  })

  test('a bare conflict means that the object exists only if it met a create', () => {
    expect(explain(failure('a', '409 Conflict'))).toMatchObject([{ class: 'already-exists' }])
    expect(explain(failed('a.b', '409 Conflict'))).toMatchObject(HOPELESS)
  })
})

test.each([[[]], [['a.one: Creating...', 'a.two: Creating...']]])(
  'an inconsistent result has the address that its text gives, after %j',
  (progress) => {
    const reader = new LogReader()
    const text = [
      'Error: Provider produced inconsistent result after apply',
      '',
      'When applying changes to',
      'module.m.a.b["x y"], provider "a" produced an unexpected new value.',
    ]
    for (const line of [...progress, ...text]) reader.push(line)
    expect(reader.end()).toMatchObject([{ diagnostic: { address: 'module.m.a.b["x y"]' } }])
  },
)

test('of several grants, the one that the error names is the cause', () => {
  const grant = (name) => ({
    address: `a.${name}`,
    kind: 'grant',
    names: [name],
    type: 'a',
    change: 'create',
    isNeeded: true,
  })
  const fresh = [grant('reader'), grant('writer')]
  expect(classify(error('AccessDenied for reader'), { fresh }).cause).toBe('a.reader')
  expect(classify(error('AccessDenied'), { fresh }).cause).toBe('a.writer')
})

test('a 401 about a reference is not blamed on credentials, old or new', () => {
  const referenced = error('401 Unauthorized: monitor 7 is referenced in slos')
  const circumstances = { phase: 'apply', providerSource: 'data.a.b' }
  expect(classify(referenced, circumstances).rule).toBe('still-referenced')
})

test.each([
  ['init', undefined, 'transient'],
  ['plan', undefined, 'permanent'],
  ['apply', 'a.b', 'permanent'],
  [undefined, 'a.b', 'permanent'],
  [undefined, undefined, 'transient'],
])('a bare "unexpected EOF" in phase %s, at address %s, is %s', (phase, address, expected) => {
  expect(classify(error('unexpected EOF', '', address), { phase }).class).toBe(expected)
})

test('a denial that speaks of propagation is not awaited in a plan, which has granted nothing', () => {
  const denial = error('403 Forbidden. If roles were changed recently, observe propagation time.')
  expect(classify(denial, { phase: 'plan' }).class).toBe('permanent')
  expect(classify(denial, { phase: 'apply' }).class).toBe('not-ready')
})

test.each([
  [
    'azurerm_role_assignment',
    { principal_id: OID, principal_type: 'User' },
    `with object id '${OID}'`,
    true,
  ],
  [
    'azurerm_role_assignment',
    { principal_id: 'b', principal_type: 'User' },
    `with object id '${OID}'`,
    false,
  ],
  [
    'azurerm_role_assignment',
    { principal_id: 'b', principal_type: 'Group' },
    `with object id '${OID}'`,
    true,
  ],
  ['kubernetes_role_binding_v1', { subject: [{ kind: 'User', name: 'ci' }] }, RBAC, true],
  [
    'kubernetes_role_binding_v1',
    { subject: [{ kind: 'ServiceAccount', name: 'app', namespace: 'shop' }] },
    RBAC,
    false,
  ],
  ['kubernetes_role_binding_v1', { subject: [{ kind: 'Group', name: 'ops' }] }, RBAC, true],
  ['aws_iam_policy_attachment', { roles: ['app'], users: [], groups: [] }, DENIED, false],
  ['aws_iam_policy_attachment', { roles: ['app'], users: [], groups: ['ops'] }, DENIED, true],
  ['aws_iam_role_policy', { role: 'app' }, 'AccessDenied', true],
])('whether a %s with %j could cure "%s": %s', (type, values, message, expected) => {
  expect(couldReach({ grantees: granteesOf(type, 'x1', values) }, message)).toBe(expected)
})

test.each([
  ['Unsupported argument', true],
  ['You cannot create this secret because a secret with this name is scheduled for deletion', true],
  ['Error 404: The thing was not found', false],
  ['InvalidParameterValue: Invalid subnet', false],
  [DENIED, false],
])('whether nothing but a change could cure "%s": %s', (summary, expected) => {
  const { class: found, isCertain = false } = classify(error(summary))
  expect([found, isCertain]).toEqual(['permanent', expected])
})
