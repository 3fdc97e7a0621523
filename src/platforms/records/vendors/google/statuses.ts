// Google types that show a status, or seem to. Most of these creates wait for an operation, which
// no attribute shows. Ready is then the state that follows creation in the API's own list of
// states.
import type { Group } from '../../group.js'

export const googleStatuses: readonly Group[] = [
  // Clusters and compute
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'current_status', ready: ['RUNNING'] },
    types: 'google_compute_instance',
  },
  {
    status: {
      attribute: 'state',
      ready: ['RUNNING'],
      failed: ['ERROR', 'DEGRADED'],
      deleting: ['STOPPING'],
    },
    types: {
      google_container_attached_cluster: { naming: 'unique', isWhole: true },
      google_container_aws_cluster: {},
      google_container_aws_node_pool: {},
      google_container_azure_cluster: {},
      google_container_azure_node_pool: {},
    },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'status', ready: ['RUNNING'], failed: ['ERROR'], deleting: ['DELETING'] },
    types: 'google_edgecontainer_cluster',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], deleting: ['DELETING'] },
    types: 'google_vmwareengine_cluster google_vmwareengine_network',
  },
  // A deleted private cloud keeps its name until it is purged.
  {
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['DELETED', 'PURGING'],
    },
    types: 'google_vmwareengine_private_cloud',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'] },
    types: {
      google_workbench_instance: {
        lateSteps: [{ argument: 'desired_state', startsWith: 'STOPPED', does: 'stop it' }],
      },
    },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'terminal_condition[0].state',
      ready: ['CONDITION_SUCCEEDED'],
      failed: ['CONDITION_FAILED'],
    },
    types: `
      google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['OFFLINE'],
      deleting: ['DELETE_IN_PROGRESS'],
    },
    types: 'google_cloudfunctions_function',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: 'google_cloudfunctions2_function',
  },
  // Databases, caches and storage
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['READY'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: `
      google_alloydb_backup google_alloydb_cluster google_alloydb_instance`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], deleting: ['DELETING'] },
    types: { google_memorystore_instance: {}, google_redis_cluster: { namedBy: ['name'] } },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['READY'] },
    types: {
      google_spanner_instance: { namedBy: ['name'] },
      google_spanner_instance_partition: {},
    },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], deleting: ['DELETING'] },
    types: `
      google_managed_kafka_cluster google_managed_kafka_connect_cluster google_lustre_instance`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: 'google_parallelstore_instance',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['READY'], failed: ['INVALID'], deleting: ['DELETING'] },
    types: 'google_filestore_backup google_filestore_snapshot',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['READY'], failed: ['ERROR'], deleting: ['DELETING'] },
    types: `
      google_netapp_backup google_netapp_backup_policy google_netapp_backup_vault
      google_netapp_volume google_netapp_volume_quota_rule`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['READY', 'IN_USE'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    types: 'google_netapp_active_directory',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], failed: ['ERROR'], deleting: ['DELETING'] },
    types: `
      google_backup_dr_backup_vault google_dataproc_metastore_federation
      google_dataproc_metastore_service`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['AVAILABLE'],
      failed: ['FAILED'],
      deleting: ['TERMINATING'],
    },
    types: `
      google_oracle_database_odb_network google_oracle_database_odb_subnet`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['CREATED'], deleting: ['DELETING'] },
    types: 'google_storage_transfer_agent_pool',
  },
  // Networks and other services
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['READY'], failed: ['ERROR'], deleting: ['DELETING'] },
    types: 'google_vpc_access_connector',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['CREATED'],
      failed: ['FAILED', 'FAILED_TO_DELETE'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    types: `
      google_database_migration_service_private_connection google_datastream_private_connection`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: { google_network_connectivity_hub: { namedBy: ['name'] } },
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], deleting: ['DELETING'] },
    types: `
      google_network_security_firewall_endpoint google_secure_source_manager_instance`,
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['RUNNING'], failed: ['ERROR'], deleting: ['DELETING'] },
    types: 'google_beyondcorp_security_gateway',
  },
  {
    naming: 'unique',
    isWhole: true,
    status: { attribute: 'state', ready: ['ACTIVE'], failed: ['FAILED'], deleting: ['DELETING'] },
    types: { google_apihub_api_hub_instance: { namedBy: ['api_hub_instance_id'] } },
  },
  // The API says ACTIVE, and the provider's schema RUNNING.
  {
    naming: 'unique',
    isWhole: true,
    status: {
      attribute: 'state',
      ready: ['ACTIVE', 'RUNNING'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
    types: 'google_data_fusion_instance',
  },
  // The create goes on to run statements, or to wait for a mirror.
  {
    isStatusMisleading: true,
    types: { google_spanner_database: {}, google_netapp_volume_replication: { naming: 'unique' } },
  },
  // "Pending" is where it rests, until something else happens.
  {
    isStatusMisleading: true,
    types: {
      google_bigquery_capacity_commitment: {
        naming: 'unique',
        namedBy: ['capacity_commitment_id'],
      },
      google_bigquery_reservation_assignment: {},
      google_certificate_manager_certificate_map_entry: { naming: 'unique' },
      google_developer_connect_insights_config: { naming: 'unique' },
      google_eventarc_channel: { naming: 'unique' },
      google_transcoder_job: { naming: 'generated' },
    },
  },
]
