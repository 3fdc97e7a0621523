import { existsSync } from 'node:fs'
import { isList, itemsAt, stringMapAt, textAt, valueAt } from '../../../support/json.js'
import type { PlatformContext } from '../../platform.js'
import { resolveKubeconfig } from '../kubeconfig-secrets.js'
import { ProviderSettings, type BlockReader } from './provider-settings.js'

export type ExecPlugin = NonNullable<ReturnType<typeof execPlugin>>

/** How to reach a cluster: kubeconfig files, and the settings that override them. */
export interface Connection extends Partial<ReturnType<typeof overridesIn>> {
  files: string[]
  /** With nothing else set, a provider that runs in a pod uses the pod's service account. */
  inCluster?: boolean
  context?: string
  exec?: ExecPlugin
}

/** The connection that the `kubeconfig` input asks for, if it is set. */
export function overridingConnection(context: PlatformContext): Connection | undefined {
  if (context.kubeconfig === undefined) return undefined
  return { files: [context.kubeconfig], context: context.kubeContext }
}

/** The connection that the provider makes from these arguments. */
export function providerConnection(
  args: unknown,
  reader: BlockReader,
  { env, directory, kubeContext }: PlatformContext,
): Connection {
  const settings = new ProviderSettings(args, reader, env)
  const files = settings
    .kubeconfigs()
    .filter((file) => file !== '')
    .map((file) => resolveKubeconfig(file, env, directory))
    // The provider skips the missing files of a list, and version 1 its missing default.
    .filter((file, _, all) => (all.length === 1 && !settings.isLegacy) || existsSync(file))
  const overrides = overridesIn(settings)
  if (files.length === 0 && !overrides.host && env.KUBERNETES_SERVICE_HOST) {
    // In a pod, client-go heeds no other setting.
    return { files, inCluster: true, token: overrides.token }
  }
  const context = kubeContext ?? settings.text('config_context')
  return { files, context, ...overrides, exec: execPlugin(soleBlock(args, 'exec')) }
}

function overridesIn(settings: ProviderSettings) {
  return {
    host: settings.text('host'),
    token: settings.text('token'),
    contextCluster: settings.text('config_context_cluster'),
    contextUser: settings.text('config_context_auth_info'),
    insecure: settings.flag('insecure'),
    tlsServerName: settings.text('tls_server_name'),
    proxyUrl: settings.text('proxy_url'),
    ca: settings.text('cluster_ca_certificate'),
    certificate: settings.text('client_certificate'),
    key: settings.text('client_key'),
    username: settings.text('username'),
    password: settings.text('password'),
  }
}

/** What a provider takes as a nested block in one version, and as an object in the next. */
export function soleBlock(args: unknown, name: string): unknown {
  const block = valueAt(args, name)
  return isList(block) ? block[0] : block
}

function execPlugin(block: unknown) {
  const command = textAt(block, 'command')
  if (command === undefined) return undefined
  const [args, env] = [itemsAt(block, 'args').map(String), stringMapAt(block, 'env')]
  return { apiVersion: textAt(block, 'api_version'), command, args, env }
}
