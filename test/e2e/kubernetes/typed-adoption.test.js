import { createStack, startCluster, unique, until } from '../../lab/index.js'
import { podTemplate } from '../support/objects.js'
import { expectRecovered } from '../support/results.js'

const selector = 'selector { match_labels = { app = "a" } }'
const pod = podTemplate('a')
const jobSpec = podTemplate('a', { more: 'restart_policy = "Never"' })
const role = 'rule {\n api_groups = [""]\n resources = ["pods"]\n verbs = ["get"]\n }'
const binding = (kind) =>
  `role_ref {\n api_group = "rbac.authorization.k8s.io"\n kind = "${kind}"\n name = "none"\n }
   subject {\n kind = "Group"\n name = "nobody"\n api_group = "rbac.authorization.k8s.io"\n }`
const webhook = `webhook {
  name = "never.example.com"
  admission_review_versions = ["v1"]
  side_effects = "None"
  client_config { url = "https://127.0.0.1:1" }
  rule {\n api_groups = ["never.example.com"]\n api_versions = ["v1"]\n operations = ["CREATE"]\n resources = ["things"]\n }
}`
const scaler =
  'spec {\n max_replicas = 2\n scale_target_ref {\n api_version = "apps/v1"\n kind = "Deployment"\n name = "none"\n }\n }'

const NAMESPACED = {
  config_map_v1: 'data = { a = "b" }',
  cron_job_v1: `spec {\n schedule = "0 0 1 1 *"\n job_template {\n metadata {}\n spec {${jobSpec}\n }\n }\n }`,
  daemon_set_v1: `wait_for_rollout = false\n spec {\n ${selector}${pod}\n }`,
  daemonset: `wait_for_rollout = false\n spec {\n ${selector}${pod}\n }`,
  deployment_v1: `wait_for_rollout = false\n spec {\n replicas = 0\n ${selector}${pod}\n }`,
  endpoints_v1: '',
  horizontal_pod_autoscaler_v1: scaler,
  horizontal_pod_autoscaler_v2: scaler,
  ingress_v1:
    'spec {\n default_backend {\n service {\n name = "none"\n port { number = 80 }\n }\n }\n }',
  job_v1: `wait_for_completion = false\n spec {${jobSpec}\n }`,
  limit_range_v1: '',
  network_policy_v1: 'spec {\n pod_selector {}\n policy_types = ["Ingress"]\n }',
  persistent_volume_claim_v1:
    'wait_until_bound = false\n spec {\n access_modes = ["ReadWriteOnce"]\n resources { requests = { storage = "1Gi" } }\n }',
  pod_disruption_budget_v1: `spec {\n max_unavailable = 1\n ${selector}\n }`,
  pod_v1:
    'target_state = ["Pending"]\n spec {\n container {\n name = "app"\n image = "app:1"\n }\n }',
  role_binding_v1: binding('Role'),
  role_v1: role,
  secret: 'data = { a = "b" }',
  service_account_v1: '',
  service_v1: 'spec {\n cluster_ip = "None"\n port { port = 80 }\n }',
  stateful_set_v1: `wait_for_rollout = false\n spec {\n service_name = "none"\n ${selector}${pod}\n }`,
  replication_controller_v1: `spec {\n replicas = 0\n selector = { app = "a" }${pod}\n }`,
  resource_quota_v1: '',
}

const CLUSTER_SCOPED = {
  api_service_v1:
    'spec {\n group = "none.example.com"\n version = "v1"\n group_priority_minimum = 1\n version_priority = 1\n }',
  persistent_volume_v1:
    'spec {\n access_modes = ["ReadWriteOnce"]\n capacity = { storage = "1Gi" }\n persistent_volume_source {\n host_path { path = "/none" }\n }\n }',
  cluster_role_binding_v1: binding('ClusterRole'),
  cluster_role_v1: role,
  csi_driver_v1: 'spec { attach_required = false }',
  ingress_class_v1: 'spec { controller = "example.com/none" }',
  mutating_webhook_configuration_v1: webhook,
  namespace_v1: '',
  priority_class_v1: 'value = 1',
  runtime_class_v1: 'handler = "none"',
  storage_class_v1: 'storage_provisioner = "example.com/none"',
  validating_webhook_configuration_v1: webhook,
}

