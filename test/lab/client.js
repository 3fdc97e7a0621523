import { Agent, request } from 'node:https'
import { text } from 'node:stream/consumers'
import { unique, until } from './util.js'

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
const RBAC = '/apis/rbac.authorization.k8s.io/v1'

/** A test that polls would otherwise spend most of its time on TLS handshakes. */
const agent = new Agent({ keepAlive: true, timeout: 2000 })

/** The names and API paths of a custom kind. */
function describeKind(kind, scope) {
  const group = 'lab.example.com'
  const apiVersion = `${group}/v1`
  const plural = `${kind.toLowerCase()}s`
  const path = (namespace, name) => {
    const within = scope === 'Namespaced' && namespace ? `/namespaces/${namespace}` : ''
    return `/apis/${apiVersion}${within}/${plural}${name ? `/${name}` : ''}`
  }
  return { apiVersion, kind, group, plural, scope, path }
}

/** Every lab cluster has these two kinds. For a gadget's path, the namespace is ignored. */
export const widgets = describeKind('Widget', 'Namespaced')
export const gadgets = describeKind('Gadget', 'Cluster')

/** With `spec`, the OpenAPI schemas of its fields by name, the kind's spec holds only those. */
export function definitionOf({ kind, group, plural, scope }, spec) {
  const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
  const properties = {
    spec: spec ? { type: 'object', properties: spec } : anything,
    status: anything,
  }
  const openAPIV3Schema = { type: 'object', properties }
  const version = { name: 'v1', served: true, storage: true, subresources: { status: {} } }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [{ ...version, schema: { openAPIV3Schema } }],
    },
  }
}

/** A kubeconfig, as JSON, with one context named `lab`. */
export function kubeconfigFor({ host, ca, token }) {
  const cluster = { server: host, 'certificate-authority-data': btoa(ca) }
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'lab', cluster }],
    users: [{ name: 'lab', user: { token } }],
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }],
    'current-context': 'lab',
  })
}

/** A small Kubernetes client that takes API paths. It reads `connection` anew for each request. */
export function createClient(connection) {
  async function send(method, path, { body, type = 'application/json', fieldManager } = {}) {
    const url = new URL(path, connection.host)
    if (fieldManager) url.searchParams.set('fieldManager', fieldManager)
    const headers = { authorization: `Bearer ${connection.token}`, 'content-type': type }
    const response = await new Promise((resolve, reject) => {
      request(url, { method, headers, ca: connection.ca, agent }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body))
    })
    const { statusCode: status } = response
    const reply = await text(response)
    if (status === 404 && (method === 'GET' || method === 'DELETE')) return undefined
    if (status >= 300) {
      throw Object.assign(new Error(`${method} ${path} gave ${status}: ${reply}`), { status })
    }
    return response.headers['content-type']?.includes('json') ? JSON.parse(reply) : reply
  }

  const client = {
    get: (path) => send('GET', path),
    delete: (path) => send('DELETE', path),
    create: (path, body, { fieldManager = 'kubectl' } = {}) =>
      send('POST', path, { body, fieldManager }),
    patch: (path, body, { fieldManager = 'kubectl' } = {}) =>
      send('PATCH', path, { body, fieldManager, type: 'application/merge-patch+json' }),

    /** Creates a namespace, and returns its name. */
    async namespace() {
      const name = unique('test')
      await client.create('/api/v1/namespaces', { metadata: { name } })
      return name
    },

    /** Prefer `widgets` and `gadgets`: each further kind slows `kubernetes_manifest` for all. */
    async defineKind({ scope = 'Namespaced', kind = unique('Kind').replace('-', ''), spec } = {}) {
      const described = describeKind(kind, scope)
      await client.create(DEFINITIONS, definitionOf(described, spec))
      await until(async () => {
        const discovery = await client.get(`/apis/${described.apiVersion}`)
        return discovery?.resources.some((resource) => resource.kind === kind)
      })
      return described
    },

    /** The token of a new identity that may do only what these RBAC rules allow. */
    async tokenFor(rules) {
      const metadata = { name: unique('user') }
      const accounts = '/api/v1/namespaces/default/serviceaccounts'
      await client.create(accounts, { metadata })
      await client.create(`${RBAC}/clusterroles`, { metadata, rules })
      await client.create(`${RBAC}/clusterrolebindings`, {
        metadata,
        roleRef: { kind: 'ClusterRole', ...metadata },
        subjects: [{ kind: 'ServiceAccount', namespace: 'default', ...metadata }],
      })
      const { status } = await client.create(`${accounts}/${metadata.name}/token`, { spec: {} })
      return status.token
    },
  }
  return client
}
