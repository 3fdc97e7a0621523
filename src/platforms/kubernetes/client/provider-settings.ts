// Each provider takes the same arguments and `KUBE_*` variables, but ranks them in its own way.
import path from 'node:path'
import satisfies from 'semver/functions/satisfies.js'
import { scalarsOf, valueAt } from '../../../support/json.js'

/** Who reads a provider block. `kubernetes_manifest` has a reader apart from the other resources. */
export interface BlockReader {
  name: 'kubernetes' | 'manifest' | 'helm' | 'kubectl'
  /** An unknown version is taken for the latest. */
  version: string | undefined
}

const VARIABLES = {
  client_certificate: 'KUBE_CLIENT_CERT_DATA',
  client_key: 'KUBE_CLIENT_KEY_DATA',
  cluster_ca_certificate: 'KUBE_CLUSTER_CA_CERT_DATA',
  config_context: 'KUBE_CTX',
  config_context_auth_info: 'KUBE_CTX_AUTH_INFO',
  config_context_cluster: 'KUBE_CTX_CLUSTER',
  config_path: 'KUBE_CONFIG_PATH',
  host: 'KUBE_HOST',
  insecure: 'KUBE_INSECURE',
  load_config_file: 'KUBE_LOAD_CONFIG_FILE',
  password: 'KUBE_PASSWORD',
  proxy_url: 'KUBE_PROXY_URL',
  tls_server_name: 'KUBE_TLS_SERVER_NAME',
  token: 'KUBE_TOKEN',
  username: 'KUBE_USER',
}

type Name = keyof typeof VARIABLES

/** The versions that do not know a setting yet, and so ignore its variable. */
const UNKNOWN_TO: Partial<Record<Name, Partial<Record<BlockReader['name'], string>>>> = {
  proxy_url: { kubernetes: '<2.5.1', manifest: '<2.5.1', helm: '<2.6.0' },
  tls_server_name: { kubernetes: '<2.22.0', manifest: '<2.22.0', helm: '<2.11.0' },
}

export class ProviderSettings {
  constructor(
    private readonly args: unknown,
    private readonly reader: BlockReader,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Only version 1 and the kubectl providers read the ambient kubeconfig unasked. */
  get isLegacy(): boolean {
    return this.reader.name === 'kubectl' || this.isVersion('<2.0.0-0')
  }

  text(name: Name): string | undefined {
    const [argument, variable] = [this.argument(name), this.variable(name)]
    if (this.prefersVariables()) return variable || argument || undefined
    // Before version 3, Helm's provider cannot tell an empty argument from a missing one.
    if (this.reader.name === 'helm' && !this.isHelm3()) return argument || variable || undefined
    return (argument ?? variable) || undefined
  }

  flag(name: 'insecure' | 'load_config_file'): boolean | undefined {
    const text = this.text(name)
    return text === undefined ? undefined : /^(1|t|T|true|True|TRUE)$/.test(text)
  }

  /** The kubeconfig files, as they were given. */
  kubeconfigs(): string[] {
    const { env } = this
    const split = (list: string | undefined) => (list ? list.split(path.delimiter) : [])
    const listed = scalarsOf(valueAt(this.args, 'config_paths'))
    const ambient = split(env.KUBE_CONFIG_PATHS)
    if (this.isLegacy) {
      if (this.flag('load_config_file') === false) return []
      if (this.reader.name === 'kubectl') return this.kubeconfigsOfKubectl(listed, ambient)
      const named = this.argument('config_path') ?? (env.KUBE_CONFIG || env.KUBECONFIG)
      return split(named || '~/.kube/config')
    }
    const file = this.text('config_path')
    const single = file === undefined ? [] : [file]
    const ranked = this.isHelm3()
      ? [ambient, [...single, ...listed]]
      : [single, ...(this.prefersVariables() ? [ambient, listed] : [listed, ambient])]
    return ranked.find((files) => files.length > 0) ?? []
  }

  /** `config_path` has a default, so the lists count only if it is set to nothing. */
  private kubeconfigsOfKubectl(listed: string[], ambient: string[]): string[] {
    const { env, args } = this
    if (valueAt(args, 'exec', 0)) return []
    const variable = env.KUBE_CONFIG || env.KUBECONFIG || env.KUBE_CONFIG_PATH
    const file = this.argument('config_path') ?? (variable || '~/.kube/config')
    if (file) return [file]
    return listed.length > 0 ? listed : ambient
  }

  private argument(name: Name): string | undefined {
    // The manifest's reader expects this one under another name, which no block can have.
    if (this.reader.name === 'manifest' && name === 'config_context_auth_info') return undefined
    const value = valueAt(this.args, name)
    return typeof value === 'string' || typeof value === 'boolean' ? String(value) : undefined
  }

  private variable(name: Name): string | undefined {
    const { env, reader } = this
    const tooOld = UNKNOWN_TO[name]?.[reader.name]
    if (tooOld !== undefined && this.isVersion(tooOld)) return undefined
    if (name === 'username' && reader.name === 'manifest') return env.KUBE_USERNAME
    if (name === 'proxy_url' && this.isHelm3() && this.isVersion('<3.0.2')) return env.KUBE_PROXY
    return env[VARIABLES[name]]
  }

  private prefersVariables(): boolean {
    return this.reader.name === 'manifest' && this.isVersion('<3.0.0-0')
  }

  private isHelm3(): boolean {
    return this.reader.name === 'helm' && !this.isVersion('<3.0.0-0')
  }

  private isVersion(range: string): boolean {
    const { version } = this.reader
    return version !== undefined && satisfies(version, range, { includePrerelease: true })
  }
}
