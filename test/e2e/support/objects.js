// Kubernetes objects for tests: their API paths, their bodies, and resources that declare them.
import { cluster, until, widgets } from '../../lab/index.js'

export const HOLD = 'lab.example.com/hold'

const paths = (prefix, plural) => (namespace, name) =>
  `${prefix}/namespaces/${namespace}/${plural}${name ? `/${name}` : ''}`

export const configMaps = paths('/api/v1', 'configmaps')
export const secrets = paths('/api/v1', 'secrets')
export const services = paths('/api/v1', 'services')
export const claims = paths('/api/v1', 'persistentvolumeclaims')
export const deployments = paths('/apis/apps/v1', 'deployments')
export const statefulSets = paths('/apis/apps/v1', 'statefulsets')
export const daemonSets = paths('/apis/apps/v1', 'daemonsets')
export const jobs = paths('/apis/batch/v1', 'jobs')
export const ingresses = paths('/apis/networking.k8s.io/v1', 'ingresses')

/** Resolves to the object once it exists. */
export async function appeared(path) {
  await until(() => cluster.get(path))
  return cluster.get(path)
}

export const uidOf = async (path) => (await cluster.get(path))?.metadata.uid

/** Keeps an object from going when it is deleted. */
export const hold = (path) => cluster.patch(path, { metadata: { finalizers: [HOLD] } })
export const release = (path) => cluster.patch(path, { metadata: { finalizers: null } })

/** Writes a status, as a controller would. */
export const setStatus = (path, status) => cluster.patch(`${path}/status`, { status })

export function createConfigMap(namespace, name, { data, fieldManager, ...metadata } = {}) {
  return cluster.create(
    configMaps(namespace),
    { metadata: { name, ...metadata }, data },
    { fieldManager },
  )
}

export function createSecret(namespace, name, { type, fieldManager, ...metadata } = {}) {
  const secret = { metadata: { name, ...metadata }, type, data: { key: btoa('older') } }
  return cluster.create(secrets(namespace), secret, { fieldManager })
}

/** Makes a ConfigMap that is being deleted, and returns a function that lets it go. */
export async function terminatingConfigMap(namespace, name) {
  await createConfigMap(namespace, name, { finalizers: [HOLD] })
  await cluster.delete(configMaps(namespace, name))
  return () => release(configMaps(namespace, name))
}

function resource(type, label, namespace, { name = JSON.stringify(label) }, body) {
  return `
resource "${type}" "${label}" {
  metadata {
    name      = ${name}
    namespace = "${namespace}"
  }
  ${body}
}
`
}

// In each of these, `name` and `data` are HCL expressions, and `more` is added to the block.

export function configMap(
  namespace,
  label,
  { data = '{ key = "declared" }', more = '', ...rest } = {},
) {
  const { type = 'kubernetes_config_map_v1' } = rest
  return resource(type, label, namespace, rest, `data = ${data}\n  ${more}`)
}

export function secret(namespace, label, options = {}) {
  return configMap(namespace, label, {
    type: 'kubernetes_secret_v1',
    data: '{ key = "s3cret" }',
    ...options,
  })
}

export function podTemplate(label, { image = 'app:1', more = '' } = {}) {
  return `
    template {
      metadata { labels = { app = "${label}" } }
      spec {
        container {
          name  = "app"
          image = "${image}"
        }
        ${more}
      }
    }`
}

export function deployment(namespace, label, { replicas = 0, image, more = '', ...rest } = {}) {
  const { type = 'kubernetes_deployment_v1' } = rest
  const spec = `spec {
    replicas = ${replicas}
    selector { match_labels = { app = "${label}" } }
    ${podTemplate(label, { image })}
  }`
  return resource(type, label, namespace, rest, `${spec}\n  ${more}`)
}

export { resource as typedResource }

export const SHORT_TIMEOUTS = `timeouts {
    create = "1s"
    update = "1s"
  }`

/** A Deployment named `api`, whose wait for its one pod runs out after a second. */
export const slowDeployment = (namespace, options) =>
  deployment(namespace, 'api', { replicas: 1, more: SHORT_TIMEOUTS, ...options })

export const WAIT_FOR_PHASE = 'wait {\n    fields = { "status.phase" = "^Ready$" }\n  }'

/** A `kubernetes_manifest` whose wait runs out after a second. */
export function widget(
  namespace,
  label,
  { kind = widgets, wait = WAIT_FOR_PHASE, size = 1, more = '' } = {},
) {
  const metadata = { name: label, ...(kind.scope === 'Namespaced' && { namespace }) }
  const manifest = { apiVersion: kind.apiVersion, kind: kind.kind, metadata, spec: { size } }
  return `
resource "kubernetes_manifest" "${label}" {
  manifest = ${JSON.stringify(manifest)}
  ${wait}
  timeouts { create = "1s" }
  ${more}
}
`
}

/** Has a Deployment's pods run, as a kubelet would. */
export async function runPods(namespace, app) {
  const pods = `/api/v1/namespaces/${namespace}/pods`
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] }
  await until(async () => {
    const { items } = await cluster.get(`${pods}?labelSelector=app%3D${app}`)
    for (const { metadata } of items)
      await setStatus(`${pods}/${metadata.name}`, status).catch(() => {})
    const { metadata, spec, status: now } = await cluster.get(deployments(namespace, app))
    const counts = [now.replicas, now.updatedReplicas, now.availableReplicas]
    return (
      now.observedGeneration === metadata.generation && counts.every((n) => n === spec.replicas)
    )
  })
}