test('adopts every kind of typed resource, together, in one retry', async () => {
  // Webhooks and API services would disturb other tests.
  const cluster = await startCluster()
  const namespace = await cluster.namespace()
  const names = { api_service_v1: 'v1.none.example.com', persistent_volume_v1: 'it' }
  const block =
    (scope) =>
    ([type, body]) =>
      `resource "kubernetes_${type}" "it" {\n metadata {\n name = "${names[type] ?? unique('it')}"\n ${scope}\n }\n ${body}\n}\n`
  const main = [
    ...Object.entries(NAMESPACED).map(block(`namespace = "${namespace}"`)),
    ...Object.entries(CLUSTER_SCOPED).map(block('')),
  ].join('')
  const lost = createStack({ connection: cluster, files: { 'main.tf': main } })
  const creating = lost.apply()
  await until(() => cluster.get('/api/v1/persistentvolumes/it'))
  await cluster.patch('/api/v1/persistentvolumes/it/status', { status: { phase: 'Available' } })
  expect((await creating).stderr).toBe('')
  await lost.apply('-refresh-only')
  const addresses = await lost.state()
  const stack = createStack({ connection: cluster, files: { 'main.tf': main } })
  const uids = (one) =>
    Promise.all(
      addresses.map(async (address) => (await one.instance(address)).attributes.metadata[0].uid),
    )

  const result = await stack.action({ command: 'apply', adopt: '*' })

  expectRecovered(result)
  expect(result.recoveries.map(({ address }) => address).sort()).toEqual(addresses.toSorted())
  expect(await uids(stack)).toEqual(await uids(lost))
  // A few of these bare resources never settle, under plain Terraform either.
  expect(await stack.plan()).toEqual(await lost.plan())
  await cluster.stop()
})

test('only one type of the provider has its metadata in an object, and the rest in a list', async () => {
  const { stdout } = await createStack({ env: { LAB_RELAY: '' } }).terraform(
    'providers',
    'schema',
    '-json',
  )
  const [{ resource_schemas: schemas }] = Object.values(JSON.parse(stdout).provider_schemas)
  const found = Object.entries(schemas).flatMap(([type, { block }]) => {
    const metadata = block.block_types?.metadata ?? block.attributes.metadata?.nested_type
    return metadata ? [{ type, isList: metadata.nesting_mode === 'list' }] : []
  })

  expect(found.length).toBeGreaterThan(50)
  expect(found.filter(({ isList }) => !isList).map(({ type }) => type)).toEqual([
    'kubernetes_validating_admission_policy_v1',
  ])
})

test('predicts a conflict over a type whose metadata is an object, and adopts it', async () => {
  const address = 'kubernetes_validating_admission_policy_v1.it'
  const main = `resource "kubernetes_validating_admission_policy_v1" "it" {
    metadata = { name = "${unique('policy')}" }
    spec = {
      failure_policy    = "Ignore"
      audit_annotations = [{ key = "seen", value_expression = "'yes'" }]
      validations       = [{ expression = "true", message = "never" }]
      match_constraints = {
        resource_rules = [{
          api_groups   = ["never.example.com"]
          api_versions = ["v1"]
          operations   = ["CREATE"]
          resources    = ["things"]
        }]
      }
    }
  }`
  const [lost, stack] = [0, 1].map(() => createStack({ files: { 'main.tf': main } }))
  expect((await lost.apply()).stderr).toBe('')
  const uid = async (one) => (await one.instance(address)).attributes.metadata.uid

  const planned = await stack.action({ command: 'plan' })
  const applied = await stack.action({ command: 'apply', adopt: address })

  expect(planned.report.predictions).toMatchObject([{ address }])
  expectRecovered(applied)
  expect(await uid(stack)).toBe(await uid(lost))
  expect(await stack.plan()).toEqual({})
})
