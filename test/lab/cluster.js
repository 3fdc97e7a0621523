// A real Kubernetes control plane on loopback. It has no kubelet, so no pod ever runs.
import { generateKeyPairSync, randomBytes } from 'node:crypto'
import fs from 'node:fs'
import { createServer } from 'node:net'
import { basename, join } from 'node:path'
import { isRunning, kill, spawnOwned, temporaryFolder } from './cleanup.js'
import { createClient, gadgets, kubeconfigFor, widgets } from './client.js'
import { servers } from './tools.js'
import { listen, until } from './util.js'

/** They can sign in and do nothing, until a test binds a role to the user of that name. */
const UNPRIVILEGED = ['nobody', 'user1', 'user2', 'user3', 'user4']

const CONTROLLERS = [
  'garbagecollector',
  'namespace',
  'deployment',
  'replicaset',
  'pvc-protection',
  'pv-protection',
]

/** Starts a cluster that lasts until `stop()` or the next clean-up. */
export async function startCluster() {
  const folder = temporaryFolder()
  const [etcdPort, peerPort, apiPort] = await freePorts(3)
  const tokens = writeCredentials(folder)
  const etcdUrl = `http://127.0.0.1:${etcdPort}`
  const description = {
    host: `https://127.0.0.1:${apiPort}`,
    token: tokens.admin,
    tokens,
    kubeconfig: join(folder, 'kubeconfig'),
  }
  const client = createClient(description)
  const etcd = startServer(folder, servers.etcd, etcdFlags(etcdUrl, `http://127.0.0.1:${peerPort}`))
  let apiServer

  async function startApiServer() {
    apiServer = startServer(folder, servers.apiServer, apiServerFlags(etcdUrl, apiPort))
    await until(() => {
      etcd.assertRunning()
      apiServer.assertRunning()
      // The server signs its own certificate on its first start, and keeps it for later ones.
      const [certificate, key] = ['crt', 'key'].map((end) => join(folder, `apiserver.${end}`))
      if (!fs.existsSync(key)) return false
      description.ca = fs.readFileSync(certificate, 'utf8')
      description.key = fs.readFileSync(key, 'utf8')
      return client.get('/readyz').catch(() => false)
    })
  }

  await startApiServer()
  fs.writeFileSync(description.kubeconfig, kubeconfigFor(description), { mode: 0o600 })
  // Before the garbage collector starts, since it looks for new kinds only twice a minute.
  await Promise.all([widgets, gadgets].map(client.defineKind))
  const controllers = startServer(folder, servers.controllerManager, {
    kubeconfig: description.kubeconfig,
    controllers: CONTROLLERS.join(','),
    'secure-port': 0,
    'leader-elect': false,
    'kube-api-qps': 500,
    'kube-api-burst': 1000,
  })

  return {
    ...description,
    ...client,
    /** Writes what `TF_RECOVER_CLUSTER` names, and returns its path. */
    describeIn(file = join(folder, 'cluster.json')) {
      fs.writeFileSync(file, JSON.stringify(description, undefined, 2), { mode: 0o600 })
      return file
    },
    stopApiServer: () => apiServer.stop(),
    /** Also starts one that was stopped. The address, credentials and objects stay. */
    restartApiServer: () => apiServer.stop().then(startApiServer),
    async stop() {
      for (const server of [controllers, apiServer, etcd]) await server.stop()
    },
  }
}

async function freePorts(count) {
  const holders = Array.from({ length: count }, () => createServer())
  const ports = await Promise.all(holders.map(listen))
  await Promise.all(holders.map((holder) => new Promise((resolve) => holder.close(resolve))))
  return ports
}

function writeCredentials(folder) {
  const users = ['admin', ...UNPRIVILEGED]
  const tokens = Object.fromEntries(users.map((user) => [user, randomBytes(16).toString('hex')]))
  const groupOf = (user) => (user === 'admin' ? 'system:masters' : 'lab')
  const lines = users.map((user) => `${tokens[user]},${user},${user},${groupOf(user)}\n`)
  fs.writeFileSync(join(folder, 'tokens.csv'), lines.join(''))
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  fs.writeFileSync(join(folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }))
  return tokens
}

function etcdFlags(clientUrl, peerUrl) {
  return {
    'data-dir': 'etcd',
    'listen-client-urls': clientUrl,
    'advertise-client-urls': clientUrl,
    'listen-peer-urls': peerUrl,
    'initial-advertise-peer-urls': peerUrl,
    'initial-cluster': `default=${peerUrl}`,
    'unsafe-no-fsync': true,
  }
}

function apiServerFlags(etcdUrl, port) {
  return {
    'etcd-servers': etcdUrl,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'endpoint-reconciler-type': 'none',
    'cert-dir': '.',
    'token-auth-file': 'tokens.csv',
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-account-key-file': 'accounts.key',
    'service-account-signing-key-file': 'accounts.key',
    'service-cluster-ip-range': '10.96.0.0/16',
    'disable-admission-plugins': 'ServiceAccount',
  }
}

function startServer(folder, program, flags) {
  if (!fs.existsSync(program)) throw new Error(`${program} is missing. Run: node scripts/setup.js`)
  const logFile = join(folder, `${basename(program)}.log`)
  const log = fs.openSync(logFile, 'a')
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`)
  // This etcd refuses to start on Arm unless told that it may.
  const arm = process.arch === 'arm64' && { ETCD_UNSUPPORTED_ARCH: 'arm64' }
  const env = { GOGC: '400', ...arm }
  const child = spawnOwned(program, args, { cwd: folder, env, stdio: ['ignore', log, log] })
  fs.closeSync(log)
  return {
    stop: () => kill(child),
    assertRunning() {
      if (isRunning(child)) return
      const tail = fs.readFileSync(logFile, 'utf8').slice(-2000)
      throw new Error(`${basename(program)} ended while the cluster was starting:\n${tail}`)
    },
  }
}
