// AWS types that show a status, or seem to. Ready values are the targets of the create waiters in
// provider 6.46.0; the rest are the APIs'.
import type { Group } from '../../group.js'
import { arn } from './arns.js'

export const awsStatuses: readonly Group[] = [
  // Clusters and compute
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'status', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: { aws_eks_cluster: '{name}' },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'DELETE_FAILED', 'DEGRADED'],
      deleting: ['DELETING'],
    },
    types: {
      aws_eks_node_group: {
        namedBy: ['node_group_name'],
        importId: '{cluster_name}:{node_group_name}',
      },
    },
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'DELETE_FAILED'],
      deleting: ['DELETING'],
    },
    types: { aws_eks_fargate_profile: '{cluster_name}:{fargate_profile_name}' },
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['ACTIVE'], deleting: ['DELETING'] },
    types: 'aws_eks_identity_provider_config',
  },
  {
    naming: 'generated',
    isWhole: true,
    status: {
      attribute: 'cluster_state',
      ready: ['RUNNING', 'WAITING'],
      failed: ['TERMINATED_WITH_ERRORS'],
      deleting: ['TERMINATING'],
      gone: ['TERMINATED'],
    },
    types: 'aws_emr_cluster',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['RUNNING'],
      failed: ['ARRESTED', 'SUSPENDED'],
      deleting: ['TERMINATING', 'SHUTTING_DOWN'],
      gone: ['TERMINATED', 'ENDED'],
    },
    types: 'aws_emr_instance_group',
  },
  {
    naming: 'generated',
    isWhole: true,
    status: {
      attribute: 'instance_state',
      ready: ['running'],
      deleting: ['shutting-down'],
      gone: ['terminated'],
    },
    types: {
      aws_instance: { lateSteps: [{ argument: 'ebs_block_device.tags', does: 'tag its volumes' }] },
    },
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['VALID'],
      failed: ['INVALID'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    types: { aws_batch_compute_environment: '{name}' },
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['RUNNING'],
      failed: ['CREATE_FAILED', 'DELETE_FAILED'],
      gone: ['DELETED'],
    },
    types: 'aws_apprunner_service',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['AVAILABLE'],
      failed: ['FAILED_CREATION', 'FAILED_UPDATE', 'FAILED_DELETION'],
      deleting: ['PENDING_DELETION'],
      gone: ['DELETED'],
    },
    types: 'aws_apprunner_vpc_ingress_connection',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['RUNNING'] },
    types: { aws_appstream_fleet: '{name}' },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['RUNNING'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: { aws_appstream_image_builder: '{name}' },
  },
  {
    status: {
      attribute: 'status[0].status_code',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'UPDATE_ROLLBACK_FAILED'],
      deleting: ['DELETING', 'PENDING_DELETION'],
    },
    types: 'aws_codebuild_fleet',
  },
  {
    isWhole: true,
    status: { attribute: 'state', ready: ['Enabled', 'Disabled'], deleting: ['Deleting'] },
    types: 'aws_lambda_event_source_mapping',
  },
  {
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], failed: ['FAILED'] },
    types: 'aws_lightsail_container_service_deployment_version',
  },
  // PENDING is where an environment rests until its owner makes its VPC endpoints.
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['AVAILABLE', 'PENDING'],
      failed: ['CREATE_FAILED', 'UPDATE_FAILED', 'UNAVAILABLE'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    types: { aws_mwaa_environment: '{name}' },
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['AVAILABLE'],
      failed: ['ERROR'],
      deleting: ['TERMINATING'],
      gone: ['TERMINATED'],
    },
    types: 'aws_workspaces_workspace',
  },
  // Databases, caches and storage.
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['available', 'storage-optimization'],
      failed: [
        'failed',
        'inaccessible-encryption-credentials',
        'incompatible-network',
        'incompatible-option-group',
        'incompatible-parameters',
        'incompatible-restore',
        'restore-error',
      ],
      deleting: ['delete-precheck', 'deleting'],
    },
    types: {
      aws_db_instance: {
        namedBy: ['identifier'],
        importId: '{identifier}',
        lateSteps: [
          { argument: 'snapshot_identifier', does: 'give the copy its own password and settings' },
          { argument: 'replicate_source_db', does: 'give the copy its own password and settings' },
          {
            argument: 'restore_to_point_in_time',
            does: 'give the copy its own password and settings',
          },
        ],
      },
    },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['available'],
      failed: ['failed'],
      deleting: ['deleting'],
    },
    types: `
      aws_db_snapshot aws_db_cluster_snapshot aws_docdb_cluster_snapshot
      aws_neptune_cluster_snapshot`,
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['COMPLETE'], failed: ['FAILED', 'CANCELED'] },
    types: 'aws_rds_export_task',
  },
  {
    isWhole: true,
    status: { attribute: 'export_status', ready: ['COMPLETED'], failed: ['FAILED'] },
    types: 'aws_dynamodb_table_export',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['available'],
      failed: ['create-failed'],
      deleting: ['deleting'],
    },
    types: { aws_elasticache_serverless_cache: '{name}' },
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['available'], deleting: ['deleting'] },
    types: 'aws_memorydb_multi_region_cluster',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['AVAILABLE'],
      failed: ['FAILED'],
      deleting: ['TERMINATING'],
      gone: ['TERMINATED'],
    },
    types: `
      aws_odb_cloud_autonomous_vm_cluster aws_odb_cloud_exadata_infrastructure
      aws_odb_cloud_vm_cluster aws_odb_network_peering_connection`,
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['RUNNING'],
      failed: ['CREATE_FAILED', 'DELETE_FAILED'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    types: 'aws_finspace_kx_cluster',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'UPDATE_FAILED', 'DELETE_FAILED'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    types: { aws_finspace_kx_scaling_group: {}, aws_finspace_kx_volume: { naming: 'unique' } },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'status', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: 'aws_finspace_kx_dataview',
  },
  {
    isWhole: true,
    status: { attribute: 'state', ready: ['enabled'], deleting: ['disabling'], gone: ['disabled'] },
    types: 'aws_ebs_fast_snapshot_restore',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['available'],
      failed: ['error'],
      deleting: ['deleting'],
      gone: ['deleted'],
    },
    types: `
      aws_s3files_access_point aws_s3files_file_system aws_s3files_mount_target`,
  },
  {
    isWhole: true,
    status: { attribute: 'volume_status', ready: ['AVAILABLE'] },
    types: 'aws_storagegateway_stored_iscsi_volume',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'deployment_status',
      ready: ['COMPLETED'],
      failed: ['FAILED'],
      deleting: ['DELETE_IN_PROGRESS'],
    },
    types: { aws_backup_framework: '{name}', aws_backup_report_plan: '{name}' },
  },
  // Distributions and networks
  {
    status: { attribute: 'status', ready: ['Deployed'] },
    types: {
      aws_cloudfront_distribution: { isWhole: true },
      aws_cloudfront_multitenant_distribution: { isWhole: true },
      aws_cloudfront_connection_group: {},
    },
  },
  // A create with `auto_accept` is not done at pending acceptance, so these two wait beyond it.
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['available'],
      failed: ['failed', 'rejected', 'expired'],
      deleting: ['deleting'],
      gone: ['deleted'],
    },
    types: 'aws_vpc_endpoint',
  },
  {
    isWhole: true,
    status: {
      attribute: 'accept_status',
      ready: ['active'],
      failed: ['failed', 'rejected', 'expired'],
      deleting: ['deleting'],
      gone: ['deleted'],
    },
    types: {
      aws_vpc_peering_connection: {},
      aws_vpc_peering_connection_accepter: { naming: 'put' },
    },
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['Available'],
      failed: ['Failed'],
      deleting: ['Deleting'],
      gone: ['Deleted'],
    },
    types: 'aws_vpc_endpoint_service',
  },
  {
    naming: 'put',
    isWhole: true,
    status: {
      attribute: 'vpc_endpoint_state',
      ready: ['available'],
      failed: ['failed', 'rejected', 'expired'],
      deleting: ['deleting'],
      gone: ['deleted'],
    },
    types: 'aws_vpc_endpoint_connection_accepter',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['available', 'pendingAcceptance'],
      failed: ['failed', 'rejected'],
      deleting: ['deleting'],
      gone: ['deleted'],
    },
    types: 'aws_ec2_transit_gateway_peering_attachment',
  },
  {
    isWhole: true,
    status: { attribute: 'state', ready: ['available'], deleting: ['deleting'], gone: ['deleted'] },
    types: 'aws_ec2_transit_gateway_policy_table',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['create-complete'],
      failed: ['create-failed', 'delete-failed'],
      deleting: ['delete-in-progress'],
      gone: ['delete-complete'],
    },
    types: 'aws_ec2_secondary_network aws_ec2_secondary_subnet',
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['succeeded'], failed: ['failed'] },
    types: 'aws_ec2_network_insights_analysis',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['attached'],
      deleting: ['detaching'],
      gone: ['detached'],
    },
    types: 'aws_network_interface_attachment',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['create-complete', 'modify-complete'],
      failed: ['create-failed', 'modify-failed', 'delete-failed'],
      deleting: ['delete-in-progress'],
      gone: ['delete-complete'],
    },
    types: 'aws_vpc_ipam_pool',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['associate-complete'],
      failed: ['associate-failed', 'disassociate-failed'],
      deleting: ['disassociate-in-progress'],
      gone: ['disassociate-complete'],
    },
    types: 'aws_vpc_ipam_resource_discovery_association',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['associated'],
      failed: ['association-failed', 'disassociation-failed'],
      deleting: ['disassociating'],
      gone: ['disassociated'],
    },
    types: { aws_vpc_security_group_vpc_association: '{security_group_id},{vpc_id}' },
  },
  {
    status: {
      attribute: 'state',
      ready: ['AVAILABLE', 'PENDING_ATTACHMENT_ACCEPTANCE'],
      failed: ['FAILED', 'REJECTED'],
      deleting: ['DELETING'],
    },
    types: {
      aws_networkmanager_connect_attachment: { isWhole: true },
      aws_networkmanager_dx_gateway_attachment: {},
      aws_networkmanager_site_to_site_vpn_attachment: { isWhole: true },
      aws_networkmanager_transit_gateway_route_table_attachment: { isWhole: true },
      aws_networkmanager_vpc_attachment: { isWhole: true },
    },
  },
  {
    status: {
      attribute: 'state',
      ready: ['AVAILABLE'],
      failed: ['FAILED', 'REJECTED'],
      deleting: ['DELETING'],
    },
    types: {
      aws_networkmanager_attachment_accepter: {},
      aws_networkmanager_connect_peer: { isWhole: true },
      aws_networkmanager_core_network: { isWhole: true },
    },
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'UPDATE_FAILED', 'DELETE_FAILED'],
      deleting: ['DELETE_IN_PROGRESS'],
    },
    types: `
      aws_vpclattice_resource_gateway aws_vpclattice_service
      aws_vpclattice_service_network_service_association
      aws_vpclattice_service_network_vpc_association aws_vpclattice_target_group`,
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['COMPLETE'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    types: `
      aws_route53profiles_association aws_route53profiles_profile
      aws_route53profiles_resource_association`,
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['DEPLOYED'], deleting: ['PENDING_DELETION'] },
    types: `
      aws_route53recoverycontrolconfig_cluster aws_route53recoverycontrolconfig_control_panel
      aws_route53recoverycontrolconfig_routing_control aws_route53recoverycontrolconfig_safety_rule`,
  },
  {
    naming: 'put',
    isWhole: true,
    status: { attribute: 'validation_status', ready: ['ENABLED'], deleting: ['DISABLING'] },
    types: 'aws_route53_resolver_dnssec_config',
  },
  // Other services
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['CANCELLING'],
      gone: ['CANCELLED'],
    },
    types: { aws_athena_capacity_reservation: '{name}' },
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['READY'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: 'aws_bedrock_guardrail',
  },
  {
    isWhole: true,
    status: {
      attribute: 'hsm_state',
      ready: ['ACTIVE'],
      failed: ['DEGRADED'],
      deleting: ['DELETE_IN_PROGRESS'],
      gone: ['DELETED'],
    },
    types: 'aws_cloudhsm_v2_hsm',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['Associated'],
      failed: ['Failed'],
      deleting: ['Disassociating'],
      gone: ['Disassociated'],
    },
    types: 'aws_codegurureviewer_repository_association',
  },
  // PENDING is where a host rests until someone completes its setup in the console.
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['AVAILABLE', 'PENDING'] },
    types: 'aws_codestarconnections_host',
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['ACTIVE'], failed: ['CREATION_FAILED'] },
    types: 'aws_connect_instance',
  },
  {
    isWhole: true,
    status: { attribute: 'status[0].status', ready: ['CLAIMED'], failed: ['FAILED'] },
    types: 'aws_connect_phone_number',
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['CREATION_FAILED'],
      deleting: ['DELETE_IN_PROGRESS'],
    },
    types: 'aws_connect_vocabulary',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['READY'],
      failed: ['FAILED'],
      deleting: ['TERMINATING'],
    },
    types: { aws_glue_dev_endpoint: '{name}' },
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'UPDATE_FAILED', 'DELETE_FAILED'],
      deleting: ['DELETING'],
    },
    types: `
      aws_ivs_recording_configuration aws_ivschat_logging_configuration`,
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['FAILED', 'ACTIVE_BUT_UPDATE_FAILED'],
      deleting: ['DELETING'],
    },
    types: `
      aws_kendra_data_source aws_kendra_experience aws_kendra_faq aws_kendra_index
      aws_kendra_query_suggestions_block_list aws_kendra_thesaurus`,
  },
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['CREATE_FAILED', 'UPDATE_FAILED'],
      deleting: ['DELETING'],
    },
    types: 'aws_mskconnect_custom_plugin',
  },
  {
    isWhole: true,
    status: {
      attribute: 'key_state',
      ready: ['CREATE_COMPLETE'],
      deleting: ['DELETE_PENDING'],
      gone: ['DELETE_COMPLETE'],
    },
    types: 'aws_paymentcryptography_key',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['CREATION_SUCCESSFUL', 'UPDATE_SUCCESSFUL'],
      failed: ['CREATION_FAILED', 'UPDATE_FAILED'],
      gone: ['DELETED'],
    },
    types: 'aws_quicksight_analysis',
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['AVAILABLE'], failed: ['ERROR', 'TAINTED'] },
    types: 'aws_servicecatalog_provisioned_product',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'status', ready: ['Active'], failed: ['Failed'], deleting: ['Deleting'] },
    types: { aws_ssm_document: '{name}' },
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: 'aws_ssmincidents_replication_set',
  },
  // The create waits for something else, or for more.
  {
    isStatusMisleading: true,
    types: {
      aws_acm_certificate: { naming: 'generated' },
      aws_cloudfront_distribution_tenant: {},
      aws_ecs_task_set: {},
      aws_finspace_kx_environment: {},
      aws_networkmanager_core_network_policy_attachment: {},
      aws_odb_network: {},
      aws_ram_resource_share_accepter: {},
      aws_vpc_encryption_control: {},
    },
  },
  // "Ready" means not started, and the create may have been asked to start it.
  {
    isStatusMisleading: true,
    types: {
      aws_dms_replication_task: { naming: 'unique', importId: '{replication_task_id}' },
      aws_kinesis_analytics_application: {},
      aws_kinesisanalyticsv2_application: {
        naming: 'unique',
        importId: arn('kinesisanalytics', 'application/{name}'),
      },
      aws_synthetics_canary: '{name}',
    },
  },
  // A refresh does not read it.
  {
    naming: 'unique',
    isStatusMisleading: true,
    types: {
      aws_docdb_global_cluster: '{global_cluster_identifier}',
      aws_neptune_global_cluster: '{global_cluster_identifier}',
    },
  },
  // "Pending" is where it rests, until a person acts.
  {
    isStatusMisleading: true,
    types: `
      aws_budgets_budget_action aws_dx_hosted_connection aws_vpclattice_domain_verification`,
  },
  // It is an argument, which the provider fills in if it is left out.
  {
    isStatusMisleading: true,
    types: `
      aws_cloudwatch_contributor_managed_insight_rule aws_connect_queue aws_datazone_form_type
      aws_datazone_user_profile aws_iam_user_ssh_key aws_imagebuilder_lifecycle_policy
      aws_macie2_account aws_macie2_member aws_rds_custom_db_engine_version aws_ssoadmin_application`,
  },
]
