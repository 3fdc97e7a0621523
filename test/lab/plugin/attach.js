// A large provider costs seconds a command: it builds its schema, and Terraform decodes it. Here a
// real provider is started once, and Terraform reaches it through a relay. The relay remembers the
// schema and leaves out the types that no test has named. Every other call passes through as it is.
import { once } from 'node:events'
import { connect, constants, createServer } from 'node:http2'
import { connect as connectSocket } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { PbfReader } from 'pbf'
import { isRunning, onCleanUp, temporaryFolder } from '../cleanup.js'
import { launch, printed } from '../process.js'
import { launcherOf } from '../tools.js'
import { listen } from '../util.js'
import { offerWithLog } from './logged.js'

const SCHEMA_CALL = /\/(GetSchema|GetProviderSchema|GetResourceIdentitySchemas)$/
const SHUTDOWN_CALL = '/plugin.GRPCController/Shutdown'
const FRAME_HEADER_BYTES = 5
const LENGTH_DELIMITED = 2

/**
 * Returns the `env` that a stack needs, or `loggedEnv` if Terraform is to get the provider's log, and
 * `offerTypesIn(text)`. The provider has one configuration at a time: that of the last provider
 * block which it was given.
 */
export async function attachProvider(name, version, providerEnv) {
  const home = temporaryFolder()
  const env = { HOME: home, TMPDIR: home, GOMAXPROCS: '1', ...providerEnv }
  const flag = name === 'azurerm' ? '-debuggable' : '-debug'
  const running = launch(launcherOf(name, version), [flag], { cwd: home, env })
  const [, json] = await printed(running, /TF_REATTACH_PROVIDERS='(.+)'/)
  const [plugin] = Object.values(JSON.parse(json))
  onCleanUp(async () => {
    // Terraform says only "Plugin error" of a provider that it did not start.
    if (!isRunning(running.child))
      throw new Error(`The provider crashed:\n${crashIn(await running)}`)
  })

  const offered = new Set()
  const isWanted = (key) => !key.startsWith(`${name}_`) || offered.has(key)
  const openRelay = relaysTo(plugin.Addr.String, isWanted)
  const Addr = { Network: 'tcp', String: `127.0.0.1:${await openRelay()}` }
  const [protocol, log] = [plugin.ProtocolVersion, running.child.stderr]
  return {
    loggedEnv: await offerWithLog({ name, version, protocol, log, openRelay }),
    // With no host, the source is one in the engine's own registry.
    env: { TF_REATTACH_PROVIDERS: JSON.stringify({ [`hashicorp/${name}`]: { ...plugin, Addr } }) },
    offerTypesIn(text) {
      for (const word of text.match(/\w+/g) ?? []) offered.add(word)
    },
  }
}

const crashIn = ({ log }) => log.slice(Math.max(log.indexOf('panic:'), 0)).slice(0, 4000)

function relaysTo(socketPath, isWanted) {
  const options = { maxSessionMemory: 256 }
  const createConnection = () => connectSocket(socketPath)
  const provider = connect('http://127.0.0.1', { ...options, createConnection }).on('error', ignore)
  const schemas = new Map()

  async function sendSchema(stream, headers) {
    const path = headers[':path']
    if (!schemas.has(path)) schemas.set(path, askForFields(provider, headers))
    const fields = (await schemas.get(path)).filter(({ key }) => isWanted(key))
    send(stream, Buffer.concat(fields.map(({ bytes }) => bytes)))
  }

  onCleanUp(() => provider.destroy())
  return (onShutdown) => {
    const sessions = new Set()
    const server = createServer(options)
    server.on('session', (session) => {
      sessions.add(session.on('close', () => sessions.delete(session)))
    })
    server.on('stream', async (stream, headers) => {
      stream.on('error', ignore)
      try {
        if (SCHEMA_CALL.test(headers[':path'])) await sendSchema(stream, headers)
        else if (headers[':path'] !== SHUTDOWN_CALL) passThrough(stream, provider.request(headers))
        else {
          send(stream, Buffer.alloc(0))
          onShutdown?.()
        }
      } catch (error) {
        stream.destroy(error)
      }
    })
    onCleanUp(() => {
      server.close()
      for (const session of sessions) session.destroy()
    })
    return listen(server)
  }
}

function send(stream, message) {
  stream.resume()
  respond(stream, { 'content-type': 'application/grpc' }, () => ({ 'grpc-status': '0' }))
  stream.end(framed(message))
}

function passThrough(stream, upstream) {
  let trailers = {}
  upstream.on('trailers', (received) => (trailers = received))
  upstream.on('response', (headers) => {
    if (stream.destroyed || stream.closed) return
    // An error comes as headers alone.
    if ('grpc-status' in headers) return stream.respond(headers, { endStream: true })
    respond(stream, headers, () => trailers)
    upstream.pipe(stream)
  })
  upstream.on('error', (error) => stream.destroy(error))
  stream.on('close', () => upstream.close(constants.NGHTTP2_CANCEL))
  stream.pipe(upstream)
}

function respond(stream, headers, trailers) {
  stream.respond(headers, { waitForTrailers: true })
  stream.once('wantTrailers', () => stream.sendTrailers(trailers()))
}

/** The reply's top-level fields. Each entry of a map is one, and has its `key`. */
async function askForFields(provider, headers) {
  const call = provider.request(headers).end(framed(Buffer.alloc(0)))
  const [reply] = await Promise.all([buffer(call), once(call, 'trailers')])
  const message = reply.subarray(FRAME_HEADER_BYTES)
  const reader = new PbfReader(message)
  const fields = []
  while (reader.pos < reader.length) {
    const start = reader.pos
    const tag = reader.readVarint()
    if (tag % 8 !== LENGTH_DELIMITED) throw new Error('The schema has a field of an unknown form.')
    const key = keyOf(reader.readBytes())
    fields.push({ key, bytes: message.subarray(start, reader.pos) })
  }
  return fields
}

function keyOf(entry) {
  const reader = new PbfReader(entry)
  const startsWithText = entry.length > 0 && reader.readVarint() === 8 + LENGTH_DELIMITED
  return startsWithText ? reader.readString() : ''
}

function framed(message) {
  const header = Buffer.alloc(FRAME_HEADER_BYTES)
  header.writeUInt32BE(message.length, 1)
  return Buffer.concat([header, message])
}

/** Terraform reports a broken connection itself. */
function ignore() {}

export { askForFields, framed, passThrough, respond }
