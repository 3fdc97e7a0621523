# Most of Vault's creates are one write to a path that the arguments give.
types:
  - naming: unique
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - { type: vault_auth_backend, import-id: '{path|type}' }
      - { type: vault_mount, import-id: '{path}' }

  - type: vault_jwt_auth_backend
    naming: unique
    named-by: []
    import-id: '{path}'
    ready-at-once: true

  - naming: put
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - vault_ad_secret_role
      - vault_alicloud_auth_backend_role
      - vault_audit_request_header
      - vault_aws_auth_backend_cert
      - vault_aws_auth_backend_client
      - vault_aws_auth_backend_config_identity
      - vault_aws_auth_backend_identity_whitelist
      - vault_aws_auth_backend_role
      - vault_aws_auth_backend_roletag_blacklist
      - vault_aws_auth_backend_sts_role
      - vault_aws_secret_backend_role
      - vault_azure_auth_backend_role
      - vault_azure_secret_backend_role
      - vault_cert_auth_backend_role
      - vault_consul_secret_backend_role
      - vault_database_secret_backend_role
      - vault_gcp_auth_backend_role
      - vault_gcp_secret_impersonated_account
      - vault_generic_secret
      - vault_github_team
      - vault_github_user
      - vault_identity_entity_policies
      - vault_identity_group_policies
      - vault_identity_oidc
      - vault_identity_oidc_assignment
      - vault_identity_oidc_key_allowed_client_id
      - vault_identity_oidc_provider
      - vault_identity_oidc_role
      - vault_identity_oidc_scope
      - vault_kmip_secret_role
      - vault_kubernetes_auth_backend_config
      - vault_kubernetes_auth_backend_role
      - vault_kubernetes_secret_backend_role
      - vault_kv_secret
      - vault_kv_secret_backend_v2
      - vault_ldap_auth_backend_group
      - vault_ldap_auth_backend_user
      - vault_ldap_secret_backend_dynamic_role
      - vault_mfa_duo
      - vault_mfa_okta
      - vault_mfa_pingid
      - vault_mfa_totp
      - vault_mongodbatlas_secret_backend
      - vault_mongodbatlas_secret_role
      - vault_nomad_secret_role
      - vault_oci_auth_backend_role
      - vault_okta_auth_backend_group
      - vault_okta_auth_backend_user
      - vault_pki_secret_backend_config_acme
      - vault_pki_secret_backend_config_auto_tidy
      - vault_pki_secret_backend_config_cluster
      - vault_pki_secret_backend_config_cmpv2
      - vault_pki_secret_backend_config_est
      - vault_pki_secret_backend_config_issuers
      - vault_pki_secret_backend_config_scep
      - vault_pki_secret_backend_config_urls
      - vault_pki_secret_backend_crl_config
      - vault_pki_secret_backend_role
      - vault_quota_lease_count
      - vault_quota_rate_limit
      - vault_rabbitmq_secret_backend_role
      - vault_raft_autopilot
      - vault_raft_snapshot_agent_config
      - vault_saml_auth_backend_role
      - vault_scep_auth_backend_role
      - vault_ssh_secret_backend_role
      - vault_terraform_cloud_secret_role
      - vault_token_auth_backend_role
      - vault_transform_alphabet
      - vault_transform_role
      - vault_transform_template
      - vault_transform_transformation

  - naming: put
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - type: vault_kv_secret_v2
        late-steps:
          - { argument: custom_metadata, does: write its metadata }
      - { type: vault_policy, import-id: '{name}' }

  - naming: put
    named-by: []
    ready-at-once: true
    types:
      - vault_approle_auth_backend_role
      - vault_jwt_auth_backend_role

  - naming: generated
    named-by: []
    types:
      - vault_approle_auth_backend_role_secret_id
      - vault_pki_secret_backend_cert
      - vault_token
