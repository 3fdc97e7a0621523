// Identities, permissions and API switches: the types of resource that take effect only some time
// after their create has completed. An error that follows one of them may pass by itself.
import type { GrantKind } from '../types.js'

/**
 * The AWS types that say who may use one service's objects, by the prefix of that service's actions.
 * They cure no denial of another service's action.
 */
export const AWS_SERVICE_GRANTS: Record<string, string> = {
  'acm-pca': 'aws_acmpca_policy aws_acmpca_permission',
  aoss: 'aws_opensearchserverless_access_policy',
  backup: 'aws_backup_vault_policy',
  codeartifact: 'aws_codeartifact_*_permissions_policy',
  dynamodb: 'aws_dynamodb_resource_policy',
  ecr: 'aws_ecr_repository_policy aws_ecr_registry_policy',
  eks: 'aws_eks_access_entry aws_eks_access_policy_association aws_eks_pod_identity_association',
  elasticfilesystem: 'aws_efs_file_system_policy',
  es: 'aws_opensearch_domain_policy aws_elasticsearch_domain_policy',
  events: 'aws_cloudwatch_event_bus_policy aws_cloudwatch_event_permission',
  'execute-api': 'aws_api_gateway_rest_api_policy',
  kafka: 'aws_msk_cluster_policy',
  kms: 'aws_kms_key aws_kms_*_key aws_kms_key_policy aws_kms_grant',
  lambda: 'aws_lambda_permission aws_lambda_layer_version_permission',
  logs: 'aws_cloudwatch_log_resource_policy aws_cloudwatch_log_destination_policy',
  oam: 'aws_oam_sink_policy',
  s3: 'aws_s3_bucket_policy aws_s3_bucket_public_access_block aws_s3control_*access_point_policy',
  secretsmanager: 'aws_secretsmanager_secret_policy',
  ses: 'aws_ses_identity_policy aws_sesv2_email_identity_policy',
  sns: 'aws_sns_topic_policy',
  sqs: 'aws_sqs_queue_policy',
}

const TYPES: Record<GrantKind, string> = {
  identity: `
    aws_iam_role aws_iam_user aws_iam_group aws_iam_instance_profile aws_iam_service_linked_role
    aws_iam_access_key aws_iam_openid_connect_provider aws_iam_saml_provider awscc_iam_role
    aws_cloudfront_origin_access_identity aws_organizations_account aws_identitystore_user
    aws_identitystore_group
    google_service_account google_service_account_key google_project_service_identity
    google_iam_workload_identity_pool google_iam_workload_identity_pool_provider
    azurerm_user_assigned_identity azurerm_federated_identity_credential azuread_application
    azuread_application_registration azuread_service_principal azuread_user azuread_group
    azuread_application_password azuread_service_principal_password
    azuread_application_federated_identity_credential
    ibm_iam_service_id ibm_iam_trusted_profile ibm_iam_access_group ibm_iam_api_key
    ibm_iam_service_api_key
    kubernetes_service_account kubernetes_service_account_v1
    vault_identity_entity vault_identity_group vault_token vault_*_auth_backend_role
    vault_approle_auth_backend_role_secret_id vault_aws_secret_backend_role
    *_service_principal *_service_account *_dynamic_group *_storage_credential`,
  grant: `
    aws_iam_policy aws_iam_*_policy aws_iam_policy_attachment aws_iam_*_policy_attachment
    aws_iam_*_exclusive aws_iam_*_membership ${Object.values(AWS_SERVICE_GRANTS).join(' ')}
    aws_lakeformation_permissions aws_*_resource_policy aws_vpc_endpoint_policy
    aws_ram_principal_association
    aws_ram_resource_association aws_ram_resource_share_accepter aws_ssoadmin_account_assignment
    aws_ssoadmin_*_policy_attachment aws_ssoadmin_permission_set_inline_policy
    google_*_iam_member google_*_iam_binding google_*_iam_policy google_*_iam_custom_role
    google_org_policy_policy google_organization_policy google_*_organization_policy
    google_project google_folder azurerm_key_vault azurerm_subscription
    google_bigquery_dataset_access google_cloud_identity_group_membership
    azurerm_role_assignment azurerm_role_definition azurerm_key_vault_access_policy
    azurerm_*_role_assignment azuread_app_role_assignment azuread_directory_role_assignment
    azuread_group_member azuread_service_principal_delegated_permission_grant
    ibm_iam_authorization_policy ibm_iam_*_policy ibm_iam_access_group_members ibm_iam_custom_role
    ibm_iam_trusted_profile_link ibm_iam_trusted_profile_claim_rule ibm_cbr_rule
    kubernetes_role kubernetes_role_v1 kubernetes_role_binding kubernetes_role_binding_v1
    kubernetes_cluster_role kubernetes_cluster_role_v1 kubernetes_cluster_role_binding
    kubernetes_cluster_role_binding_v1
    vault_policy vault_identity_*_policies vault_identity_*_alias vault_identity_group_member_*
    *_grant *_grants *_grant_* *_permission *_permissions *_role_assignment *_role_binding
    *_membership *_policy_attachment oci_identity_policy`,
  switch: `
    google_project_service google_billing_project_info azurerm_resource_provider_registration
    aws_organizations_delegated_administrator aws_ram_sharing_with_organization aws_account_region
    aws_securityhub_account aws_macie2_account aws_inspector2_enabler ibm_iam_account_settings
    vault_mount vault_auth_backend`,
}

/** By the `kind` of a manifest. */
const KINDS: Partial<Record<string, GrantKind>> = {
  ServiceAccount: 'identity',
  Role: 'grant',
  RoleBinding: 'grant',
  ClusterRole: 'grant',
  ClusterRoleBinding: 'grant',
}

/** A pattern for a list of resource types with spaces between them. `*` is a wildcard. */
export function typesLike(types: string): RegExp {
  const names = types.trim().replace(/\s+/g, '|')
  return new RegExp(`^(?:${names.replaceAll('*', String.raw`\w{0,80}`)})$`)
}

const PATTERNS = Object.entries(TYPES).map(([kind, types]) => ({
  kind: kind as GrantKind,
  pattern: typesLike(types),
}))

/** Providers whose objects exist only in state or on the runner, so no API can be slow to see it. */
export const NO_OBJECT = /^(?:random|time|null|terraform|local|tls|archive)_/

/** `objectKind` is that of the Kubernetes object, for a resource that may declare any. */
export function grantKindOf(type: string, objectKind?: string): GrantKind | undefined {
  if (type === 'kubernetes_manifest' || type === 'kubectl_manifest') return KINDS[objectKind ?? '']
  return PATTERNS.find(({ pattern }) => pattern.test(type))?.kind
}

/** Whether two types belong to one cloud or cluster. A log has no dependency graph, so this stands in for it. */
export function isSameVendor(grant: string, resource: string): boolean {
  const vendorOf = (type: string) =>
    (type.split('_')[0] ?? '')
      .replace(/^(?:azuread|azapi)$/, 'azurerm')
      .replace(/^(?:helm|kubectl)$/, 'kubernetes')
      .replace('awscc', 'aws')
  const opensCluster = grant.startsWith('aws_eks_access') && vendorOf(resource) === 'kubernetes'
  return opensCluster || vendorOf(grant) === vendorOf(resource)
}
