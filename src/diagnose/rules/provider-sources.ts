// The types whose values usually configure a provider. A log has no dependency graph, so only the
// type can suggest that a provider's credentials came from a data source or a resource.

const CLUSTER =
  /^(?:aws_eks_cluster|google_container_cluster|azurerm_kubernetes_cluster|ibm_container_(?:vpc_)?cluster|oci_containerengine_cluster|linode_lke_cluster|(?:digitalocean|civo)_kubernetes_cluster|scaleway_k8s_cluster|(?:kind|k3d|minikube|rke)_cluster)$/

/** By the vendor whose provider they sign in. */
const CREDENTIALS: Record<string, RegExp> = {
  kubernetes:
    /^(?:aws_eks_cluster_auth|google_client_config|google_service_account_access_token|ibm_container_cluster_config|vault_kubernetes_service_account_token|kubernetes_token_request(?:_v1)?|\w{1,80}_kube_?config)$/,
  aws: /^vault_aws_(?:static_)?access_credentials$/,
  azurerm: /^vault_azure_access_credentials$/,
  google: /^(?:google_service_account_access_token|vault_gcp_oauth2_access_token)$/,
}

/** The vendors, as `isSameVendor` takes them, whose provider a value of this type may configure. */
export function vendorsConfiguredBy(type: string): string[] {
  if (CLUSTER.test(type)) return ['kubernetes']
  return Object.entries(CREDENTIALS).flatMap(([vendor, types]) => (types.test(type) ? vendor : []))
}
