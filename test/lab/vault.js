import { createServer } from 'node:http'
import { onCleanUp, temporaryFolder } from './cleanup.js'
import { launch } from './process.js'
import { providerStacks } from './provider-stack.js'
import { servers, VAULT_PROVIDER } from './tools.js'
import { listen, shut, unique } from './util.js'

let running

/** A real Vault, in memory and unsealed. A test file has one: every call gives the same. */
export function startVault() {
  if (!running) onCleanUp(() => (running = undefined))
  return (running ??= start())
}

/** A stack of the real Vault provider on that server. `provider-stack.js` gives the options. */
export async function createVaultStack(options) {
  return (await startVault()).createStack(options)
}

async function start() {
  const token = unique('root')
  const address = `127.0.0.1:${await freePort()}`
  const url = `http://${address}`
  const home = temporaryFolder()
  const flags = [`-dev-listen-address=${address}`, `-dev-root-token-id=${token}`]
  const server = launch(servers.vault, ['server', '-dev', '-dev-no-store-token', ...flags], {
    cwd: home,
    env: { HOME: home, GOMAXPROCS: '1' },
  })
  const env = { VAULT_ADDR: url, VAULT_TOKEN: token }
  const [createStack] = await Promise.all([
    providerStacks({ name: 'vault', version: VAULT_PROVIDER, settings: { max_retries: 0 }, env }),
    server.waitFor('Root Token:'),
  ])

  /** Calls a path below `/v1/`. Resolves to the reply, if any. An error has the `status`. */
  async function call(method, path, input) {
    const options = { method, headers: { 'x-vault-token': token } }
    const reply = await fetch(`${url}/v1/${path}`, { ...options, body: JSON.stringify(input) })
    const text = await reply.text()
    if (reply.ok) return text ? JSON.parse(text) : undefined
    const error = new Error(`${method} ${path} gave ${reply.status}: ${text}`)
    throw Object.assign(error, { status: reply.status })
  }
  return { url, token, env, createStack, call }
}

/** Vault does not say which port it took if it is given none. */
async function freePort() {
  const server = createServer()
  const port = await listen(server)
  await shut(server)
  return port
}
