// What differs from the defaults of hashicorp/kubernetes, and the providers that go with it.
import type { Group } from '../group.js'

export const kubernetes: readonly Group[] = [
  // These write into an object that exists.
  {
    naming: 'put',
    types: `
      kubernetes_annotations kubernetes_config_map_v1_data kubernetes_default_service_account
      kubernetes_default_service_account_v1 kubernetes_env kubernetes_labels kubernetes_node_taint
      kubernetes_secret_v1_data`,
  },
  { namedBy: ['manifest.metadata.name'], types: 'kubernetes_manifest' },
  // The inspector does not know the waits of these.
  {
    isReadyAtOnce: false,
    types: 'kubernetes_replication_controller kubernetes_replication_controller_v1',
  },
  {
    lateSteps: [
      { argument: 'wait_for_default_service_account', does: 'wait for its service account' },
    ],
    types: 'kubernetes_namespace kubernetes_namespace_v1',
  },
  {
    lateSteps: [
      {
        argument: 'type',
        startsWith: 'kubernetes.io/service-account-token',
        does: 'wait for its token',
      },
    ],
    types: 'kubernetes_secret kubernetes_secret_v1',
  },
  // Only the create gets the certificate or the token.
  {
    naming: undefined,
    isWhole: false,
    isReadyAtOnce: false,
    types: `
      kubernetes_certificate_signing_request kubernetes_certificate_signing_request_v1
      kubernetes_token_request_v1`,
  },
  { naming: 'put', isWhole: true, isReadyAtOnce: true, types: 'kubectl_manifest' },
  {
    naming: 'unique',
    isPutWith: 'upgrade_install',
    isWhole: true,
    isReplaceable: true,
    types: 'helm_release',
  },
]
