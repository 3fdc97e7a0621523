# Google types that show a status, or seem to. Most of these creates wait for an operation, which
# no attribute shows. Ready is then the state that follows creation in the API's own list of
# states.
types:
  # Clusters and compute
  - type: google_compute_instance
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: current_status
      ready: [RUNNING]
      failed: []

  - status:
      attribute: state
      ready: [RUNNING]
      failed: [ERROR, DEGRADED]
      deleting: [STOPPING]
    types:
      - { type: google_container_attached_cluster, naming: unique, named-by: [], whole: true }
      - google_container_aws_cluster
      - google_container_aws_node_pool
      - google_container_azure_cluster
      - google_container_azure_node_pool

  - type: google_edgecontainer_cluster
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: status
      ready: [RUNNING]
      failed: [ERROR]
      deleting: [DELETING]

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: []
      deleting: [DELETING]
    types:
      - google_vmwareengine_cluster
      - google_vmwareengine_network

  # A deleted private cloud keeps its name until it is purged.
  - type: google_vmwareengine_private_cloud
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: [FAILED]
      deleting: [DELETED, PURGING]

  - type: google_workbench_instance
    naming: unique
    named-by: []
    whole: true
    late-steps:
      - { argument: desired_state, starts-with: STOPPED, does: stop it }
    status:
      attribute: state
      ready: [ACTIVE]
      failed: []

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: 'terminal_condition[0].state'
      ready: [CONDITION_SUCCEEDED]
      failed: [CONDITION_FAILED]
    types:
      - google_cloud_run_v2_job
      - google_cloud_run_v2_service
      - google_cloud_run_v2_worker_pool

  - type: google_cloudfunctions_function
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: status
      ready: [ACTIVE]
      failed: [OFFLINE]
      deleting: [DELETE_IN_PROGRESS]

  - type: google_cloudfunctions2_function
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: [FAILED]
      deleting: [DELETING]

  # Databases, caches and storage
  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [READY]
      failed: [FAILED]
      deleting: [DELETING]
    types:
      - google_alloydb_backup
      - google_alloydb_cluster
      - google_alloydb_instance

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: []
      deleting: [DELETING]
    types:
      - google_memorystore_instance
      - { type: google_redis_cluster, named-by: [name] }

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [READY]
      failed: []
    types:
      - { type: google_spanner_instance, named-by: [name] }
      - google_spanner_instance_partition

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: []
      deleting: [DELETING]
    types:
      - google_managed_kafka_cluster
      - google_managed_kafka_connect_cluster
      - google_lustre_instance

  - type: google_parallelstore_instance
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: [FAILED]
      deleting: [DELETING]

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [READY]
      failed: [INVALID]
      deleting: [DELETING]
    types:
      - google_filestore_backup
      - google_filestore_snapshot

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [READY]
      failed: [ERROR]
      deleting: [DELETING]
    types:
      - google_netapp_backup
      - google_netapp_backup_policy
      - google_netapp_backup_vault
      - google_netapp_volume
      - google_netapp_volume_quota_rule

  - type: google_netapp_active_directory
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [READY, IN_USE]
      failed: [ERROR]
      deleting: [DELETING]

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: [ERROR]
      deleting: [DELETING]
    types:
      - google_backup_dr_backup_vault
      - google_dataproc_metastore_federation
      - google_dataproc_metastore_service

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [AVAILABLE]
      failed: [FAILED]
      deleting: [TERMINATING]
    types:
      - google_oracle_database_odb_network
      - google_oracle_database_odb_subnet

  - type: google_storage_transfer_agent_pool
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [CREATED]
      failed: []
      deleting: [DELETING]

  # Networks and other services
  - type: google_vpc_access_connector
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [READY]
      failed: [ERROR]
      deleting: [DELETING]

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [CREATED]
      failed: [FAILED, FAILED_TO_DELETE]
      deleting: [DELETING]
      gone: [DELETED]
    types:
      - google_database_migration_service_private_connection
      - google_datastream_private_connection

  - type: google_network_connectivity_hub
    naming: unique
    named-by: [name]
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: [FAILED]
      deleting: [DELETING]

  - naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: []
      deleting: [DELETING]
    types:
      - google_network_security_firewall_endpoint
      - google_secure_source_manager_instance

  - type: google_beyondcorp_security_gateway
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [RUNNING]
      failed: [ERROR]
      deleting: [DELETING]

  - type: google_apihub_api_hub_instance
    naming: unique
    named-by: [api_hub_instance_id]
    whole: true
    status:
      attribute: state
      ready: [ACTIVE]
      failed: [FAILED]
      deleting: [DELETING]

  # The API says ACTIVE, and the provider's schema RUNNING.
  - type: google_data_fusion_instance
    naming: unique
    named-by: []
    whole: true
    status:
      attribute: state
      ready: [ACTIVE, RUNNING]
      failed: [FAILED]
      deleting: [DELETING]

  # The create goes on to run statements, or to wait for a mirror.
  - status-misleading: true
    types:
      - google_spanner_database
      - { type: google_netapp_volume_replication, naming: unique, named-by: [] }

  # "Pending" is where it rests, until something else happens.
  - status-misleading: true
    types:
      - type: google_bigquery_capacity_commitment
        naming: unique
        named-by: [capacity_commitment_id]
      - google_bigquery_reservation_assignment
      - { type: google_certificate_manager_certificate_map_entry, naming: unique, named-by: [] }
      - { type: google_developer_connect_insights_config, naming: unique, named-by: [] }
      - { type: google_eventarc_channel, naming: unique, named-by: [] }
      - { type: google_transcoder_job, naming: generated, named-by: [] }
