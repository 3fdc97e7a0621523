// Each scene causes failures in the lab, and gives the stack, the action's inputs, and what the
// rest of the world does while the action runs.
import { readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { chartOf, giveAddress, helmProvider, LOAD_BALANCER } from '../../test/e2e/support/helm.js'
import { createStack, PROVIDER, startIbm, until } from '../../test/lab/index.js'

const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments'
const SPEC = { size: { type: 'string' } }
const FAULTS_LAST_MS = 8000

export const SCENES = [
  { name: 'races', title: 'Four different failures in one apply', prepare: races },
  { name: 'orphan', title: 'An object that an earlier run created and forgot', prepare: orphan },
  { name: 'helm', title: 'A Helm release that is slower than its timeout', prepare: slowRelease },
]

async function races(cluster, say) {
  const ibm = await startIbm()
  const databases = await cluster.defineKind({ kind: 'Database', spec: SPEC })
  const stack = createStack({
    directory: 'races',
    connection: cluster,
    files: { ...ibm.files, 'main.tf': configuration('races') },
    env: { ...ibm.env, IC_API_KEY: ibm.api.apiKey },
  })

  say('A certificate is due to be replaced, and IBM Cloud (a stand-in) is slow to delete the old.')
  const certificate = 'ibm_container_alb_cert.shop'
  const { code, output } = await stack.apply(`-target=${certificate}`)
  if (code !== 0) throw new Error(`Could not create the first certificate:\n${output}`)

  say('An old Deployment is being deleted, and a finalizer holds it.')
  const labels = { app: 'web' }
  await cluster.create(DEPLOYMENTS, {
    metadata: { name: 'web', finalizers: ['example.com/drain'] },
    spec: {
      replicas: 0,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'nginx' }] } },
    },
  })
  await cluster.delete(`${DEPLOYMENTS}/web`)

  say('The kube-dns ConfigMap already exists.')
  await cluster.create('/api/v1/namespaces/kube-system/configmaps', {
    metadata: { name: 'kube-dns', labels: { 'addonmanager.kubernetes.io/mode': 'EnsureExists' } },
  })

  say('A database will take longer to get ready than Terraform waits for it.')

  async function meanwhile() {
    await until(() => cluster.get(databases.path('default', 'orders')))
    await setTimeout(FAULTS_LAST_MS)
    say('The old secret and the old Deployment are gone, and the database is ready.')
    ibm.cloud.finishDeletions()
    await cluster.patch(`${DEPLOYMENTS}/web`, { metadata: { finalizers: null } })
    await markReady(cluster, databases, 'orders')
  }
  return { stack, inputs: { replace: certificate }, meanwhile }
}

async function orphan(cluster, say) {
  const queues = await cluster.defineKind({ kind: 'Queue', spec: SPEC })
  const stack = createStack({
    directory: 'orphan',
    provider: PROVIDER.forgetful,
    connection: cluster,
    files: { 'main.tf': configuration('orphan') },
  })
  const errorOfPlainApply = async () => /^Error: .*/m.exec((await stack.apply()).output)?.[0]

  say(`Plain terraform apply: ${await errorOfPlainApply()}`)
  await markReady(cluster, queues, 'emails')
  say(`Again, now that the object is ready: ${await errorOfPlainApply()}`)
  say('Nothing shows which state it belongs to, so "adopt" says that it is this one.')
  return { stack, inputs: { adopt: 'kubernetes_manifest.queue' } }
}

function slowRelease(cluster, say) {
  const files = {
    'versions.tf': helmProvider({ connection: cluster }),
    ...chartOf([LOAD_BALANCER]),
  }
  const stack = createStack({
    directory: 'helm',
    provider: null,
    files: { ...files, 'main.tf': configuration('helm') },
  })
  say("The release's load balancer will take 6 seconds, and Helm waits for 2.")

  async function meanwhile() {
    const service = '/api/v1/namespaces/default/services/app'
    await until(() => cluster.get(service))
    await setTimeout(6000)
    say('The load balancer has its address.')
    await giveAddress(service, cluster)
  }
  return { stack, meanwhile }
}

function markReady(cluster, kind, name) {
  const path = `${kind.path('default', name)}/status`
  return cluster.patch(path, { status: { phase: 'Ready' } }, { fieldManager: 'operator' })
}

function configuration(name) {
  return readFileSync(new URL(`${name}/main.tf`, import.meta.url), 'utf8')
}
