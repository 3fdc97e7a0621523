import type { Path } from '../../../support/json.js'

export const MANIFEST = 'kubernetes_manifest'
export const KUBECTL = 'kubectl_manifest'
/** The types that own only some fields of their object. */
export const PARTIAL = /^kubernetes_(?:(config_map|secret)_v1_data|(labels|annotations))$/
/** The kind of a CRD. A missing CRD is named by the kind that it defines, not by its own name. */
export const DEFINITION = 'CustomResourceDefinition'

/** The kinds that the provider has a resource type for, by API version. */
const NAMESPACED = {
  v1: [
    ...['ConfigMap', 'Endpoints', 'LimitRange', 'PersistentVolumeClaim', 'Pod'],
    ...['ReplicationController', 'ResourceQuota', 'Secret', 'Service', 'ServiceAccount'],
  ],
  'apps/v1': ['DaemonSet', 'Deployment', 'StatefulSet'],
  'autoscaling/v1': ['HorizontalPodAutoscaler'],
  'batch/v1': ['CronJob', 'Job'],
  'discovery.k8s.io/v1': ['EndpointSlice'],
  'networking.k8s.io/v1': ['Ingress', 'NetworkPolicy'],
  'policy/v1': ['PodDisruptionBudget'],
  'rbac.authorization.k8s.io/v1': ['Role', 'RoleBinding'],
}
const CLUSTER_SCOPED = {
  v1: ['Namespace', 'PersistentVolume'],
  'admissionregistration.k8s.io/v1': [
    'MutatingWebhookConfiguration',
    'ValidatingAdmissionPolicy',
    'ValidatingWebhookConfiguration',
  ],
  'apiregistration.k8s.io/v1': ['APIService'],
  'certificates.k8s.io/v1': ['CertificateSigningRequest'],
  'networking.k8s.io/v1': ['IngressClass'],
  'node.k8s.io/v1': ['RuntimeClass'],
  'policy/v1beta1': ['PodSecurityPolicy'],
  'rbac.authorization.k8s.io/v1': ['ClusterRole', 'ClusterRoleBinding'],
  'scheduling.k8s.io/v1': ['PriorityClass'],
  'storage.k8s.io/v1': ['CSIDriver', 'StorageClass'],
}
export const NOT_IMPORTABLE = ['CertificateSigningRequest', 'EndpointSlice']

/** By kind in lower case, which is how a resource type spells it, but for underscores. */
const KINDS = new Map<string, { apiVersion: string; kind: string; namespaced: boolean }>()
for (const table of [NAMESPACED, CLUSTER_SCOPED]) {
  for (const [apiVersion, kinds] of Object.entries(table)) {
    const namespaced = table === NAMESPACED
    for (const kind of kinds) KINDS.set(kind.toLowerCase(), { apiVersion, kind, namespaced })
  }
}

/** Undefined for a kind that only its cluster knows. */
export function isNamespaced(apiVersion: string, kind: string): boolean | undefined {
  if (kind === DEFINITION) return false
  const groupOf = (version: string) => version.replace(/[^/]*$/, '')
  const known = KINDS.get(kind.toLowerCase())
  const isIt = known?.kind === kind && groupOf(known.apiVersion) === groupOf(apiVersion)
  return isIt ? known.namespaced : undefined
}

/** The kind of object that a typed resource creates. */
export function typedKind(resourceType: string) {
  const [, name = ''] = /^kubernetes_(\w+?)(?:_v\d+(?:beta\d+)?)?$/.exec(resourceType) ?? []
  return KINDS.get(name.replaceAll('_', ''))
}

/** Where a resource of the Kubernetes provider has its object's metadata, in values and in masks. */
export function metadataPath(resourceType: string): Path {
  if (resourceType === KUBECTL) return []
  if (resourceType === MANIFEST) return ['manifest', 'metadata']
  if (typedKind(resourceType)?.kind === 'ValidatingAdmissionPolicy') return ['metadata']
  // Of all others, it is a list of one block.
  return ['metadata', 0]
}
