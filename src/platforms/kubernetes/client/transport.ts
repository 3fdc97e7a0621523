// Where requests go, and how they are protected: never less than the provider's own are.
import type { RequestOptions } from 'node:https'
import { checkServerIdentity } from 'node:tls'
import type { Cluster } from '@kubernetes/client-node'
import { proxyFor } from '../../../support/proxy.js'
import type { Connection } from './connection.js'

export const encodePem = (pem: string) => Buffer.from(pem).toString('base64')

export const isEncrypted = ({ server }: Cluster) => server.startsWith('https:')

/** The cluster of a kubeconfig, or of a pod, with the connection's settings laid over it. */
export function clusterOf(
  connection: Connection,
  base: Cluster | undefined,
  env: NodeJS.ProcessEnv,
): Cluster {
  const { host, ca, insecure } = connection
  const server = serverOf(connection, base)
  // As in client-go, a given CA or `insecure` replaces all that the kubeconfig says of trust.
  const trust =
    ca !== undefined || insecure
      ? { caData: ca && encodePem(ca), caFile: undefined, skipTLSVerify: insecure }
      : base
  const hasCa = Boolean(trust?.caData || trust?.caFile)
  const proxy = base?.proxyUrl || connection.proxyUrl || proxyFor(server, env)
  return {
    name: 'cluster',
    server,
    caData: trust?.caData,
    caFile: trust?.caFile,
    // The client also takes this flag as consent to plain HTTP, which the provider allows.
    skipTLSVerify: (trust?.skipTLSVerify === true && !hasCa) || server.startsWith('http:'),
    tlsServerName: connection.tlsServerName ?? (host ? undefined : base?.tlsServerName),
    // Go leaves the look-up of the name to a SOCKS proxy.
    proxyUrl: proxy?.replace(/^socks5:/i, 'socks5h:'),
  }
}

/** What Node would otherwise check less strictly than Go. The client relaxes it for `insecure`. */
export function strictTls(): RequestOptions {
  return {
    // Whatever NODE_TLS_REJECT_UNAUTHORIZED says.
    rejectUnauthorized: true,
    // A certificate's common name does not stand in for its alternative names.
    checkServerIdentity: (name, certificate) =>
      checkServerIdentity(name, { ...certificate, subject: { ...certificate.subject, CN: '' } }),
  }
}

function serverOf(connection: Connection, base: Cluster | undefined): string {
  const { host, ca, certificate, insecure, inCluster } = connection
  // The client picks plain HTTP for some ports of a pod's cluster, which client-go never does.
  const given = host ?? (inCluster ? base?.server.replace(/^http:/, 'https:') : base?.server)
  if (!given) throw new Error('the provider block has neither a host nor a kubeconfig')
  // With `insecure`, some versions of the provider use TLS and some do not.
  const scheme = host && (ca || certificate || insecure) ? 'https' : 'http'
  const address = given.includes('://') ? given : `${scheme}://${given}`
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new Error("the cluster's address is not an HTTP or HTTPS URL")
  }
  return new URL(address).href.replace(/\/+$/, '')
}
