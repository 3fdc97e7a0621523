import type { Path } from '../../../support/json.js'

export interface TypedKind {
  apiVersion: string
  kind: string
  namespaced: boolean
  importable: boolean
  /** Its `metadata` is an object, where that of most types is a list of one block. */
  hasObjectMetadata?: boolean
}

const inNamespace = (apiVersion: string, kind: string): TypedKind => ({
  apiVersion,
  kind,
  namespaced: true,
  importable: true,
})
const inCluster = (apiVersion: string, kind: string): TypedKind => ({
  ...inNamespace(apiVersion, kind),
  namespaced: false,
})
const notImportable = (kind: TypedKind): TypedKind => ({ ...kind, importable: false })

const ADMISSION = 'admissionregistration.k8s.io/v1'
const NETWORKING = 'networking.k8s.io/v1'
const RBAC = 'rbac.authorization.k8s.io/v1'
const STORAGE = 'storage.k8s.io/v1'

/** By resource type, without `kubernetes_` and any version suffix. */
const KINDS = new Map(
  Object.entries({
    api_service: inCluster('apiregistration.k8s.io/v1', 'APIService'),
    certificate_signing_request: notImportable(
      inCluster('certificates.k8s.io/v1', 'CertificateSigningRequest'),
    ),
    cluster_role: inCluster(RBAC, 'ClusterRole'),
    cluster_role_binding: inCluster(RBAC, 'ClusterRoleBinding'),
    config_map: inNamespace('v1', 'ConfigMap'),
    cron_job: inNamespace('batch/v1', 'CronJob'),
    csi_driver: inCluster(STORAGE, 'CSIDriver'),
    daemon_set: inNamespace('apps/v1', 'DaemonSet'),
    daemonset: inNamespace('apps/v1', 'DaemonSet'),
    deployment: inNamespace('apps/v1', 'Deployment'),
    endpoint_slice: notImportable(inNamespace('discovery.k8s.io/v1', 'EndpointSlice')),
    endpoints: inNamespace('v1', 'Endpoints'),
    horizontal_pod_autoscaler: inNamespace('autoscaling/v1', 'HorizontalPodAutoscaler'),
    ingress: inNamespace(NETWORKING, 'Ingress'),
    ingress_class: inCluster(NETWORKING, 'IngressClass'),
    job: inNamespace('batch/v1', 'Job'),
    limit_range: inNamespace('v1', 'LimitRange'),
    mutating_webhook_configuration: inCluster(ADMISSION, 'MutatingWebhookConfiguration'),
    namespace: inCluster('v1', 'Namespace'),
    network_policy: inNamespace(NETWORKING, 'NetworkPolicy'),
    persistent_volume: inCluster('v1', 'PersistentVolume'),
    persistent_volume_claim: inNamespace('v1', 'PersistentVolumeClaim'),
    pod: inNamespace('v1', 'Pod'),
    pod_disruption_budget: inNamespace('policy/v1', 'PodDisruptionBudget'),
    pod_security_policy: inCluster('policy/v1beta1', 'PodSecurityPolicy'),
    priority_class: inCluster('scheduling.k8s.io/v1', 'PriorityClass'),
    replication_controller: inNamespace('v1', 'ReplicationController'),
    resource_quota: inNamespace('v1', 'ResourceQuota'),
    role: inNamespace(RBAC, 'Role'),
    role_binding: inNamespace(RBAC, 'RoleBinding'),
    runtime_class: inCluster('node.k8s.io/v1', 'RuntimeClass'),
    secret: inNamespace('v1', 'Secret'),
    service: inNamespace('v1', 'Service'),
    service_account: inNamespace('v1', 'ServiceAccount'),
    stateful_set: inNamespace('apps/v1', 'StatefulSet'),
    storage_class: inCluster(STORAGE, 'StorageClass'),
    validating_admission_policy: {
      ...inCluster(ADMISSION, 'ValidatingAdmissionPolicy'),
      hasObjectMetadata: true,
    },
    validating_webhook_configuration: inCluster(ADMISSION, 'ValidatingWebhookConfiguration'),
  }),
)

/** Undefined for a kind that only its cluster knows. */
export function isNamespaced(apiVersion: string, kind: string): boolean | undefined {
  if (kind === 'CustomResourceDefinition') return false
  const groupOf = (version: string) => version.replace(/[^/]*$/, '')
  return [...KINDS.values()].find(
    (one) => one.kind === kind && groupOf(one.apiVersion) === groupOf(apiVersion),
  )?.namespaced
}

/** The kind of object that a typed resource creates. */
export function typedKind(resourceType: string): TypedKind | undefined {
  const [, name = ''] = /^kubernetes_(\w+?)(?:_v\d+(?:beta\d+)?)?$/.exec(resourceType) ?? []
  return KINDS.get(name)
}

/** Where a resource of the Kubernetes provider has its object's metadata, in values and in masks. */
export function metadataPath(resourceType: string): Path {
  if (resourceType === 'kubectl_manifest') return []
  if (resourceType === 'kubernetes_manifest') return ['manifest', 'metadata']
  return typedKind(resourceType)?.hasObjectMetadata ? ['metadata'] : ['metadata', 0]
}
