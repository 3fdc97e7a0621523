# The resources of hashicorp/kubernetes, and of the providers that go with it.
types:
  # Where a resource has a wait, the inspector's word on that comes first.
  - type: kubernetes_*
    naming: unique
    named-by: [metadata.name]
    whole: true
    ready-at-once: true

  # These write into an object that exists.
  - naming: put
    named-by: []
    types:
      - kubernetes_annotations
      - kubernetes_config_map_v1_data
      - kubernetes_default_service_account
      - kubernetes_default_service_account_v1
      - kubernetes_env
      - kubernetes_labels
      - kubernetes_node_taint
      - kubernetes_secret_v1_data

  - type: kubernetes_manifest
    named-by: [manifest.metadata.name]

  # The inspector does not know the waits of these.
  - ready-at-once: false
    types:
      - kubernetes_replication_controller
      - kubernetes_replication_controller_v1

  - late-steps:
      - { argument: wait_for_default_service_account, does: wait for its service account }
    types:
      - kubernetes_namespace
      - kubernetes_namespace_v1

  - late-steps:
      - {
          argument: type,
          starts-with: kubernetes.io/service-account-token,
          does: wait for its token,
        }
    types:
      - kubernetes_secret
      - kubernetes_secret_v1

  # Only the create gets the certificate or the token.
  - naming: null
    whole: false
    ready-at-once: false
    types:
      - kubernetes_certificate_signing_request
      - kubernetes_certificate_signing_request_v1
      - kubernetes_token_request_v1

  - type: kubectl_manifest
    naming: put
    named-by: []
    whole: true
    ready-at-once: true

  - type: helm_release
    naming: unique
    named-by: []
    put-with: upgrade_install
    whole: true
    replaceable: true
