// Azure types are `unique` by default. One that undoes that has a create which does not look for
// its object first, makes up its ID, or may bring back a deleted object. The provider shows no
// provisioning state: a `status` here is the very value that a create waits for.
import type { Group } from '../group.js'

export const azure: readonly Group[] = [
  {
    isWhole: true,
    status: {
      attribute: 'protection_state',
      ready: ['ProtectionConfigured'],
      failed: ['ConfiguringProtectionFailed', 'ProtectionError'],
    },
    types: `
      azurerm_data_protection_backup_instance_data_lake_storage
      azurerm_data_protection_backup_instance_mysql_flexible_server
      azurerm_data_protection_backup_instance_postgresql_flexible_server`,
  },
  // It tells of an approval, an order or a runbook, and not of provisioning.
  {
    isStatusMisleading: true,
    types: `
      azurerm_app_service_certificate_order azurerm_automation_dsc_configuration
      azurerm_automation_watcher azurerm_search_shared_private_link_service
      azurerm_signalr_shared_private_link_resource azurerm_web_pubsub_shared_private_link_resource`,
  },
  {
    naming: 'unique',
    isWhole: true,
    isReadyAtOnce: true,
    types: {
      azurerm_log_analytics_query_pack_query: { namedBy: ['name'] },
      azurerm_resource_management_private_link_association: { namedBy: ['name'] },
      azurerm_role_assignment: { namedBy: ['name'] },
      azurerm_sentinel_watchlist_item: { namedBy: ['name'] },
    },
  },
  {
    naming: 'unique',
    isWhole: true,
    types: {
      azurerm_lighthouse_assignment: { namedBy: ['name'] },
      azurerm_role_definition: { namedBy: ['role_definition_id'] },
    },
  },
  {
    naming: 'unique',
    types: {
      azurerm_cosmosdb_sql_role_assignment: { namedBy: ['name'] },
      azurerm_cosmosdb_sql_role_definition: { namedBy: ['role_definition_id'] },
      azurerm_management_group: { namedBy: ['name'] },
      azurerm_marketplace_role_assignment: { namedBy: ['name'] },
    },
  },
  {
    naming: 'put',
    isWhole: true,
    types: `
      azurerm_cosmosdb_postgresql_coordinator_configuration
      azurerm_cosmosdb_postgresql_node_configuration azurerm_mysql_flexible_server_configuration
      azurerm_postgresql_configuration`,
  },
  { naming: 'put', types: 'azurerm_postgresql_flexible_server_configuration' },
  {
    isWhole: true,
    isReadyAtOnce: true,
    types: `
      azurerm_advisor_suppression azurerm_api_connection azurerm_api_management_api_diagnostic
      azurerm_api_management_api_operation azurerm_api_management_api_operation_policy
      azurerm_api_management_api_policy azurerm_api_management_api_release
      azurerm_api_management_api_tag_description azurerm_api_management_api_version_set
      azurerm_api_management_authorization_server azurerm_api_management_backend
      azurerm_api_management_certificate azurerm_api_management_diagnostic
      azurerm_api_management_email_template azurerm_api_management_gateway
      azurerm_api_management_gateway_api azurerm_api_management_gateway_certificate_authority
      azurerm_api_management_gateway_host_name_configuration azurerm_api_management_group
      azurerm_api_management_group_user azurerm_api_management_identity_provider_aad
      azurerm_api_management_identity_provider_aadb2c
      azurerm_api_management_identity_provider_facebook
      azurerm_api_management_identity_provider_google
      azurerm_api_management_identity_provider_microsoft
      azurerm_api_management_identity_provider_twitter azurerm_api_management_logger
      azurerm_api_management_notification_recipient_email
      azurerm_api_management_notification_recipient_user
      azurerm_api_management_openid_connect_provider azurerm_api_management_policy
      azurerm_api_management_product azurerm_api_management_product_api
      azurerm_api_management_product_group azurerm_api_management_product_policy
      azurerm_api_management_redis_cache azurerm_api_management_tag azurerm_api_management_user
      azurerm_api_management_workspace azurerm_api_management_workspace_api_version_set
      azurerm_api_management_workspace_certificate azurerm_api_management_workspace_policy
      azurerm_app_service_certificate azurerm_app_service_certificate_binding
      azurerm_app_service_custom_hostname_binding azurerm_app_service_hybrid_connection
      azurerm_app_service_slot_custom_hostname_binding azurerm_application_insights_analytics_item
      azurerm_application_insights_standard_web_test azurerm_application_insights_web_test
      azurerm_application_insights_workbook azurerm_application_insights_workbook_template
      azurerm_arc_machine azurerm_arc_machine_automanage_configuration_assignment
      azurerm_arc_private_link_scope azurerm_automanage_configuration azurerm_automation_account
      azurerm_automation_certificate azurerm_automation_connection
      azurerm_automation_connection_certificate azurerm_automation_connection_classic_certificate
      azurerm_automation_connection_service_principal azurerm_automation_connection_type
      azurerm_automation_credential azurerm_automation_hybrid_runbook_worker_group
      azurerm_automation_python3_package azurerm_automation_runtime_environment
      azurerm_automation_software_update_configuration azurerm_automation_source_control
      azurerm_automation_variable_bool azurerm_automation_variable_datetime
      azurerm_automation_variable_int azurerm_automation_variable_object
      azurerm_automation_variable_string azurerm_availability_set azurerm_backup_policy_vm_workload
      azurerm_batch_application azurerm_batch_certificate
      azurerm_billing_account_cost_management_export azurerm_bot_channel_direct_line_speech
      azurerm_bot_channel_email azurerm_bot_channel_facebook azurerm_bot_channel_line
      azurerm_bot_channel_ms_teams azurerm_bot_channel_slack azurerm_bot_channel_sms
      azurerm_bot_connection azurerm_bot_service_azure_bot azurerm_bot_web_app
      azurerm_capacity_reservation_group azurerm_cdn_frontdoor_rule_set
      azurerm_chaos_studio_capability azurerm_chaos_studio_target
      azurerm_cognitive_account_rai_blocklist azurerm_cognitive_account_rai_policy
      azurerm_communication_service_email_domain_association
      azurerm_consumption_budget_management_group azurerm_consumption_budget_resource_group
      azurerm_consumption_budget_subscription azurerm_container_app_environment_dapr_component
      azurerm_container_app_environment_storage azurerm_cost_anomaly_alert
      azurerm_cost_management_scheduled_action azurerm_data_factory_credential_service_principal
      azurerm_data_factory_credential_user_managed_identity azurerm_data_factory_custom_dataset
      azurerm_data_factory_customer_managed_key azurerm_data_factory_data_flow
      azurerm_data_factory_dataset_azure_blob azurerm_data_factory_dataset_azure_sql_table
      azurerm_data_factory_dataset_binary azurerm_data_factory_dataset_cosmosdb_sqlapi
      azurerm_data_factory_dataset_delimited_text azurerm_data_factory_dataset_http
      azurerm_data_factory_dataset_json azurerm_data_factory_dataset_mysql
      azurerm_data_factory_dataset_parquet azurerm_data_factory_dataset_postgresql
      azurerm_data_factory_dataset_snowflake azurerm_data_factory_dataset_sql_server_table
      azurerm_data_factory_flowlet_data_flow azurerm_data_factory_integration_runtime_azure_ssis
      azurerm_data_factory_integration_runtime_self_hosted
      azurerm_data_factory_linked_custom_service
      azurerm_data_factory_linked_service_azure_blob_storage
      azurerm_data_factory_linked_service_azure_databricks
      azurerm_data_factory_linked_service_azure_file_storage
      azurerm_data_factory_linked_service_azure_function
      azurerm_data_factory_linked_service_azure_search
      azurerm_data_factory_linked_service_azure_sql_database
      azurerm_data_factory_linked_service_azure_table_storage
      azurerm_data_factory_linked_service_cosmosdb
      azurerm_data_factory_linked_service_cosmosdb_mongoapi
      azurerm_data_factory_linked_service_data_lake_storage_gen2
      azurerm_data_factory_linked_service_key_vault azurerm_data_factory_linked_service_kusto
      azurerm_data_factory_linked_service_mysql azurerm_data_factory_linked_service_odata
      azurerm_data_factory_linked_service_odbc azurerm_data_factory_linked_service_postgresql
      azurerm_data_factory_linked_service_sftp azurerm_data_factory_linked_service_snowflake
      azurerm_data_factory_linked_service_sql_managed_instance
      azurerm_data_factory_linked_service_sql_server azurerm_data_factory_linked_service_synapse
      azurerm_data_factory_linked_service_web azurerm_data_factory_pipeline
      azurerm_data_protection_backup_policy_blob_storage
      azurerm_data_protection_backup_policy_data_lake_storage
      azurerm_data_protection_backup_policy_disk
      azurerm_data_protection_backup_policy_kubernetes_cluster
      azurerm_data_protection_backup_policy_mysql_flexible_server
      azurerm_data_protection_backup_policy_postgresql
      azurerm_data_protection_backup_policy_postgresql_flexible_server
      azurerm_data_protection_resource_guard azurerm_data_share_dataset_blob_storage
      azurerm_data_share_dataset_data_lake_gen2 azurerm_data_share_dataset_kusto_cluster
      azurerm_data_share_dataset_kusto_database azurerm_database_migration_project
      azurerm_databox_edge_device azurerm_datadog_monitor_tag_rule azurerm_dedicated_host_group
      azurerm_dev_center_catalog azurerm_dev_center_environment_type
      azurerm_dev_center_project_environment_type azurerm_dev_test_global_vm_shutdown_schedule
      azurerm_dev_test_policy azurerm_dev_test_schedule azurerm_dns_a_record azurerm_dns_aaaa_record
      azurerm_dns_caa_record azurerm_dns_cname_record azurerm_dns_mx_record azurerm_dns_ns_record
      azurerm_dns_ptr_record azurerm_dns_srv_record azurerm_dns_txt_record
      azurerm_dynatrace_tag_rules azurerm_email_communication_service_domain_sender_username
      azurerm_eventhub azurerm_eventhub_consumer_group azurerm_eventhub_namespace_schema_group
      azurerm_federated_identity_credential azurerm_fluid_relay_server
      azurerm_function_app_hybrid_connection azurerm_iot_security_device_group
      azurerm_iot_security_solution azurerm_iothub_certificate azurerm_iothub_consumer_group
      azurerm_iothub_dps_certificate azurerm_key_vault_certificate_issuer
      azurerm_key_vault_managed_hardware_security_module_key_rotation_policy
      azurerm_key_vault_managed_hardware_security_module_role_assignment
      azurerm_kubernetes_cluster_trusted_access_role_binding
      azurerm_log_analytics_datasource_windows_event
      azurerm_log_analytics_datasource_windows_performance_counter
      azurerm_log_analytics_linked_storage_account azurerm_log_analytics_query_pack
      azurerm_log_analytics_saved_search azurerm_log_analytics_storage_insights
      azurerm_logic_app_action_custom azurerm_logic_app_action_http
      azurerm_logic_app_integration_account azurerm_logic_app_integration_account_agreement
      azurerm_logic_app_integration_account_assembly
      azurerm_logic_app_integration_account_batch_configuration
      azurerm_logic_app_integration_account_certificate azurerm_logic_app_integration_account_map
      azurerm_logic_app_integration_account_partner azurerm_logic_app_integration_account_schema
      azurerm_logic_app_integration_account_session azurerm_logic_app_trigger_custom
      azurerm_logic_app_trigger_http_request azurerm_logic_app_trigger_recurrence
      azurerm_logic_app_workflow azurerm_machine_learning_datastore_blobstorage
      azurerm_machine_learning_datastore_datalake_gen2 azurerm_machine_learning_datastore_fileshare
      azurerm_maintenance_assignment_dynamic_scope
      azurerm_maintenance_assignment_virtual_machine_scale_set azurerm_maintenance_configuration
      azurerm_managed_application_definition azurerm_management_group_policy_exemption
      azurerm_management_group_policy_remediation azurerm_management_group_policy_set_definition
      azurerm_management_group_subscription_association azurerm_maps_creator
      azurerm_marketplace_agreement azurerm_monitor_action_group azurerm_monitor_activity_log_alert
      azurerm_monitor_alert_processing_rule_action_group
      azurerm_monitor_alert_processing_rule_suppression azurerm_monitor_alert_prometheus_rule_group
      azurerm_monitor_autoscale_setting azurerm_monitor_data_collection_endpoint
      azurerm_monitor_data_collection_rule azurerm_monitor_data_collection_rule_association
      azurerm_monitor_private_link_scope azurerm_monitor_scheduled_query_rules_alert
      azurerm_monitor_scheduled_query_rules_alert_v2 azurerm_monitor_scheduled_query_rules_log
      azurerm_monitor_smart_detector_alert_rule azurerm_monitor_workspace
      azurerm_mssql_database_extended_auditing_policy azurerm_mssql_firewall_rule azurerm_mssql_job
      azurerm_mssql_job_credential azurerm_mssql_job_step azurerm_mssql_job_target_group
      azurerm_mssql_managed_instance_start_stop_schedule azurerm_network_manager
      azurerm_network_manager_admin_rule azurerm_network_manager_admin_rule_collection
      azurerm_network_manager_connectivity_configuration
      azurerm_network_manager_ipam_pool_static_cidr azurerm_network_manager_network_group
      azurerm_network_manager_routing_configuration azurerm_network_manager_routing_rule
      azurerm_network_manager_routing_rule_collection
      azurerm_network_manager_security_admin_configuration azurerm_network_manager_static_member
      azurerm_network_manager_verifier_workspace
      azurerm_network_manager_verifier_workspace_reachability_analysis_intent
      azurerm_network_profile azurerm_network_security_perimeter
      azurerm_network_security_perimeter_access_rule azurerm_network_security_perimeter_association
      azurerm_network_security_perimeter_profile azurerm_network_watcher azurerm_nginx_api_key
      azurerm_orbital_contact azurerm_policy_set_definition
      azurerm_policy_virtual_machine_configuration_assignment azurerm_portal_dashboard
      azurerm_portal_tenant_configuration azurerm_private_dns_a_record
      azurerm_private_dns_aaaa_record azurerm_private_dns_cname_record azurerm_private_dns_mx_record
      azurerm_private_dns_ptr_record azurerm_private_dns_resolver_forwarding_rule
      azurerm_private_dns_srv_record azurerm_private_dns_txt_record
      azurerm_proximity_placement_group azurerm_recovery_services_vault_resource_guard_association
      azurerm_redis_firewall_rule azurerm_relay_hybrid_connection
      azurerm_relay_hybrid_connection_authorization_rule azurerm_relay_namespace_authorization_rule
      azurerm_resource_group_cost_management_export azurerm_resource_group_cost_management_view
      azurerm_resource_group_policy_exemption azurerm_resource_group_policy_remediation
      azurerm_resource_management_private_link azurerm_resource_policy_exemption
      azurerm_resource_policy_remediation azurerm_restore_point_collection
      azurerm_security_center_assessment azurerm_security_center_automation
      azurerm_security_center_server_vulnerability_assessments_setting
      azurerm_security_center_setting azurerm_security_center_storage_defender
      azurerm_sentinel_alert_rule_machine_learning_behavior_analytics
      azurerm_sentinel_alert_rule_ms_security_incident azurerm_sentinel_alert_rule_nrt
      azurerm_sentinel_alert_rule_scheduled azurerm_sentinel_alert_rule_threat_intelligence
      azurerm_sentinel_automation_rule azurerm_sentinel_data_connector_aws_cloud_trail
      azurerm_sentinel_data_connector_aws_s3 azurerm_sentinel_data_connector_azure_active_directory
      azurerm_sentinel_data_connector_azure_advanced_threat_protection
      azurerm_sentinel_data_connector_azure_security_center
      azurerm_sentinel_data_connector_dynamics_365 azurerm_sentinel_data_connector_iot
      azurerm_sentinel_data_connector_microsoft_cloud_app_security
      azurerm_sentinel_data_connector_microsoft_defender_advanced_threat_protection
      azurerm_sentinel_data_connector_microsoft_threat_intelligence
      azurerm_sentinel_data_connector_microsoft_threat_protection
      azurerm_sentinel_data_connector_office_365 azurerm_sentinel_data_connector_office_365_project
      azurerm_sentinel_data_connector_office_atp azurerm_sentinel_data_connector_office_irm
      azurerm_sentinel_data_connector_office_power_bi
      azurerm_sentinel_data_connector_threat_intelligence azurerm_sentinel_metadata
      azurerm_sentinel_watchlist azurerm_servicebus_subscription
      azurerm_servicebus_subscription_rule azurerm_servicebus_topic azurerm_source_control_token
      azurerm_ssh_public_key azurerm_storage_account_network_rules
      azurerm_storage_blob_inventory_policy azurerm_storage_encryption_scope
      azurerm_storage_management_policy azurerm_storage_mover azurerm_storage_mover_agent
      azurerm_storage_mover_job_definition azurerm_storage_mover_project
      azurerm_storage_mover_source_endpoint azurerm_storage_mover_target_endpoint
      azurerm_storage_sync_group azurerm_storage_table_entity
      azurerm_stream_analytics_function_javascript_uda
      azurerm_stream_analytics_managed_private_endpoint azurerm_stream_analytics_output_cosmosdb
      azurerm_stream_analytics_output_function azurerm_stream_analytics_output_powerbi
      azurerm_stream_analytics_output_table azurerm_stream_analytics_reference_input_blob
      azurerm_stream_analytics_reference_input_mssql
      azurerm_stream_analytics_stream_input_eventhub_v2 azurerm_subscription_cost_management_export
      azurerm_subscription_cost_management_view azurerm_subscription_policy_exemption
      azurerm_subscription_policy_remediation azurerm_synapse_private_link_hub
      azurerm_synapse_sql_pool_extended_auditing_policy
      azurerm_synapse_sql_pool_vulnerability_assessment_baseline
      azurerm_traffic_manager_azure_endpoint azurerm_traffic_manager_external_endpoint
      azurerm_traffic_manager_nested_endpoint azurerm_traffic_manager_profile
      azurerm_user_assigned_identity azurerm_video_indexer_account
      azurerm_virtual_desktop_application azurerm_virtual_desktop_host_pool
      azurerm_virtual_desktop_scaling_plan_host_pool_association azurerm_virtual_desktop_workspace
      azurerm_virtual_desktop_workspace_application_group_association
      azurerm_virtual_machine_automanage_configuration_assignment
      azurerm_virtual_machine_restore_point_collection azurerm_web_app_hybrid_connection
      azurerm_web_application_firewall_policy`,
  },
  {
    isWhole: true,
    types: `
      azurerm_aadb2c_directory azurerm_active_directory_domain_service_trust azurerm_ai_foundry
      azurerm_ai_foundry_project azurerm_analysis_services_server azurerm_api_management_api_schema
      azurerm_api_management_global_schema azurerm_api_management_named_value
      azurerm_api_management_policy_fragment azurerm_api_management_standalone_gateway
      azurerm_api_management_workspace_named_value azurerm_api_management_workspace_policy_fragment
      azurerm_app_service_connection azurerm_app_service_plan azurerm_application_gateway
      azurerm_application_load_balancer azurerm_application_load_balancer_frontend
      azurerm_application_load_balancer_security_policy
      azurerm_application_load_balancer_subnet_association azurerm_application_security_group
      azurerm_arc_kubernetes_cluster azurerm_arc_kubernetes_cluster_extension
      azurerm_arc_kubernetes_flux_configuration azurerm_arc_kubernetes_provisioned_cluster
      azurerm_arc_machine_extension azurerm_automation_dsc_nodeconfiguration
      azurerm_automation_hybrid_runbook_worker azurerm_automation_schedule azurerm_bastion_host
      azurerm_batch_account azurerm_capacity_reservation azurerm_cdn_endpoint
      azurerm_cdn_frontdoor_custom_domain azurerm_cdn_frontdoor_endpoint
      azurerm_cdn_frontdoor_firewall_policy azurerm_cdn_frontdoor_origin
      azurerm_cdn_frontdoor_origin_group azurerm_cdn_frontdoor_profile azurerm_cdn_frontdoor_route
      azurerm_cdn_frontdoor_rule azurerm_cdn_frontdoor_security_policy azurerm_cdn_profile
      azurerm_chaos_studio_experiment azurerm_cognitive_account azurerm_cognitive_account_project
      azurerm_cognitive_deployment azurerm_communication_service azurerm_confidential_ledger
      azurerm_container_app azurerm_container_app_custom_domain
      azurerm_container_app_environment_managed_certificate azurerm_container_app_job
      azurerm_container_connected_registry azurerm_container_group
      azurerm_container_registry_agent_pool azurerm_container_registry_cache_rule
      azurerm_container_registry_credential_set azurerm_container_registry_scope_map
      azurerm_container_registry_task azurerm_container_registry_token
      azurerm_container_registry_webhook azurerm_cosmosdb_cassandra_cluster
      azurerm_cosmosdb_cassandra_datacenter azurerm_cosmosdb_postgresql_firewall_rule
      azurerm_cosmosdb_postgresql_role azurerm_cosmosdb_sql_dedicated_gateway
      azurerm_custom_provider azurerm_dashboard_grafana
      azurerm_dashboard_grafana_managed_private_endpoint
      azurerm_data_protection_backup_instance_kubernetes_cluster
      azurerm_data_protection_backup_vault azurerm_data_protection_backup_vault_customer_managed_key
      azurerm_data_share_account azurerm_database_migration_service
      azurerm_databricks_access_connector azurerm_databricks_virtual_network_peering
      azurerm_databricks_workspace azurerm_databricks_workspace_customer_managed_key
      azurerm_databricks_workspace_root_dbfs_customer_managed_key azurerm_datadog_monitor
      azurerm_datadog_monitor_sso_configuration azurerm_dedicated_hardware_security_module
      azurerm_dedicated_host azurerm_dev_center azurerm_dev_center_dev_box_definition
      azurerm_dev_center_gallery azurerm_dev_center_network_connection azurerm_dev_center_project
      azurerm_dev_center_project_pool azurerm_dev_test_lab azurerm_dev_test_linux_virtual_machine
      azurerm_dev_test_windows_virtual_machine azurerm_digital_twins_endpoint_eventgrid
      azurerm_digital_twins_endpoint_eventhub azurerm_digital_twins_endpoint_servicebus
      azurerm_digital_twins_instance azurerm_digital_twins_time_series_database_connection
      azurerm_disk_access azurerm_disk_encryption_set azurerm_dynatrace_monitor azurerm_elastic_san
      azurerm_elastic_san_volume azurerm_elastic_san_volume_group
      azurerm_email_communication_service azurerm_email_communication_service_domain
      azurerm_eventgrid_domain azurerm_eventgrid_domain_topic azurerm_eventgrid_event_subscription
      azurerm_eventgrid_namespace azurerm_eventgrid_namespace_topic
      azurerm_eventgrid_partner_configuration azurerm_eventgrid_partner_namespace
      azurerm_eventgrid_partner_registration azurerm_eventgrid_system_topic
      azurerm_eventgrid_system_topic_event_subscription azurerm_eventgrid_topic
      azurerm_eventhub_cluster azurerm_eventhub_namespace_customer_managed_key
      azurerm_express_route_circuit_authorization azurerm_express_route_circuit_connection
      azurerm_express_route_circuit_peering azurerm_express_route_connection
      azurerm_express_route_gateway azurerm_express_route_port_authorization
      azurerm_extended_custom_location azurerm_extended_location_custom_location
      azurerm_fabric_capacity azurerm_firewall azurerm_firewall_application_rule_collection
      azurerm_firewall_nat_rule_collection azurerm_firewall_network_rule_collection
      azurerm_firewall_policy azurerm_firewall_policy_rule_collection_group
      azurerm_frontdoor_firewall_policy azurerm_function_app_connection azurerm_gallery_application
      azurerm_gallery_application_version azurerm_graph_services_account azurerm_healthbot
      azurerm_healthcare_dicom_service azurerm_healthcare_medtech_service_fhir_destination
      azurerm_healthcare_service azurerm_healthcare_workspace azurerm_hpc_cache_access_policy
      azurerm_hpc_cache_blob_nfs_target azurerm_hpc_cache_blob_target azurerm_hpc_cache_nfs_target
      azurerm_image azurerm_iotcentral_application_network_rule_set azurerm_iothub
      azurerm_iothub_device_update_account azurerm_iothub_device_update_instance azurerm_iothub_dps
      azurerm_iothub_dps_shared_access_policy azurerm_iothub_endpoint_cosmosdb_account
      azurerm_iothub_endpoint_eventhub azurerm_iothub_endpoint_servicebus_queue
      azurerm_iothub_endpoint_servicebus_topic azurerm_iothub_endpoint_storage_container
      azurerm_iothub_enrichment azurerm_iothub_file_upload azurerm_iothub_route azurerm_ip_group
      azurerm_ip_group_cidr azurerm_kubernetes_cluster_deployment_safeguard
      azurerm_kubernetes_cluster_extension azurerm_kubernetes_cluster_node_pool
      azurerm_kubernetes_fleet_manager azurerm_kubernetes_fleet_member
      azurerm_kubernetes_fleet_update_run azurerm_kubernetes_fleet_update_strategy
      azurerm_kubernetes_flux_configuration azurerm_kusto_attached_database_configuration
      azurerm_kusto_cluster azurerm_kusto_cluster_customer_managed_key
      azurerm_kusto_cluster_managed_private_endpoint azurerm_kusto_cluster_principal_assignment
      azurerm_kusto_cosmosdb_data_connection azurerm_kusto_database
      azurerm_kusto_database_principal_assignment azurerm_kusto_eventgrid_data_connection
      azurerm_kusto_eventhub_data_connection azurerm_kusto_iothub_data_connection
      azurerm_kusto_script azurerm_lb azurerm_lb_backend_address_pool_address azurerm_lb_nat_pool
      azurerm_lb_nat_rule azurerm_lb_outbound_rule azurerm_lb_probe azurerm_lb_rule
      azurerm_linux_virtual_machine azurerm_linux_virtual_machine_scale_set azurerm_load_test
      azurerm_log_analytics_cluster azurerm_log_analytics_linked_service
      azurerm_log_analytics_solution azurerm_log_analytics_workspace_table_custom_log
      azurerm_machine_learning_compute_cluster azurerm_machine_learning_compute_instance
      azurerm_machine_learning_inference_cluster azurerm_machine_learning_synapse_spark
      azurerm_machine_learning_workspace
      azurerm_machine_learning_workspace_network_outbound_rule_fqdn
      azurerm_machine_learning_workspace_network_outbound_rule_private_endpoint
      azurerm_machine_learning_workspace_network_outbound_rule_service_tag
      azurerm_managed_application azurerm_managed_devops_pool azurerm_managed_disk
      azurerm_managed_lustre_file_system azurerm_managed_redis_access_policy_assignment
      azurerm_management_group_template_deployment azurerm_mongo_cluster_firewall_rule
      azurerm_mongo_cluster_user azurerm_monitor_private_link_scoped_service
      azurerm_mssql_elasticpool azurerm_mssql_failover_group azurerm_mssql_job_agent
      azurerm_mssql_managed_instance azurerm_mssql_managed_instance_failover_group
      azurerm_mssql_outbound_firewall_rule azurerm_mssql_server_dns_alias
      azurerm_mssql_server_extended_auditing_policy
      azurerm_mssql_server_microsoft_support_auditing_policy
      azurerm_mssql_virtual_machine_availability_group_listener azurerm_mssql_virtual_machine_group
      azurerm_mssql_virtual_network_rule azurerm_mysql_flexible_database
      azurerm_mysql_flexible_server_active_directory_administrator
      azurerm_mysql_flexible_server_firewall_rule azurerm_nat_gateway
      azurerm_nat_gateway_public_ip_association azurerm_nat_gateway_public_ip_prefix_association
      azurerm_netapp_account azurerm_netapp_account_encryption azurerm_netapp_backup_policy
      azurerm_netapp_backup_vault azurerm_netapp_snapshot azurerm_network_connection_monitor
      azurerm_network_ddos_protection_plan azurerm_network_function_azure_traffic_collector
      azurerm_network_function_collector_policy azurerm_network_interface
      azurerm_network_interface_application_gateway_backend_address_pool_association
      azurerm_network_interface_application_security_group_association
      azurerm_network_interface_backend_address_pool_association
      azurerm_network_interface_nat_rule_association
      azurerm_network_interface_security_group_association azurerm_network_manager_ipam_pool
      azurerm_network_manager_management_group_connection azurerm_network_manager_scope_connection
      azurerm_network_manager_subscription_connection azurerm_network_packet_capture
      azurerm_network_security_group azurerm_network_security_rule azurerm_network_watcher_flow_log
      azurerm_new_relic_monitor azurerm_new_relic_tag_rule azurerm_nginx_certificate
      azurerm_nginx_configuration azurerm_nginx_deployment azurerm_oracle_autonomous_database_backup
      azurerm_oracle_autonomous_database_clone_from_backup
      azurerm_oracle_autonomous_database_clone_from_database azurerm_oracle_cloud_vm_cluster
      azurerm_oracle_exadata_infrastructure azurerm_oracle_exascale_database_storage_vault
      azurerm_oracle_resource_anchor azurerm_orbital_contact_profile
      azurerm_orchestrated_virtual_machine_scale_set azurerm_palo_alto_local_rulestack
      azurerm_palo_alto_next_generation_firewall_virtual_hub_local_rulestack
      azurerm_palo_alto_next_generation_firewall_virtual_hub_panorama
      azurerm_palo_alto_next_generation_firewall_virtual_hub_strata_cloud_manager
      azurerm_palo_alto_next_generation_firewall_virtual_network_local_rulestack
      azurerm_palo_alto_next_generation_firewall_virtual_network_panorama
      azurerm_palo_alto_next_generation_firewall_virtual_network_strata_cloud_manager
      azurerm_palo_alto_virtual_network_appliance azurerm_point_to_site_vpn_gateway
      azurerm_postgresql_active_directory_administrator azurerm_postgresql_database
      azurerm_postgresql_firewall_rule azurerm_postgresql_flexible_server
      azurerm_postgresql_flexible_server_active_directory_administrator
      azurerm_postgresql_flexible_server_backup azurerm_postgresql_flexible_server_database
      azurerm_postgresql_flexible_server_firewall_rule azurerm_postgresql_server_key
      azurerm_powerbi_embedded azurerm_private_dns_resolver
      azurerm_private_dns_resolver_dns_forwarding_ruleset
      azurerm_private_dns_resolver_inbound_endpoint azurerm_private_dns_resolver_outbound_endpoint
      azurerm_private_dns_resolver_virtual_network_link
      azurerm_private_dns_zone_virtual_network_link azurerm_public_ip azurerm_public_ip_prefix
      azurerm_purview_account azurerm_qumulo_file_system azurerm_redhat_openshift_cluster
      azurerm_redis_cache_access_policy azurerm_redis_cache_access_policy_assignment
      azurerm_relay_namespace azurerm_resource_deployment_script_azure_cli
      azurerm_resource_deployment_script_azure_power_shell azurerm_resource_group
      azurerm_resource_group_template_deployment azurerm_route azurerm_route_filter
      azurerm_route_map azurerm_route_server_bgp_connection azurerm_route_table
      azurerm_search_service azurerm_sentinel_data_connector_threat_intelligence_taxii
      azurerm_service_fabric_cluster azurerm_service_plan
      azurerm_servicebus_namespace_customer_managed_key azurerm_shared_image
      azurerm_shared_image_version azurerm_signalr_service
      azurerm_signalr_service_custom_certificate azurerm_site_recovery_fabric
      azurerm_site_recovery_hyperv_network_mapping azurerm_site_recovery_hyperv_replication_policy
      azurerm_site_recovery_network_mapping azurerm_site_recovery_protection_container
      azurerm_site_recovery_protection_container_mapping azurerm_site_recovery_replication_policy
      azurerm_site_recovery_replication_recovery_plan
      azurerm_site_recovery_vmware_replication_policy
      azurerm_site_recovery_vmware_replication_policy_association azurerm_snapshot
      azurerm_spring_cloud_accelerator azurerm_spring_cloud_api_portal
      azurerm_spring_cloud_api_portal_custom_domain azurerm_spring_cloud_app_cosmosdb_association
      azurerm_spring_cloud_app_mysql_association azurerm_spring_cloud_app_redis_association
      azurerm_spring_cloud_application_live_view azurerm_spring_cloud_build_deployment
      azurerm_spring_cloud_build_pack_binding azurerm_spring_cloud_builder
      azurerm_spring_cloud_certificate azurerm_spring_cloud_configuration_service
      azurerm_spring_cloud_connection azurerm_spring_cloud_container_deployment
      azurerm_spring_cloud_custom_domain azurerm_spring_cloud_customized_accelerator
      azurerm_spring_cloud_dev_tool_portal azurerm_spring_cloud_gateway
      azurerm_spring_cloud_gateway_custom_domain azurerm_spring_cloud_gateway_route_config
      azurerm_spring_cloud_java_deployment azurerm_spring_cloud_storage azurerm_stack_hci_extension
      azurerm_stack_hci_logical_network azurerm_stack_hci_marketplace_gallery_image
      azurerm_stack_hci_network_interface azurerm_stack_hci_storage_path
      azurerm_stack_hci_virtual_hard_disk azurerm_static_web_app_function_app_registration
      azurerm_storage_sync azurerm_storage_sync_cloud_endpoint azurerm_stream_analytics_cluster
      azurerm_stream_analytics_job azurerm_subnet azurerm_subnet_service_endpoint_storage_policy
      azurerm_subscription_template_deployment azurerm_synapse_integration_runtime_azure
      azurerm_synapse_integration_runtime_self_hosted azurerm_synapse_linked_service
      azurerm_synapse_sql_pool_workload_classifier azurerm_synapse_sql_pool_workload_group
      azurerm_synapse_workspace_extended_auditing_policy
      azurerm_system_center_virtual_machine_manager_availability_set
      azurerm_system_center_virtual_machine_manager_cloud
      azurerm_system_center_virtual_machine_manager_virtual_machine_instance
      azurerm_system_center_virtual_machine_manager_virtual_machine_instance_guest_agent
      azurerm_system_center_virtual_machine_manager_virtual_machine_template
      azurerm_system_center_virtual_machine_manager_virtual_network
      azurerm_tenant_template_deployment azurerm_trusted_signing_account
      azurerm_virtual_desktop_scaling_plan azurerm_virtual_hub_bgp_connection azurerm_virtual_hub_ip
      azurerm_virtual_hub_route_table azurerm_virtual_hub_route_table_route
      azurerm_virtual_hub_routing_intent azurerm_virtual_hub_security_partner_provider
      azurerm_virtual_machine_data_disk_attachment azurerm_virtual_machine_extension
      azurerm_virtual_machine_gallery_application_assignment
      azurerm_virtual_machine_implicit_data_disk_from_source azurerm_virtual_machine_packet_capture
      azurerm_virtual_machine_restore_point azurerm_virtual_machine_run_command
      azurerm_virtual_machine_scale_set azurerm_virtual_machine_scale_set_extension
      azurerm_virtual_machine_scale_set_packet_capture
      azurerm_virtual_machine_scale_set_standby_pool azurerm_virtual_network
      azurerm_virtual_network_gateway azurerm_virtual_network_gateway_nat_rule azurerm_virtual_wan
      azurerm_vmware_cluster azurerm_vmware_express_route_authorization
      azurerm_vmware_netapp_volume_attachment azurerm_voice_services_communications_gateway
      azurerm_voice_services_communications_gateway_test_line azurerm_vpn_gateway_connection
      azurerm_vpn_gateway_nat_rule azurerm_vpn_server_configuration
      azurerm_vpn_server_configuration_policy_group azurerm_vpn_site
      azurerm_web_pubsub_custom_certificate azurerm_web_pubsub_hub azurerm_web_pubsub_network_acl
      azurerm_web_pubsub_socketio azurerm_windows_virtual_machine
      azurerm_windows_virtual_machine_scale_set azurerm_workloads_sap_discovery_virtual_instance
      azurerm_workloads_sap_single_node_virtual_instance
      azurerm_workloads_sap_three_tier_virtual_instance`,
  },
  {
    isWhole: true,
    types: {
      azurerm_kubernetes_cluster: {
        lateSteps: [
          { argument: 'maintenance_window', does: 'set a maintenance window' },
          { argument: 'maintenance_window_auto_upgrade', does: 'set a maintenance window' },
          { argument: 'maintenance_window_node_os', does: 'set a maintenance window' },
        ],
      },
    },
  },
  {
    naming: undefined,
    isWhole: true,
    isReadyAtOnce: true,
    types: `
      azurerm_app_service_source_control_token azurerm_application_insights_smart_detection_rule
      azurerm_container_app_environment_certificate
      azurerm_mssql_database_vulnerability_assessment_rule_baseline
      azurerm_mssql_managed_instance_vulnerability_assessment
      azurerm_mssql_server_vulnerability_assessment azurerm_security_center_assessment_policy
      azurerm_security_center_auto_provisioning azurerm_sentinel_alert_rule_fusion
      azurerm_storage_account_queue_properties azurerm_storage_account_static_website
      azurerm_synapse_role_assignment azurerm_synapse_sql_pool_security_alert_policy
      azurerm_synapse_sql_pool_vulnerability_assessment
      azurerm_synapse_workspace_vulnerability_assessment`,
  },
  {
    naming: undefined,
    isWhole: true,
    types: `
      azurerm_cdn_frontdoor_custom_domain_association azurerm_frontdoor_rules_engine
      azurerm_iothub_fallback_route azurerm_key_vault azurerm_lighthouse_definition
      azurerm_log_analytics_workspace_table azurerm_mssql_managed_instance_security_alert_policy
      azurerm_mssql_server_security_alert_policy azurerm_orbital_spacecraft
      azurerm_postgresql_flexible_server_virtual_endpoint
      azurerm_private_endpoint_application_security_group_association
      azurerm_signalr_service_network_acl
      azurerm_site_recovery_hyperv_replication_policy_association
      azurerm_site_recovery_services_vault_hyperv_site azurerm_synapse_workspace_aad_admin
      azurerm_synapse_workspace_security_alert_policy azurerm_synapse_workspace_sql_aad_admin`,
  },
  {
    naming: undefined,
    types: `
      azurerm_api_management azurerm_api_management_subscription azurerm_app_configuration
      azurerm_app_service_active_slot azurerm_application_insights_api_key
      azurerm_automation_job_schedule azurerm_backup_protected_vm
      azurerm_container_registry_task_schedule_run_now azurerm_cosmosdb_postgresql_cluster
      azurerm_frontdoor_custom_https_configuration azurerm_function_app_active_slot
      azurerm_iotcentral_organization azurerm_key_vault_certificate azurerm_key_vault_key
      azurerm_key_vault_managed_hardware_security_module_key
      azurerm_key_vault_managed_storage_account
      azurerm_key_vault_managed_storage_account_sas_token_definition azurerm_key_vault_secret
      azurerm_managed_disk_sas_token azurerm_managed_redis_geo_replication
      azurerm_management_group_policy_assignment
      azurerm_mssql_managed_instance_transparent_data_encryption
      azurerm_mssql_server_transparent_data_encryption
      azurerm_palo_alto_local_rulestack_outbound_trust_certificate_association
      azurerm_palo_alto_local_rulestack_outbound_untrust_certificate_association
      azurerm_pim_active_role_assignment azurerm_pim_eligible_role_assignment
      azurerm_resource_group_policy_assignment azurerm_resource_policy_assignment
      azurerm_role_management_policy azurerm_sentinel_alert_rule_anomaly_built_in
      azurerm_sentinel_alert_rule_anomaly_duplicate azurerm_sentinel_threat_intelligence_indicator
      azurerm_stream_analytics_job_schedule azurerm_subscription
      azurerm_subscription_policy_assignment azurerm_synapse_workspace_key
      azurerm_virtual_desktop_host_pool_registration_info azurerm_virtual_network_dns_servers
      azurerm_web_app_active_slot`,
  },
]
