import { input } from '../../../messages/inputs.js'
import { messageOf } from '../../../support/errors.js'
import { cached } from '../../../support/lazy.js'
import type { PlatformContext } from '../../platform.js'
import { Api } from './api.js'
import { Cluster } from './cluster.js'
import { overridingConnection, providerConnection } from './connection.js'
import { authenticate } from './credentials.js'
import type { BlockReader } from './provider-settings.js'

/** The clusters that a run reads from, one for each distinct connection. */
export class Clusters {
  private readonly known = new Map<string, Cluster>()

  constructor(private readonly context: PlatformContext) {}

  /** The cluster that a provider block talks to. */
  async of(
    providerArguments: () => Promise<unknown>,
    version: string | undefined,
    name: BlockReader['name'] = 'kubernetes',
  ): Promise<Cluster> {
    const { context } = this
    const connection =
      overridingConnection(context) ??
      providerConnection(await providerArguments().catch(unevaluated), { name, version }, context)
    return cached(this.known, JSON.stringify(connection), () => {
      const api = new Api((signal) => authenticate(connection, context, signal), context.clock)
      return new Cluster(api)
    })
  }
}

function unevaluated(error: unknown): never {
  throw new Error(
    `the provider block cannot be evaluated (${messageOf(error)}); set ${input('kubeconfig')} to say how ` +
      'to reach the cluster',
    { cause: error },
  )
}
