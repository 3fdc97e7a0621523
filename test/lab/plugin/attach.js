// A large provider costs seconds a command: it builds its schema, and Terraform decodes it. Here a
// real provider is started once, and Terraform reaches it through a relay. The relay remembers the
// schema and leaves out the types that no test has named, and remembers the check of each provider
// block. Every other call passes through as it is.
import { connect, createServer } from 'node:http2'
import { connect as connectSocket } from 'node:net'
import { isRunning, onCleanUp, temporaryFolder } from '../cleanup.js'
import { launch, printed } from '../process.js'
import { launcherOf } from '../tools.js'
import { listen } from '../util.js'
import { answer, CHECK_OF_PROVIDER_BLOCK, passThrough, remembering, schemasOf } from './calls.js'
import { offerWithLog } from './logged.js'

const SCHEMA_CALL = /\/(GetSchema|GetProviderSchema|GetResourceIdentitySchemas)$/
const SHUTDOWN_CALL = '/plugin.GRPCController/Shutdown'

/**
 * Returns the `env` that a stack needs, or `loggedEnv` if Terraform is to get the provider's log, and
 * `offerTypesIn(text)`. The provider has one configuration at a time: that of the last provider
 * block which it was given.
 */
export async function attachProvider(name, version, providerEnv) {
  const home = temporaryFolder()
  const env = { HOME: home, TMPDIR: home, GOMAXPROCS: '1', GOGC: '400', ...providerEnv }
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
  const isWanted = ({ key }) => !key.startsWith(`${name}_`) || offered.has(key)
  const openRelay = relaysTo(plugin.Addr.String, name, version, isWanted)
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

function relaysTo(socketPath, name, version, isWanted) {
  const options = { maxSessionMemory: 256 }
  const createConnection = () => connectSocket(socketPath)
  const provider = connect('http://127.0.0.1', { ...options, createConnection }).on('error', ignore)
  const sendSchema = schemasOf(provider, name, version, isWanted)
  const checkBlock = remembering(provider)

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
        const path = headers[':path']
        if (SCHEMA_CALL.test(path)) await sendSchema(stream, headers)
        else if (CHECK_OF_PROVIDER_BLOCK.test(path)) await checkBlock(stream, headers)
        else if (path !== SHUTDOWN_CALL) passThrough(stream, provider.request(headers))
        else {
          answer(stream, Buffer.alloc(0))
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

/** Terraform reports a broken connection itself. */
function ignore() {}
