// Most of these creates wait for an operation, which no attribute shows. Ready is then the state that
// follows creation in the API's own list of states. Checked against provider 7.33.0.
// GKE, Cloud SQL, Composer and single Redis instances show no status.
import type { Table } from './table.js'

export const google: Table = {
  entries: [
    // Clusters and compute
    { types: ['google_compute_instance'], attribute: 'current_status', ready: ['RUNNING'] },
    {
      types: [
        'google_container_attached_cluster',
        'google_container_aws_cluster',
        'google_container_aws_node_pool',
        'google_container_azure_cluster',
        'google_container_azure_node_pool',
      ],
      attribute: 'state',
      ready: ['RUNNING'],
      failed: ['ERROR', 'DEGRADED'],
      deleting: ['STOPPING'],
    },
    {
      types: ['google_edgecontainer_cluster'],
      attribute: 'status',
      ready: ['RUNNING'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_vmwareengine_cluster', 'google_vmwareengine_network'],
      attribute: 'state',
      ready: ['ACTIVE'],
      deleting: ['DELETING'],
    },
    // A deleted private cloud keeps its name until it is purged.
    {
      types: ['google_vmwareengine_private_cloud'],
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['DELETED', 'PURGING'],
    },
    { types: ['google_workbench_instance'], attribute: 'state', ready: ['ACTIVE'] },
    {
      types: [
        'google_cloud_run_v2_job',
        'google_cloud_run_v2_service',
        'google_cloud_run_v2_worker_pool',
      ],
      attribute: 'terminal_condition[0].state',
      ready: ['CONDITION_SUCCEEDED'],
      failed: ['CONDITION_FAILED'],
    },
    {
      types: ['google_cloudfunctions_function'],
      attribute: 'status',
      ready: ['ACTIVE'],
      failed: ['OFFLINE'],
      deleting: ['DELETE_IN_PROGRESS'],
    },
    {
      types: ['google_cloudfunctions2_function'],
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
    // Databases, caches and storage
    {
      types: ['google_alloydb_backup', 'google_alloydb_cluster', 'google_alloydb_instance'],
      attribute: 'state',
      ready: ['READY'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_memorystore_instance', 'google_redis_cluster'],
      attribute: 'state',
      ready: ['ACTIVE'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_spanner_instance', 'google_spanner_instance_partition'],
      attribute: 'state',
      ready: ['READY'],
    },
    {
      types: [
        'google_managed_kafka_cluster',
        'google_managed_kafka_connect_cluster',
        'google_lustre_instance',
      ],
      attribute: 'state',
      ready: ['ACTIVE'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_parallelstore_instance'],
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_filestore_backup', 'google_filestore_snapshot'],
      attribute: 'state',
      ready: ['READY'],
      failed: ['INVALID'],
      deleting: ['DELETING'],
    },
    {
      types: [
        'google_netapp_backup',
        'google_netapp_backup_policy',
        'google_netapp_backup_vault',
        'google_netapp_volume',
        'google_netapp_volume_quota_rule',
      ],
      attribute: 'state',
      ready: ['READY'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_netapp_active_directory'],
      attribute: 'state',
      ready: ['READY', 'IN_USE'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    {
      types: [
        'google_backup_dr_backup_vault',
        'google_dataproc_metastore_federation',
        'google_dataproc_metastore_service',
      ],
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_oracle_database_odb_network', 'google_oracle_database_odb_subnet'],
      attribute: 'state',
      ready: ['AVAILABLE'],
      failed: ['FAILED'],
      deleting: ['TERMINATING'],
    },
    {
      types: ['google_storage_transfer_agent_pool'],
      attribute: 'state',
      ready: ['CREATED'],
      deleting: ['DELETING'],
    },
    // Networks and other services
    {
      types: ['google_vpc_access_connector'],
      attribute: 'state',
      ready: ['READY'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    {
      types: [
        'google_database_migration_service_private_connection',
        'google_datastream_private_connection',
      ],
      attribute: 'state',
      ready: ['CREATED'],
      failed: ['FAILED', 'FAILED_TO_DELETE'],
      deleting: ['DELETING'],
      gone: ['DELETED'],
    },
    {
      types: ['google_network_connectivity_hub'],
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_network_security_firewall_endpoint', 'google_secure_source_manager_instance'],
      attribute: 'state',
      ready: ['ACTIVE'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_beyondcorp_security_gateway'],
      attribute: 'state',
      ready: ['RUNNING'],
      failed: ['ERROR'],
      deleting: ['DELETING'],
    },
    {
      types: ['google_apihub_api_hub_instance'],
      attribute: 'state',
      ready: ['ACTIVE'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
    // The API says ACTIVE, and the provider's schema RUNNING.
    {
      types: ['google_data_fusion_instance'],
      attribute: 'state',
      ready: ['ACTIVE', 'RUNNING'],
      failed: ['FAILED'],
      deleting: ['DELETING'],
    },
  ],
  misleading: [
    // The create goes on to run statements, or to wait for a mirror.
    'google_spanner_database',
    'google_netapp_volume_replication',
    // "Pending" is where it rests, until something else happens.
    'google_bigquery_capacity_commitment',
    'google_bigquery_reservation_assignment',
    'google_certificate_manager_certificate_map_entry',
    'google_developer_connect_insights_config',
    'google_eventarc_channel',
    'google_transcoder_job',
  ],
}
