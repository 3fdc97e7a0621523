import { cluster, HELM_PROVIDER } from '../../lab/index.js'

/** The blocks that configure the Helm provider: by default, for the shared cluster. */
export function helmProvider({ version = HELM_PROVIDER.latest, access } = {}) {
  const { host, token, ca } = cluster
  const direct = `host = "${host}"\n token = "${token}"\n cluster_ca_certificate = ${JSON.stringify(ca)}`
  return `terraform {
    required_providers {
      helm = { source = "hashicorp/helm", version = "${version}" }
    }
  }
  provider "helm" {
    kubernetes ${version.startsWith('2.') ? '' : '='} {
      ${access ?? direct}
    }
  }`
}
