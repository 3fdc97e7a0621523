// A stand-in provider that is a child process of Terraform, and so can be ended as a real one can.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { temporaryFolder } from '../cleanup.js'
import { familyOf } from '../kill.js'
import { createStack } from '../stack.js'
import { MIRROR, PLATFORM } from '../tools.js'
import { startProvider } from './server.js'

const RELAY = fileURLToPath(new URL('relay.cjs', import.meta.url))

/**
 * A stack with `lab_server`, whose objects get IDs of their own as a cloud's do, so that a second
 * create makes a twin. It ignores the interrupt. `hold(call)` keeps a call such as `create web`
 * from answering until it is released; a create has made its object by then. `fail(call, error)`
 * makes the next such call throw. `note` is an argument that cannot be read back. A `lab_key` is
 * the same, with a secret `key` that only its create is told. A test that ends no process saves a
 * Node process at each start of the provider with `attached`.
 */
export async function createServerStack({
  files,
  env,
  importable = true,
  attached = false,
  ...rest
}) {
  const [servers, calls, gates, faults] = [new Map(), [], new Map(), new Map()]
  async function call(operation, values, act) {
    const name = `${operation} ${values.name}`
    calls.push(name)
    const fault = faults.get(name)
    faults.delete(name)
    if (fault) throw Object.assign(fault, fault.leavesObject && { state: act() })
    const result = act()
    await gates.get(name)?.()
    return result
  }
  function store({ id = randomUUID(), name, size, zone, ...others }) {
    servers.set(id, { id, name, size, zone })
    return { ...others, ...servers.get(id), key: others.key ?? 'a-generated-key' }
  }
  const attributes = {
    name: { required: true },
    size: {},
    zone: { replaces: true },
    note: { replaces: true },
  }
  const server = {
    attributes,
    create: (values) => call('create', values, () => store(values)),
    update: (values) => call('update', values, () => store(values)),
    delete: (values) => call('delete', values, () => servers.delete(values.id)),
    read: (state) => servers.has(state.id) && { ...state, ...servers.get(state.id) },
    import(id) {
      if (!importable) throw new Error("resource lab_server doesn't support import")
      return { id }
    },
  }
  const keyed = {
    ...server,
    attributes: { ...attributes, key: { computed: true, sensitive: true } },
  }
  const provider = await startProvider({
    source: 'hashicorp/lab',
    arguments: { region: {} },
    resources: { lab_server: server, lab_key: keyed },
  })
  const stack = createStack({
    provider: null,
    files: { ...provider.files, ...files },
    env: { ...(attached ? provider.env : { TF_CLI_CONFIG_FILE: mirrorFor(provider) }), ...env },
    ...rest,
  })
  return Object.assign(stack, {
    calls,
    servers,
    names: () => [...servers.values()].map(({ name }) => name).sort(),
    fail: (name, error) => faults.set(name, error),
    hold(name) {
      const gate = {}
      const released = new Promise((resolve) => (gate.release = resolve))
      gate.reached = new Promise((resolve) =>
        gates.set(name, () => (gates.delete(name), resolve(), released)),
      )
      return gate
    },
  })
}

/** Returns a CLI configuration under which Terraform installs the relay as the provider. */
function mirrorFor({ env }) {
  const [{ Addr }] = Object.values(JSON.parse(env.TF_REATTACH_PROVIDERS))
  const mirror = temporaryFolder()
  const script = `#!/bin/sh\nexec '${process.execPath}' '${RELAY}' ${Addr.String.split(':')[1]}\n`
  for (const host of fs.readdirSync(MIRROR)) {
    const folder = join(mirror, host, 'hashicorp/lab/1.0.0', PLATFORM)
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(join(folder, 'terraform-provider-lab_v1.0.0'), script, { mode: 0o755 })
  }
  const mirrors = [mirror, MIRROR].map((path) => `filesystem_mirror { path = "${path}" }\n`)
  fs.writeFileSync(join(mirror, 'tfrc'), `provider_installation {\n${mirrors.join('')}}\n`)
  return join(mirror, 'tfrc')
}

/** Kills the Terraform of a running action as the out-of-memory killer would. Returns its providers. */
export function killTerraform({ child }) {
  const family = familyOf([child.pid])
  const engine = family.findLast(({ command }) =>
    /^\S*(terraform|tofu) (apply|plan) /.test(command),
  )
  process.kill(engine.pid, 'SIGKILL')
  return family.filter(({ parent }) => parent === engine.pid)
}
