// A Terraform provider that runs inside the test. Real Terraform drives it over the plugin protocol.
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual, promisify } from 'node:util'
import { decode, encode, ExtData } from '@msgpack/msgpack'
import { partition } from 'es-toolkit/array'
import { mapValues, pickBy } from 'es-toolkit/object'
import { onCleanUp } from '../cleanup.js'

const PROTOCOL = fileURLToPath(new URL('protocol.proto', import.meta.url))
const UNKNOWN = new ExtData(0, new Uint8Array(1))
const ERROR = 1
const SINGLE = 1
const INTERNAL = 13
const UNAVAILABLE = 14

/** Thrown by a resource, it cuts the call off, which is all that Terraform sees of a crash. */
export class Crash extends Error {}

/**
 * Serves `resources`, by type, as the provider `source`, such as `IBM-Cloud/ibm`. Returns the `env`
 * and `files` that a stack needs in order to use it.
 *
 * A resource has `attributes` and the functions `create(values)`, `read(state)`, `delete(state)` and,
 * optionally, `update(values)` and `import(id)`. Each also gets `{config, signal}`: the provider
 * block's arguments, and a signal that aborts when Terraform is interrupted. An error that one throws
 * becomes a diagnostic, with the error's `detail`; its `state`, if any, is saved. A create that
 * returns null has lost its object. A create or an update also gets the `prior` state, and the
 * write-only values as `written`. A resource may name the attribute that is its `identity`, and one
 * that `isLegacy` may return other values than it has planned, as with the older SDK.
 *
 * An attribute is an optional string unless it has `type`, `required`, `computed` (only the provider
 * sets it, unless also `optional`), `default`, `sensitive`, `writeOnly` or `replaces`. One with
 * `block` is a nested block of those strings.
 */
export async function startProvider({ source, arguments: providerArguments = {}, resources }) {
  // Loaded here, since most tests need no stand-in.
  const { Server, ServerCredentials } = await import('@grpc/grpc-js')
  const { loadSync } = await import('@grpc/proto-loader')

  // Terraform opens one connection for each provider block.
  const sessions = new Map()
  const methods = Object.entries(implement(providerArguments, resources)).map(([name, method]) => [
    name,
    (call, reply) => {
      if (!sessions.has(call.getPeer())) sessions.set(call.getPeer(), newSession())
      Promise.resolve()
        .then(() => method(call.request, sessions.get(call.getPeer())))
        .then(
          (response) => reply(null, response ?? {}),
          (error) =>
            reply({
              code: error instanceof Crash ? UNAVAILABLE : INTERNAL,
              details: error.message,
            }),
        )
    },
  ])

  const server = new Server()
  server.addService(loadSync(PROTOCOL)['tfplugin5.Provider'], Object.fromEntries(methods))
  const bind = promisify(server.bindAsync.bind(server))
  const port = await bind('127.0.0.1:0', ServerCredentials.createInsecure())
  onCleanUp(() => server.forceShutdown())

  const Addr = { Network: 'tcp', String: `127.0.0.1:${port}` }
  const plugin = { Protocol: 'grpc', ProtocolVersion: 5, Pid: process.pid, Test: true, Addr }
  const name = source.split('/').at(-1)
  const requirement = `required_providers {\n    ${name} = { source = "${source}" }\n  }`
  return {
    env: { TF_REATTACH_PROVIDERS: JSON.stringify({ [source]: plugin }) },
    // An override file, since a module may otherwise have only one `required_providers` block.
    files: { [`${name}_override.tf`]: `terraform {\n  ${requirement}\n}\n` },
  }
}

function newSession() {
  const controller = new AbortController()
  return { config: {}, signal: controller.signal, stop: () => controller.abort() }
}

