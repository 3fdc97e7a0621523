import { gunzipSync, gzipSync } from 'node:zlib'
import { cluster, createStack, HELM_PROVIDER, until } from '../../lab/index.js'
import * as k8s from './objects.js'

export const RELEASE = 'helm_release.app'

export const SETTINGS =
  'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: settings }\ndata: { size: "{{ .Values.size }}" }'

/** Each size is a new rollout of its one pod. */
export const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: { name: app }
spec:
  selector: { matchLabels: { app: app } }
  template:
    metadata: { labels: { app: app } }
    spec: { containers: [{ name: app, image: "app:{{ .Values.size }}" }] }`

/** It is ready once `giveAddress` has been called for it. */
export const LOAD_BALANCER =
  'apiVersion: v1\nkind: Service\nmetadata: { name: app }\nspec: { type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{ port: 80 }] }'

export const giveAddress = (path, client = cluster) =>
  client.patch(`${path}/status`, { status: { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } } })

export const job = (name, annotations = {}) => `apiVersion: batch/v1
kind: Job
metadata: { name: ${name}, annotations: ${JSON.stringify(annotations)} }
spec:
  template:
    spec: { restartPolicy: Never, containers: [{ name: job, image: "job:1" }] }`

/** A hook that is done as soon as it is made. */
export const hook = (name, events) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name}, annotations: { helm.sh/hook: "${events}" } }`

/** What a second render would change, delete and run again. */
export const RENDERED_ONCE = {
  'chart/templates/password.yaml':
    'apiVersion: v1\nkind: Secret\nmetadata: { name: password }\nstringData: { it: "{{ randAlphaNum 16 }}" }',
  'chart/templates/fleeting.yaml': `${job('fleeting')}\n  ttlSecondsAfterFinished: 0`,
  'chart/charts/sub/Chart.yaml': 'apiVersion: v2\nname: sub\nversion: 1.0.0',
  'chart/charts/sub/templates/first.yaml':
    '{{ if .Release.IsInstall }}\napiVersion: v1\nkind: Secret\nmetadata: { name: first }\n{{ end }}',
}

/** Removes the Job, as its TTL would, and resolves to the two Secrets. */
export async function renderedOnce(namespace) {
  const path = k8s.jobs(namespace, 'fleeting')
  if (await cluster.get(path)) await cluster.delete(`${path}?propagationPolicy=Background`)
  return Promise.all(['password', 'first'].map((it) => cluster.get(k8s.secrets(namespace, it))))
}

export function setSensitive(version, value) {
  const fields = `{\n name = "word"\n value = "${value}"\n }`
  return version.startsWith('2.') ? `set_sensitive ${fields}` : `set_sensitive = [${fields}]`
}

export const release = (namespace, { size = 1, timeout = 2, more = '' } = {}) => `
resource "helm_release" "app" {
  name      = "app"
  namespace = "${namespace}"
  chart     = "./chart"
  values    = ["size: ${size}"]
  timeout   = ${timeout}
  ${more}
}`

/** The blocks that configure the Helm provider: by default, for the shared cluster. */
export function helmProvider({
  version = HELM_PROVIDER.latest,
  access,
  settings = '',
  connection = cluster,
} = {}) {
  const { host, token, ca } = connection
  const direct = `host = "${host}"\n token = "${token}"\n cluster_ca_certificate = ${JSON.stringify(ca)}`
  return `terraform {
    required_providers {
      helm = { source = "hashicorp/helm", version = "${version}" }
    }
  }
  provider "helm" {
    ${settings}
    kubernetes ${version.startsWith('2.') ? '' : '='} {
      ${access ?? direct}
    }
  }`
}

export const chartOf = (templates) => ({
  'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0',
  ...Object.fromEntries(templates.map((text, index) => [`chart/templates/${index}.yaml`, text])),
})

/** The files of one release. The options are its chart's `templates`, and those of the two above. */
export const helmFiles = (namespace, { templates = [SETTINGS], ...options } = {}) => ({
  'versions.tf': helmProvider(options),
  'main.tf': release(namespace, options),
  ...chartOf(templates),
})

export function helmStack(namespace, { env, tool, ...options } = {}) {
  return createStack({ provider: null, files: helmFiles(namespace, options), env, tool })
}

/** The statuses of the release's revisions, the oldest first. */
export async function historyOf(namespace, holders = k8s.secrets) {
  const { items } = await cluster.get(`${holders(namespace)}?labelSelector=owner%3Dhelm`)
  return items.map(({ metadata }) => metadata.labels.status)
}

/** Rewrites the status of a revision, in its record's label and in its data, as Helm would. */
export async function setRevisionStatus(namespace, status, { revision = 1, ageS = 0 } = {}) {
  const path = k8s.secrets(namespace, `sh.helm.release.v1.app.v${revision}`)
  const { data } = await cluster.get(path)
  const record = JSON.parse(gunzipSync(Buffer.from(atob(data.release), 'base64')))
  const then = new Date(Date.now() - ageS * 1000)
  Object.assign(record.info, { status, last_deployed: then.toISOString() })
  const labels = { status, modifiedAt: String(Math.floor(then / 1000)) }
  const encoded = btoa(gzipSync(JSON.stringify(record)).toString('base64'))
  await cluster.patch(path, { metadata: { labels }, data: { release: encoded } })
}

/** Gives the Deployment's pod a status, once there is one. Resolves to the pod. */
export async function setPodStatus(namespace, status) {
  const pods = `/api/v1/namespaces/${namespace}/pods`
  await until(async () => (await cluster.get(pods)).items.length > 0)
  const [pod] = (await cluster.get(pods)).items
  await k8s.setStatus(`${pods}/${pod.metadata.name}`, status)
  return pod
}

export async function completeJob(namespace, name) {
  const now = new Date().toISOString().replace(/\.\d+/, '')
  const conditions = ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, status: 'True' }))
  await k8s.appeared(k8s.jobs(namespace, name))
  const status = { succeeded: 1, startTime: now, completionTime: now, conditions }
  await k8s.setStatus(k8s.jobs(namespace, name), status)
}
