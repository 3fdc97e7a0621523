# Google types with no status in their schema.
types:
  # One implementation serves them all. It reads the policy, changes it and writes it back.
  - naming: put
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - google_*_iam_audit_config
      - google_*_iam_binding
      - google_*_iam_member
      - google_*_iam_policy

  - naming: unique
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - google_alloydb_user
      - google_apigee_api_product
      - google_apigee_app_group
      - google_apigee_data_collector
      - google_apigee_developer_app
      - google_apigee_env_keystore
      - google_apigee_environment_keyvaluemaps
      - google_apigee_environment_keyvaluemaps_entries
      - google_apigee_keystores_aliases_self_signed_cert
      - google_apigee_security_action
      - google_apigee_security_feedback
      - google_apigee_security_monitoring_condition
      - google_apigee_security_profile_v2
      - google_apigee_space
      - google_apigee_target_server
      - google_apihub_host_project_registration
      - google_artifact_registry_rule
      - google_biglake_catalog
      - google_biglake_database
      - google_biglake_iceberg_catalog
      - google_biglake_iceberg_namespace
      - google_biglake_iceberg_table
      - google_biglake_table
      - google_bigquery_analytics_hub_data_exchange
      - google_bigquery_datapolicy_data_policy
      - google_bigquery_datapolicyv2_data_policy
      - google_bigquery_reservation_group
      - google_bigquery_routine
      - google_bigquery_row_access_policy
      - google_bigtable_app_profile
      - google_bigtable_logical_view
      - google_bigtable_materialized_view
      - google_bigtable_schema_bundle
      - google_binary_authorization_attestor
      - google_ces_app_version
      - google_ces_example
      - google_ces_guardrail
      - google_ces_tool
      - google_ces_toolset
      - google_chronicle_data_access_label
      - google_chronicle_data_access_scope
      - google_chronicle_data_table
      - google_chronicle_reference_list
      - google_cloud_asset_organization_feed
      - google_cloud_asset_project_feed
      - google_cloud_security_compliance_cloud_control
      - google_cloud_security_compliance_framework
      - google_composer_user_workloads_config_map
      - google_contact_center_insights_qa_scorecard
      - google_container_analysis_note
      - google_data_catalog_entry
      - google_data_catalog_entry_group
      - google_data_catalog_tag_template
      - google_data_pipeline_pipeline
      - google_dataplex_entry_link
      - google_discovery_engine_assistant
      - google_discovery_engine_control
      - google_discovery_engine_license_config
      - google_dns_managed_zone
      - google_dns_policy
      - google_dns_response_policy
      - google_dns_response_policy_rule
      - google_firestore_document
      - google_gemini_code_tools_setting
      - google_gemini_data_sharing_with_google_setting
      - google_gemini_gemini_gcp_enablement_setting
      - google_gemini_logging_setting
      - google_gemini_release_channel_setting
      - google_healthcare_consent_store
      - google_healthcare_dataset
      - google_healthcare_dicom_store
      - google_healthcare_fhir_store
      - google_healthcare_hl7_v2_store
      - google_healthcare_workspace
      - google_iap_tunnel_dest_group
      - google_identity_platform_default_supported_idp_config
      - google_identity_platform_inbound_saml_config
      - google_identity_platform_oauth_idp_config
      - google_identity_platform_tenant_default_supported_idp_config
      - google_identity_platform_tenant_inbound_saml_config
      - google_identity_platform_tenant_oauth_idp_config
      - google_kms_crypto_key
      - google_kms_ekm_connection
      - google_kms_key_ring
      - google_logging_log_scope
      - google_logging_log_view
      - google_logging_saved_query
      - google_ml_engine_model
      - google_model_armor_template
      - google_monitoring_service
      - google_network_security_dns_threat_detector
      - google_observability_trace_scope
      - google_org_policy_custom_constraint
      - google_os_config_patch_deployment
      - google_parameter_manager_parameter
      - google_parameter_manager_parameter_version
      - google_parameter_manager_regional_parameter
      - google_privateca_certificate
      - google_pubsub_lite_reservation
      - google_pubsub_lite_subscription
      - google_pubsub_lite_topic
      - google_pubsub_schema
      - google_scc_folder_notification_config
      - google_scc_folder_scc_big_query_export
      - google_scc_mute_config
      - google_scc_notification_config
      - google_scc_organization_scc_big_query_export
      - google_scc_project_notification_config
      - google_scc_project_scc_big_query_export
      - google_scc_v2_folder_mute_config
      - google_scc_v2_folder_notification_config
      - google_scc_v2_folder_scc_big_query_export
      - google_scc_v2_organization_mute_config
      - google_scc_v2_organization_notification_config
      - google_scc_v2_organization_scc_big_query_export
      - google_scc_v2_organization_scc_big_query_exports
      - google_scc_v2_project_mute_config
      - google_scc_v2_project_notification_config
      - google_scc_v2_project_scc_big_query_export
      - google_secret_manager_regional_secret
      - google_secret_manager_secret
      - google_service_directory_endpoint
      - google_service_directory_namespace
      - google_service_directory_service
      - google_transcoder_job_template

  - naming: unique
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - { type: google_bigquery_connection, named-by: [connection_id] }
      - { type: google_bigquery_data_transfer_config, named-by: [service_account_name] }
      - { type: google_bigquery_dataset, import-id: 'projects/{project}/datasets/{dataset_id}' }
      - { type: google_ces_agent, named-by: [agent_id] }
      - { type: google_chronicle_watchlist, named-by: [watchlist_id] }
      - { type: google_cloud_quotas_quota_preference, named-by: [name] }
      - { type: google_contact_center_insights_assessment_rule, named-by: [assessment_rule_id] }
      - type: google_contact_center_insights_auto_labeling_rule
        named-by: [auto_labeling_rule_id]
      - { type: google_dataplex_glossary_category, named-by: [category_id] }
      - { type: google_dataplex_glossary_term, named-by: [term_id] }
      - type: google_dataproc_gdc_application_environment
        named-by: [application_environment_id]
      - { type: google_dialogflow_generator, named-by: [generator_id] }
      - { type: google_monitoring_custom_service, named-by: [service_id] }
      - { type: google_monitoring_slo, named-by: [slo_id] }
      - { type: google_pubsub_subscription, import-id: 'projects/{project}/subscriptions/{name}' }
      - { type: google_pubsub_topic, import-id: 'projects/{project}/topics/{name}' }
      - type: google_service_account
        put-with: create_ignore_already_exists
        import-id: 'projects/{project}/serviceAccounts/{account_id}@{project}.iam.gserviceaccount.com'
      - { type: google_storage_bucket, import-id: '{name}' }

  - naming: unique
    named-by: []
    whole: true
    types:
      - google_active_directory_domain
      - google_apigee_developer
      - google_apigee_dns_zone
      - google_apigee_endpoint_attachment
      - google_apigee_envgroup
      - google_apigee_environment
      - google_apigee_instance
      - google_apihub_curation
      - google_apihub_plugin
      - google_apihub_plugin_instance
      - google_app_engine_domain_mapping
      - google_apphub_application
      - google_apphub_service
      - google_apphub_service_project_attachment
      - google_apphub_workload
      - google_artifact_registry_repository
      - google_backup_dr_backup_plan
      - google_backup_dr_backup_plan_association
      - google_backup_dr_management_server
      - google_beyondcorp_app_connection
      - google_beyondcorp_app_connector
      - google_beyondcorp_app_gateway
      - google_beyondcorp_security_gateway_application
      - google_bigquery_analytics_hub_listing
      - google_bigquery_job
      - google_bigquery_reservation
      - google_blockchain_node_engine_blockchain_nodes
      - google_certificate_manager_certificate
      - google_certificate_manager_certificate_issuance_config
      - google_certificate_manager_certificate_map
      - google_certificate_manager_dns_authorization
      - google_certificate_manager_trust_config
      - google_ces_app
      - google_cloud_ids_endpoint
      - google_cloud_scheduler_job
      - google_cloud_security_compliance_framework_deployment
      - google_cloudbuildv2_connection
      - google_cloudbuildv2_repository
      - google_clouddeploy_automation
      - google_clouddeploy_custom_target_type
      - google_clouddeploy_deploy_policy
      - google_compute_address
      - google_compute_autoscaler
      - google_compute_backend_bucket
      - google_compute_backend_service
      - google_compute_cross_site_network
      - google_compute_disk
      - google_compute_external_vpn_gateway
      - google_compute_firewall
      - google_compute_firewall_policy
      - google_compute_forwarding_rule
      - google_compute_global_address
      - google_compute_global_forwarding_rule
      - google_compute_global_network_endpoint_group
      - google_compute_ha_vpn_gateway
      - google_compute_health_check
      - google_compute_http_health_check
      - google_compute_https_health_check
      - google_compute_image
      - google_compute_instant_snapshot
      - google_compute_interconnect_attachment_group
      - google_compute_interconnect_group
      - google_compute_network_attachment
      - google_compute_network_endpoint_group
      - google_compute_network_firewall_policy
      - google_compute_node_group
      - google_compute_node_template
      - google_compute_organization_security_policy
      - google_compute_packet_mirroring
      - google_compute_public_delegated_prefix
      - google_compute_region_autoscaler
      - google_compute_region_backend_service
      - google_compute_region_commitment
      - google_compute_region_composite_health_check
      - google_compute_region_health_aggregation_policy
      - google_compute_region_health_check
      - google_compute_region_health_source
      - google_compute_region_instant_snapshot
      - google_compute_region_network_endpoint_group
      - google_compute_region_network_firewall_policy
      - google_compute_region_security_policy
      - google_compute_region_ssl_policy
      - google_compute_region_target_http_proxy
      - google_compute_region_target_https_proxy
      - google_compute_region_target_tcp_proxy
      - google_compute_region_url_map
      - google_compute_reservation
      - google_compute_resize_request
      - google_compute_resource_policy
      - google_compute_route
      - google_compute_router
      - google_compute_router_nat
      - google_compute_service_attachment
      - google_compute_ssl_policy
      - google_compute_storage_pool
      - google_compute_subnetwork
      - google_compute_target_grpc_proxy
      - google_compute_target_http_proxy
      - google_compute_target_https_proxy
      - google_compute_target_instance
      - google_compute_target_ssl_proxy
      - google_compute_target_tcp_proxy
      - google_compute_url_map
      - google_compute_vpn_gateway
      - google_compute_vpn_tunnel
      - google_compute_wire_group
      - google_database_migration_service_connection_profile
      - google_database_migration_service_migration_job
      - google_dataplex_datascan
      - google_dataplex_glossary
      - google_dataproc_autoscaling_policy
      - google_dataproc_gdc_service_instance
      - google_dataproc_gdc_spark_application
      - google_datastream_connection_profile
      - google_developer_connect_account_connector
      - google_developer_connect_connection
      - google_developer_connect_git_repository_link
      - google_dialogflow_environment
      - google_discovery_engine_chat_engine
      - google_discovery_engine_data_store
      - google_discovery_engine_recommendation_engine
      - google_discovery_engine_schema
      - google_discovery_engine_search_engine
      - google_edgecontainer_node_pool
      - google_edgecontainer_vpn_connection
      - google_edgenetwork_interconnect_attachment
      - google_edgenetwork_network
      - google_edgenetwork_subnet
      - google_eventarc_enrollment
      - google_eventarc_google_api_source
      - google_eventarc_message_bus
      - google_eventarc_pipeline
      - google_eventarc_trigger
      - google_firebase_app_hosting_backend
      - google_firebase_app_hosting_build
      - google_firebase_app_hosting_domain
      - google_firebase_data_connect_service
      - google_firestore_database
      - google_gemini_code_repository_index
      - google_gemini_code_tools_setting_binding
      - google_gemini_data_sharing_with_google_setting_binding
      - google_gemini_gemini_gcp_enablement_setting_binding
      - google_gemini_logging_setting_binding
      - google_gemini_release_channel_setting_binding
      - google_gemini_repository_group
      - google_gke_backup_backup_channel
      - google_gke_backup_backup_plan
      - google_gke_backup_restore_channel
      - google_gke_backup_restore_plan
      - google_gke_hub_membership
      - google_gke_hub_membership_binding
      - google_gke_hub_namespace
      - google_gke_hub_scope
      - google_gke_hub_scope_rbac_role_binding
      - google_gkeonprem_bare_metal_admin_cluster
      - google_gkeonprem_bare_metal_cluster
      - google_gkeonprem_bare_metal_node_pool
      - google_gkeonprem_vmware_admin_cluster
      - google_gkeonprem_vmware_cluster
      - google_gkeonprem_vmware_node_pool
      - google_healthcare_pipeline_job
      - google_hypercomputecluster_cluster
      - google_iam_access_boundary_policy
      - google_iam_deny_policy
      - google_iam_folders_policy_binding
      - google_iam_oauth_client
      - google_iam_organizations_policy_binding
      - google_iam_principal_access_boundary_policy
      - google_iam_projects_policy_binding
      - google_iam_workforce_pool
      - google_iam_workforce_pool_provider
      - google_iam_workforce_pool_provider_key
      - google_iam_workforce_pool_provider_scim_tenant
      - google_iam_workload_identity_pool_namespace
      - google_iam_workload_identity_pool_provider
      - google_integration_connectors_endpoint_attachment
      - google_integration_connectors_managed_zone
      - google_kms_key_handle
      - google_kms_key_ring_import_job
      - google_logging_linked_dataset
      - google_looker_instance
      - google_managed_kafka_acl
      - google_managed_kafka_connector
      - google_managed_kafka_topic
      - google_memcache_instance
      - google_migration_center_group
      - google_migration_center_preference_set
      - google_netapp_host_group
      - google_netapp_storage_pool
      - google_netapp_volume_snapshot
      - google_network_connectivity_destination
      - google_network_connectivity_internal_range
      - google_network_connectivity_multicloud_data_transfer_config
      - google_network_connectivity_policy_based_route
      - google_network_connectivity_regional_endpoint
      - google_network_connectivity_service_connection_policy
      - google_network_connectivity_spoke
      - google_network_management_connectivity_test
      - google_network_management_organization_vpc_flow_logs_config
      - google_network_management_vpc_flow_logs_config
      - google_network_security_address_group
      - google_network_security_authz_policy
      - google_network_security_backend_authentication_config
      - google_network_security_client_tls_policy
      - google_network_security_firewall_endpoint_association
      - google_network_security_gateway_security_policy
      - google_network_security_gateway_security_policy_rule
      - google_network_security_intercept_deployment
      - google_network_security_intercept_deployment_group
      - google_network_security_intercept_endpoint_group
      - google_network_security_mirroring_deployment
      - google_network_security_mirroring_deployment_group
      - google_network_security_mirroring_endpoint
      - google_network_security_mirroring_endpoint_group
      - google_network_security_security_profile
      - google_network_security_security_profile_group
      - google_network_security_server_tls_policy
      - google_network_security_tls_inspection_policy
      - google_network_security_url_lists
      - google_network_services_authz_extension
      - google_network_services_edge_cache_keyset
      - google_network_services_edge_cache_origin
      - google_network_services_edge_cache_service
      - google_network_services_endpoint_policy
      - google_network_services_gateway
      - google_network_services_grpc_route
      - google_network_services_http_route
      - google_network_services_lb_edge_extension
      - google_network_services_lb_route_extension
      - google_network_services_lb_traffic_extension
      - google_network_services_mesh
      - google_network_services_multicast_consumer_association
      - google_network_services_multicast_domain
      - google_network_services_multicast_domain_activation
      - google_network_services_multicast_domain_group
      - google_network_services_multicast_group_consumer_activation
      - google_network_services_multicast_group_producer_activation
      - google_network_services_multicast_group_range
      - google_network_services_multicast_group_range_activation
      - google_network_services_multicast_producer_association
      - google_network_services_service_binding
      - google_network_services_tcp_route
      - google_network_services_tls_route
      - google_network_services_wasm_plugin
      - google_notebooks_environment
      - google_notebooks_runtime
      - google_oracle_database_autonomous_database
      - google_oracle_database_cloud_exadata_infrastructure
      - google_oracle_database_cloud_vm_cluster
      - google_oracle_database_db_system
      - google_oracle_database_exadb_vm_cluster
      - google_oracle_database_exascale_db_storage_vault
      - google_os_config_os_policy_assignment
      - google_os_config_v2_policy_orchestrator
      - google_os_config_v2_policy_orchestrator_for_folder
      - google_os_config_v2_policy_orchestrator_for_organization
      - google_privateca_ca_pool
      - google_privateca_certificate_template
      - google_privileged_access_manager_entitlement
      - google_redis_instance
      - google_secure_source_manager_branch_rule
      - google_secure_source_manager_hook
      - google_secure_source_manager_repository
      - google_securityposture_posture
      - google_securityposture_posture_deployment
      - google_sql_database
      - google_sql_source_representation_instance
      - google_vector_search_collection
      - google_vertex_ai_deployment_resource_pool
      - google_vertex_ai_endpoint
      - google_vertex_ai_feature_group_feature
      - google_vertex_ai_feature_online_store
      - google_vmwareengine_datastore
      - google_vmwareengine_external_access_rule
      - google_vmwareengine_external_address
      - google_vmwareengine_network_peering
      - google_vmwareengine_network_policy
      - google_workstations_workstation
      - google_workstations_workstation_cluster
      - google_workstations_workstation_config

  - naming: unique
    named-by: []
    whole: true
    types:
      - { type: google_colab_notebook_execution, named-by: [notebook_execution_job_id] }
      - { type: google_colab_runtime_template, named-by: [name] }
      - { type: google_compute_instance_template, named-by: [name] }
      - type: google_compute_network
        late-steps:
          - { argument: delete_default_routes_on_create, does: delete the default routes }
      - { type: google_compute_region_ssl_certificate, named-by: [name] }
      - { type: google_compute_ssl_certificate, named-by: [name] }
      - type: google_contact_center_insights_qa_scorecard_revision
        named-by: [qa_scorecard_revision_id]
      - type: google_container_cluster
        late-steps:
          - { argument: remove_default_node_pool, does: delete the default node pool }
      - { type: google_container_node_pool, named-by: [name] }
      - { type: google_dataplex_aspect_type, named-by: [aspect_type_id] }
      - { type: google_dataplex_entry_group, named-by: [entry_group_id] }
      - { type: google_dataplex_entry_type, named-by: [entry_type_id] }
      - { type: google_dataplex_task, named-by: [task_id] }
      - { type: google_dataproc_batch, named-by: [batch_id] }
      - type: google_filestore_instance
        late-steps:
          - { argument: desired_replica_state, starts-with: PAUSED, does: pause the replica }
      - type: google_network_security_intercept_endpoint_group_association
        named-by: [intercept_endpoint_group_association_id]
      - type: google_network_security_mirroring_endpoint_group_association
        named-by: [mirroring_endpoint_group_association_id]
      - type: google_sql_database_instance
        named-by: [name]
        import-id: 'projects/{project}/instances/{name}'
        late-steps:
          - {
              argument: database_version,
              starts-with: MYSQL,
              does: 'delete the root user, which has no password',
            }
          - { argument: clone, does: give the copy its own settings }
          - { argument: point_in_time_restore_context, does: give the copy its own settings }
          - { argument: restore_backup_context, does: restore a backup }
          - { argument: backupdr_backup, does: restore a backup }
      - { type: google_storage_batch_operations_job, named-by: [job_id] }
      - { type: google_vertex_ai_feature_group, named-by: [name] }
      - { type: google_vertex_ai_feature_online_store_featureview, named-by: [name] }
      - { type: google_vertex_ai_featurestore, named-by: [name] }

  - naming: unique
    named-by: []
    ready-at-once: true
    types:
      - google_access_context_manager_access_level_condition
      - google_bigquery_dataset_access
      - google_cloud_asset_folder_feed
      - google_parameter_manager_regional_parameter_version

  - naming: unique
    named-by: []
    types:
      - google_access_context_manager_egress_policy
      - google_access_context_manager_ingress_policy
      - google_access_context_manager_service_perimeter_dry_run_egress_policy
      - google_access_context_manager_service_perimeter_dry_run_ingress_policy
      - google_access_context_manager_service_perimeter_dry_run_resource
      - google_access_context_manager_service_perimeter_egress_policy
      - google_access_context_manager_service_perimeter_ingress_policy
      - google_access_context_manager_service_perimeter_resource
      - google_apigee_nat_address
      - google_bigquery_table
      - google_cloud_run_domain_mapping
      - google_cloud_run_service
      - google_cloud_tasks_queue
      - google_cloudbuild_bitbucket_server_config
      - google_compute_interconnect
      - google_compute_interconnect_attachment
      - google_compute_public_advertised_prefix
      - google_compute_region_disk
      - google_compute_router_peer
      - google_deployment_manager_deployment
      - google_firestore_user_creds
      - google_iam_oauth_client_credential
      - google_iam_workforce_pool_provider_scim_token
      - google_iam_workload_identity_pool
      - google_iam_workload_identity_pool_managed_identity
      - google_integration_connectors_connection
      - google_netapp_kmsconfig
      - google_notebooks_instance
      - google_storage_insights_dataset_config

  - naming: unique
    named-by: []
    types:
      - { type: google_project, import-id: '{project_id}' }
      - { type: google_vertex_ai_featurestore_entitytype, named-by: [name] }
      - { type: google_vertex_ai_featurestore_entitytype_feature, named-by: [name] }

  - naming: put
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - google_bigquery_bi_reservation
      - google_data_lineage_config
      - google_discovery_engine_acl_config
      - google_eventarc_google_channel_config
      - google_firebase_app_check_app_attest_config
      - google_firebase_app_check_play_integrity_config
      - google_firebase_app_check_recaptcha_enterprise_config
      - google_firebase_app_check_recaptcha_v3_config
      - google_firebase_app_check_service_config
      - google_iap_settings
      - google_logging_folder_settings
      - google_logging_organization_settings
      - google_storage_bucket_object
      - google_storage_control_folder_intelligence_config
      - google_storage_control_organization_intelligence_config
      - google_storage_control_project_intelligence_config

  - naming: put
    named-by: []
    whole: true
    types:
      - google_apigee_control_plane_access
      - google_app_engine_application_url_dispatch_rules
      - google_app_engine_service_network_settings
      - google_app_engine_service_split_traffic
      - google_apphub_boundary
      - google_chronicle_rule_deployment
      - google_compute_instance_settings
      - google_compute_network_peering_routes_config
      - google_compute_preview_feature
      - google_discovery_engine_cmek_config
      - google_dns_record_set
      - google_firebase_app_hosting_default_domain
      - google_firebase_app_hosting_traffic
      - google_folder_access_approval_settings
      - google_kms_autokey_config
      - google_kms_project_autokey_config
      - google_memorystore_instance_desired_user_created_endpoints
      - google_model_armor_floorsetting
      - google_network_connectivity_group
      - google_organization_access_approval_settings
      - google_project_access_approval_settings
      - google_project_service
      - google_redis_cluster_user_created_connections
      - google_resource_manager_capability
      - google_vertex_ai_cache_config
      - google_vertex_ai_rag_engine_config
      - google_vmwareengine_subnet

  - type: google_firebase_app_check_device_check_config
    naming: put
    named-by: []
    ready-at-once: true

  - naming: generated
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - google_monitoring_alert_policy
      - google_monitoring_group

  - naming: generated
    named-by: []
    whole: true
    types:
      - google_monitoring_notification_channel
      - google_monitoring_uptime_check_config
      - google_secret_manager_secret_version
      - google_vertex_ai_index
      - google_vertex_ai_index_endpoint
      - google_vertex_ai_reasoning_engine
      - google_vertex_ai_tensorboard

  - type: google_service_account_key
    naming: generated
    named-by: []

  - whole: true
    ready-at-once: true
    types:
      - google_apigee_api_deployment
      - google_apigee_env_references
      - google_apigee_flowhook
      - google_apigee_sharedflow_deployment
      - google_apigee_sync_authorization
      - google_app_engine_firewall_rule
      - google_billing_budget
      - google_billing_project_info
      - google_binary_authorization_policy
      - google_ces_app_root_agent_association
      - google_ces_deployment
      - google_chronicle_dashboard_chart
      - google_chronicle_data_table_row
      - google_chronicle_native_dashboard
      - google_cloud_identity_group_membership
      - google_contact_center_insights_analysis_rule
      - google_contact_center_insights_qa_question
      - google_contact_center_insights_view
      - google_container_analysis_occurrence
      - google_data_catalog_policy_tag
      - google_data_catalog_tag
      - google_data_catalog_taxonomy
      - google_data_loss_prevention_deidentify_template
      - google_data_loss_prevention_discovery_config
      - google_data_loss_prevention_inspect_template
      - google_data_loss_prevention_job_trigger
      - google_data_loss_prevention_stored_info_type
      - google_dataform_folder
      - google_dataform_team_folder
      - google_dataplex_entry
      - google_dialogflow_agent
      - google_dialogflow_conversation_profile
      - google_dialogflow_cx_agent
      - google_dialogflow_cx_entity_type
      - google_dialogflow_cx_generator
      - google_dialogflow_cx_page
      - google_dialogflow_cx_playbook
      - google_dialogflow_cx_test_case
      - google_dialogflow_cx_tool_version
      - google_dialogflow_cx_webhook
      - google_dialogflow_entity_type
      - google_dialogflow_fulfillment
      - google_dialogflow_intent
      - google_discovery_engine_serving_config
      - google_discovery_engine_user_store
      - google_discovery_engine_widget_config
      - google_document_ai_processor
      - google_document_ai_processor_default_version
      - google_document_ai_schema
      - google_document_ai_warehouse_document_schema
      - google_essential_contacts_contact
      - google_firebase_app_check_debug_token
      - google_firebase_app_check_resource_policy
      - google_firebase_remote_config_remote_config
      - google_firestore_backup_schedule
      - google_iap_brand
      - google_identity_platform_tenant
      - google_integrations_client
      - google_kms_crypto_key_version
      - google_logging_metric
      - google_monitoring_dashboard
      - google_monitoring_metric_descriptor
      - google_org_policy_policy
      - google_scc_event_threat_detection_custom_module
      - google_scc_folder_custom_module
      - google_scc_management_folder_security_health_analytics_custom_module
      - google_scc_management_organization_event_threat_detection_custom_module
      - google_scc_management_organization_security_health_analytics_custom_module
      - google_scc_management_project_security_health_analytics_custom_module
      - google_scc_organization_custom_module
      - google_scc_project_custom_module
      - google_scc_source
      - google_scc_v2_organization_source
      - google_site_verification_owner
      - google_site_verification_web_resource
      - google_spanner_backup_schedule
      - google_storage_bucket_access_control
      - google_storage_default_object_access_control
      - google_storage_folder
      - google_storage_insights_report_config
      - google_storage_managed_folder
      - google_storage_object_access_control

  - whole: true
    types:
      - google_access_context_manager_access_level
      - google_access_context_manager_access_levels
      - google_access_context_manager_access_policy
      - google_access_context_manager_gcp_user_access_binding
      - google_access_context_manager_service_perimeter
      - google_access_context_manager_service_perimeters
      - google_active_directory_domain_trust
      - google_apigee_addons_config
      - google_apigee_envgroup_attachment
      - google_apigee_environment_addons_config
      - google_apigee_environment_api_revision_deployment
      - google_apigee_instance_attachment
      - google_apigee_organization
      - google_app_engine_flexible_app_version
      - google_app_engine_standard_app_version
      - google_bigquery_analytics_hub_listing_subscription
      - google_chronicle_retrohunt
      - google_chronicle_rule
      - google_cloud_identity_group
      - google_cloudbuild_trigger
      - google_compute_attached_disk
      - google_compute_backend_bucket_signed_url_key
      - google_compute_backend_service_signed_url_key
      - google_compute_disk_resource_policy_attachment
      - google_compute_firewall_policy_association
      - google_compute_firewall_policy_rule
      - google_compute_global_network_endpoint
      - google_compute_instance_group_membership
      - google_compute_instance_group_named_port
      - google_compute_managed_ssl_certificate
      - google_compute_network_endpoint
      - google_compute_network_firewall_policy_association
      - google_compute_network_firewall_policy_rule
      - google_compute_organization_security_policy_association
      - google_compute_organization_security_policy_rule
      - google_compute_per_instance_config
      - google_compute_project_cloud_armor_tier
      - google_compute_project_metadata_item
      - google_compute_region_disk_resource_policy_attachment
      - google_compute_region_network_endpoint
      - google_compute_region_network_firewall_policy_association
      - google_compute_region_network_firewall_policy_rule
      - google_compute_region_per_instance_config
      - google_compute_region_security_policy_rule
      - google_compute_resource_policy_attachment
      - google_compute_router_nat_address
      - google_compute_router_route_policy
      - google_compute_security_policy_rule
      - google_compute_snapshot
      - google_compute_snapshot_settings
      - google_compute_target_pool
      - google_contact_center_insights_encryption_spec
      - google_dataproc_session_template
      - google_dialogflow_cx_environment
      - google_dialogflow_cx_security_settings
      - google_dialogflow_cx_version
      - google_dialogflow_version
      - google_discovery_engine_data_connector
      - google_discovery_engine_sitemap
      - google_discovery_engine_target_site
      - google_firestore_field
      - google_firestore_index
      - google_gke_hub_fleet
      - google_monitoring_monitored_project
      - google_os_login_ssh_public_key
      - google_project_usage_export_bucket
      - google_spanner_instance_config
      - google_sql_user
      - google_tags_location_tag_binding
      - google_tags_tag_binding
      - google_tags_tag_key
      - google_tags_tag_value
      - google_vertex_ai_dataset
      - google_vertex_ai_index_endpoint_deployed_index
      - google_workflows_workflow

  - ready-at-once: true
    types:
      - google_iap_client
      - google_kms_secret_ciphertext
      - google_storage_hmac_key