function implement(providerArguments, resources) {
  const attributesOf = (type) => ({ id: { computed: true }, ...resources[type].attributes })
  const unpack = (value) => decode(value.msgpack)

  /** Terraform wants every attribute of the schema, and no other. */
  function pack(type, values) {
    const entries = Object.keys(attributesOf(type)).map((name) => {
      const value = attributesOf(type)[name].writeOnly ? null : (values?.[name] ?? null)
      return [name, value instanceof ExtData ? UNKNOWN : value]
    })
    return { msgpack: encode(values ? Object.fromEntries(entries) : null) }
  }

  function outcome(type, values) {
    const { identity: name, isLegacy } = resources[type]
    const identity = values?.[name] && { value: { msgpack: encode({ [name]: values[name] }) } }
    return { state: pack(type, values), identity, isLegacy }
  }

  async function attempt(type, fallback, operation) {
    try {
      return outcome(type, await operation())
    } catch (error) {
      if (error instanceof Crash) throw error
      const diagnostics = [{ severity: ERROR, summary: error.message, detail: error.detail }]
      return { ...outcome(type, error.state ?? fallback), diagnostics }
    }
  }

  return {
    GetSchema: () => ({
      provider: schemaOf(providerArguments),
      resources: Object.fromEntries(
        Object.keys(resources).map((type) => [type, schemaOf(attributesOf(type))]),
      ),
    }),
    GetResourceIdentitySchemas: () => ({ resources: identitySchemasOf(resources) }),
    UpgradeResourceIdentity: ({ state }) => ({
      identity: { value: { msgpack: encode(JSON.parse(state.json)) } },
    }),
    PrepareProviderConfig() {},
    ValidateResourceTypeConfig() {},
    Configure({ config }, session) {
      Object.assign(session, newSession(), { config: unpack(config) })
    },
    Stop: (_, session) => session.stop(),
    UpgradeResourceState: ({ type, state }) => ({ state: pack(type, JSON.parse(state.json)) }),

    ReadResource: ({ type, state }, session) =>
      attempt(type, unpack(state), () => resources[type].read(unpack(state), session)),

    PlanResourceChange({ type, before, after, config }) {
      const { planned, changed } = plan(attributesOf(type), ...[before, after, config].map(unpack))
      const replacing = changed.filter((name) => attributesOf(type)[name].replaces)
      const replace = replacing.map((attribute) => ({ steps: [{ attribute }] }))
      return { state: pack(type, planned), replace, isLegacy: resources[type].isLegacy }
    },

    ApplyResourceChange({ type, before, after, config }, session) {
      const [prior, planned] = [before, after].map(unpack)
      const resource = resources[type]
      return attempt(type, prior, async () => {
        if (!planned) {
          await resource.delete(prior, session)
          return null
        }
        const values = withoutUnknowns(planned)
        const operation = prior ? resource.update : resource.create
        const written = pickBy(unpack(config), (_, name) => attributesOf(type)[name].writeOnly)
        const made = await operation?.(values, { ...session, prior, written })
        return made === null ? null : { ...values, ...made }
      })
    },

    async ImportResourceState({ type, id: given, identity }, session) {
      const id = identity ? unpack(identity.value)[resources[type].identity] : given
      const begin = () => resources[type].import?.(id, session) ?? { id }
      const { diagnostics, ...found } = await attempt(type, null, begin)
      return diagnostics ? { diagnostics } : { resources: [{ type, ...found }] }
    },
  }
}

function plan(attributes, prior, proposed, config) {
  if (!proposed) return { planned: null, changed: [] }
  const planned = { ...proposed }
  for (const [name, attribute] of Object.entries(attributes)) {
    if (config[name] !== null) continue
    if (attribute.default !== undefined) planned[name] = attribute.default
    else if (attribute.computed && !prior) planned[name] = UNKNOWN
  }
  const differs = (name) => prior && !isDeepStrictEqual(prior[name], planned[name])
  return { planned, changed: Object.keys(attributes).filter(differs) }
}

function withoutUnknowns(values) {
  return Object.fromEntries(Object.entries(values).filter(([, each]) => !(each instanceof ExtData)))
}

function schemaOf(attributes) {
  const describe = ([name, attribute]) => ({
    name,
    type: Buffer.from(JSON.stringify(attribute.type ?? 'string')),
    required: attribute.required,
    optional: attribute.optional ?? !(attribute.required || attribute.computed),
    computed: attribute.computed || attribute.default !== undefined,
    sensitive: attribute.sensitive,
    writeOnly: attribute.writeOnly,
  })
  const nest = ([name, { block }]) => ({
    ...{ name, nesting: SINGLE },
    block: { attributes: block.map((member) => describe([member, {}])) },
  })
  const [blocks, plain] = partition(Object.entries(attributes), ([, { block }]) => block)
  return { block: { attributes: plain.map(describe), blocks: blocks.map(nest) } }
}

function identitySchemasOf(resources) {
  const type = Buffer.from('"string"')
  return mapValues(
    pickBy(resources, ({ identity }) => identity),
    ({ identity: name }) => ({ attributes: [{ name, type, required: true }] }),
  )
}
