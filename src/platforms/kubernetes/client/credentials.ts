import { execFile } from 'node:child_process'
import type { RequestOptions } from 'node:https'
import path from 'node:path'
import { promisify } from 'node:util'
import type { User } from '@kubernetes/client-node'
import { z } from 'zod'
import { codeOf } from '../../../support/errors.js'
import { itemsAt, textAt } from '../../../support/json.js'
import type { PlatformContext } from '../../platform.js'
import type { Connection, ExecPlugin } from './connection.js'
import { clusterOf, encodePem, isEncrypted, strictTls } from './transport.js'

export interface Endpoint {
  server: string
  /** The agent and the headers for a request. */
  options: RequestOptions
}

const EXEC_TIMEOUT_MS = 30_000

const execCredential = z.object({
  status: z.object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
  }),
})

/** Reads the files and runs the plugins of a connection. Calling it again renews a token. */
export async function authenticate(
  connection: Connection,
  context: PlatformContext,
  signal: AbortSignal,
): Promise<Endpoint> {
  // Only the module for kubeconfigs, and only now: the client is slow to load.
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js')
  const configs = connection.files.map((file) => {
    const config = new KubeConfig()
    try {
      config.loadFromFile(file, { onInvalidEntry: 'filter' })
    } catch (error) {
      // A parser's message quotes the file, credentials and all.
      const reason = codeOf(error) ?? 'not a kubeconfig'
      throw new Error(`${file} cannot be read (${reason})`, { cause: error })
    }
    return { file, config }
  })
  if (connection.inCluster) {
    const config = new KubeConfig()
    config.loadFromCluster()
    configs.push({ file: '', config })
  }

  // As in client-go, the first file to define a name wins.
  const first = <T>(find: (config: InstanceType<typeof KubeConfig>) => T | null) =>
    configs.map(({ config }) => find(config)).find(Boolean) ?? undefined
  const contextName = connection.context ?? first((config) => config.currentContext) ?? ''
  const selected = first((config) => config.getContextObject(contextName))
  if (connection.context && configs.length > 0 && !selected) {
    throw new Error(`the kubeconfig has no context "${contextName}"`)
  }
  const clusterName = connection.contextCluster ?? selected?.cluster ?? ''
  const userName = connection.contextUser ?? selected?.user ?? ''
  const base = first((config) => config.getCluster(clusterName))
  // The entry may be one that the client left out for having no server, and may pin a CA.
  if (clusterName && configs.length > 0 && !base && !connection.ca && !connection.insecure) {
    throw new Error(`the kubeconfig has no cluster "${clusterName}" with a server`)
  }
  const cluster = clusterOf(connection, base, context.env)
  const holder = configs.find(({ config }) => config.getUser(userName))
  const { exec, ...user } = userOf(connection, holder?.config.getUser(userName) ?? undefined)
  const plugin = connection.exec ?? pluginOf(exec, holder?.file ?? '')
  const isSecure = isEncrypted(cluster)
  if (isSecure && plugin && !user.token)
    Object.assign(user, await runPlugin(plugin, context, signal))

  for (const secret of [user.token, user.password, connection.key]) {
    if (secret) context.addSecret(secret)
  }
  const merged = new KubeConfig()
  // As in client-go, no credential is sent without TLS.
  const anonymous = { name: user.name, impersonateUser: user.impersonateUser }
  merged.loadFromClusterAndUser(cluster, isSecure ? user : anonymous)
  const options = strictTls()
  await merged.applyToHTTPSOptions(options)
  return { server: cluster.server, options }
}

function userOf(connection: Connection, base?: User): Omit<User, 'exec'> & { exec?: unknown } {
  const { certificate, key } = connection
  return {
    ...base,
    ...(certificate ? { certData: encodePem(certificate), certFile: undefined } : {}),
    ...(key ? { keyData: encodePem(key), keyFile: undefined } : {}),
    name: 'user',
    token: connection.token ?? base?.token,
    username: connection.username ?? base?.username,
    password: connection.password ?? base?.password,
  }
}

/** The plugin of a kubeconfig's user. A relative path in it starts from that file. */
function pluginOf(exec: unknown, file: string): ExecPlugin | undefined {
  const command = textAt(exec, 'command')
  if (command === undefined) return undefined
  const variables = itemsAt(exec, 'env').map(
    (item) => [textAt(item, 'name') ?? '', textAt(item, 'value') ?? ''] as const,
  )
  return {
    apiVersion: textAt(exec, 'apiVersion'),
    command: command.includes('/') ? path.resolve(path.dirname(file), command) : command,
    args: itemsAt(exec, 'args').map(String),
    env: Object.fromEntries(variables),
  }
}

/** The client's own runner has no time limit, and does not start in the provider's directory. */
async function runPlugin(
  { apiVersion, command, args, env }: ExecPlugin,
  context: PlatformContext,
  signal: AbortSignal,
): Promise<Partial<User>> {
  const info = { kind: 'ExecCredential', apiVersion, spec: { interactive: false } }
  try {
    const { stdout } = await promisify(execFile)(command, args, {
      cwd: context.directory,
      env: { ...context.env, ...env, KUBERNETES_EXEC_INFO: JSON.stringify(info) },
      timeout: EXEC_TIMEOUT_MS,
      signal,
    })
    const { status } = execCredential.parse(JSON.parse(stdout))
    const { token, clientCertificateData, clientKeyData } = status
    if (!clientCertificateData || !clientKeyData) return { token }
    context.addSecret(clientKeyData)
    return { token, certData: encodePem(clientCertificateData), keyData: encodePem(clientKeyData) }
  } catch (error) {
    // Its arguments and its output may hold credentials.
    throw new Error(`the exec plugin ${command} gave no credential`, { cause: error })
  }
}
