// Terraform starts a provider three times for a plan: for its schema, to validate, and to do the work.
// Here the mirror's launcher hands Terraform a relay, which answers the first two from one process
// that a test file shares. Only when Terraform configures the provider does the launcher become it, so
// that one is a fresh child of Terraform's, with its environment and directory, as it is outside the lab.
import { once } from 'node:events'
import { connect, createServer as createHttp2Server } from 'node:http2'
import { connect as connectSocket, createServer } from 'node:net'
import { createInterface } from 'node:readline'
import { onCleanUp, temporaryFolder } from '../cleanup.js'
import { launch, printed } from '../process.js'
import { launcherOf } from '../tools.js'
import { listen } from '../util.js'
import { answer, CHECK_OF_PROVIDER_BLOCK, passThrough, remembering, schemasOf } from './calls.js'

/** Those that tests do not attach. */
export const RELAYED = ['kubernetes', 'helm', 'kubectl']

const SCHEMA_CALL = /\/Get(Provider)?Schema$/
const STATELESS = /\/(Validate\w+Config|GetResourceIdentitySchemas)$/
const SIDE_STREAM = /^\/plugin\.GRPC(Stdio|Broker)\//
const ENDING = /\/(Shutdown|Stop|StopProvider)$/
const HANDSHAKE = /^(\d+\|\d+)\|unix\|([^|]+)\|grpc\|/m
const OPTIONS = { maxSessionMemory: 256 }
/** A type with a larger schema, such as a workload's, is offered only if a test has named it. */
const LARGE_BYTES = 8000

const offered = new Set()
const shared = new Map()
const env = {}

/** What a stack needs in order to use the relay. It is empty unless that has been started. */
export const relayEnvironment = () => env

export function offerTypesIn(text) {
  for (const word of text.match(/\b(?:kubernetes|helm|kubectl)_\w+/g) ?? []) offered.add(word)
}

/** The lines of a launcher that come before its last, which runs `binary`. */
export function relayLines(name, version, binary) {
  return `if [ -n "$LAB_RELAY" ] && [ -z "$PLUGIN_CLIENT_CERT" ]; then
  trap '' INT
  exec 3<>"/dev/tcp/127.0.0.1/$LAB_RELAY" || exit
  echo "${name} ${version} $PLUGIN_PROTOCOL_VERSIONS $TF_PLUGIN_MAGIC_COOKIE" >&3
  read -r handshake <&3 && echo "$handshake" && read -r <&3 || exit 0
  exec ${binary} 4>&1 >&3
fi
`
}

export async function startRelay() {
  const launchers = new Set()
  const server = createServer({ noDelay: true }, (launcher) => {
    launchers.add(launcher.on('error', ignore).on('close', () => launchers.delete(launcher)))
    // Terraform then says that the provider did not start.
    serve(launcher).catch(() => launcher.destroy())
  })
  onCleanUp(() => {
    server.close()
    for (const launcher of launchers) launcher.destroy()
  })
  env.LAB_RELAY = String(await listen(server))
}

async function serve(launcher) {
  const lines = createInterface(launcher).on('error', ignore)
  const [request] = await once(lines, 'line')
  if (!shared.has(request)) shared.set(request, startShared(...request.split(' ')))
  const common = await shared.get(request)
  const sessions = new Set()
  const started = once(lines, 'line').then(([line]) => {
    const own = connectTo(HANDSHAKE.exec(line)[2])
    sessions.add(own)
    return own
  })
  started.catch(() => launcher.destroy())
  let isOwn = false

  async function route(stream, headers) {
    const path = headers[':path']
    if (SCHEMA_CALL.test(path)) return common.sendSchema(stream, headers)
    if (!isOwn && CHECK_OF_PROVIDER_BLOCK.test(path)) return common.checkBlock(stream, headers)
    if (!isOwn && STATELESS.test(path)) return passThrough(stream, common.session.request(headers))
    if (!isOwn && ENDING.test(path)) {
      if (path.endsWith('Shutdown')) stream.once('close', () => launcher.end())
      return answer(stream, Buffer.alloc(0))
    }
    if (!isOwn && !SIDE_STREAM.test(path)) {
      isOwn = true
      launcher.write('\n')
    }
    passThrough(stream, (await started).request(headers))
  }

  const server = createHttp2Server(OPTIONS)
  server.on('session', (session) => sessions.add(session.on('error', ignore)))
  server.on('stream', (stream, headers) => {
    route(stream.on('error', ignore), headers).catch((error) => stream.destroy(error))
  })
  const port = await listen(server)
  const close = () => {
    server.close()
    for (const session of sessions) session.destroy()
  }
  if (launcher.destroyed) return close()
  launcher.once('close', close).write(`${common.versions}|tcp|127.0.0.1:${port}|grpc|\n`)
}

/** It is never configured. */
async function startShared(name, version, PLUGIN_PROTOCOL_VERSIONS, TF_PLUGIN_MAGIC_COOKIE) {
  const home = temporaryFolder()
  const own = { HOME: home, TMPDIR: home, GOMAXPROCS: '1', GOGC: '400' }
  const options = { cwd: home, env: { ...own, PLUGIN_PROTOCOL_VERSIONS, TF_PLUGIN_MAGIC_COOKIE } }
  const running = launch(launcherOf(name, version), [], options)
  const [, versions, socketPath] = await printed(running, HANDSHAKE)
  // It logs each call, which nobody reads.
  running.child.stderr.removeAllListeners('data').resume()
  const session = connectTo(socketPath)
  onCleanUp(() => session.destroy())
  const isWanted = ({ key, bytes }) =>
    bytes.length < LARGE_BYTES || !key.startsWith('kubernetes_') || offered.has(key)
  const sendSchema = schemasOf(session, name, version, isWanted)
  return { versions, session, sendSchema, checkBlock: remembering(session) }
}

function connectTo(socketPath) {
  const createConnection = () => connectSocket(socketPath)
  return connect('http://127.0.0.1', { ...OPTIONS, createConnection }).on('error', ignore)
}

/** Terraform reports a broken connection itself. */
function ignore() {}
