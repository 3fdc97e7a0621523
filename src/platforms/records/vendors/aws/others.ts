// AWS types with no status, and no import ID that follows from their arguments.
import type { Group } from '../../group.js'

export const awsOthers: readonly Group[] = [
  {
    naming: 'unique',
    isWhole: true,
    isReadyAtOnce: true,
    types: `
      aws_acmpca_permission aws_cloudfront_cache_policy aws_cloudfront_key_group
      aws_cloudfront_monitoring_subscription aws_cloudfront_origin_request_policy
      aws_cloudfront_response_headers_policy aws_directory_service_conditional_forwarder
      aws_directory_service_log_subscription aws_finspace_kx_database aws_glue_partition
      aws_glue_user_defined_function aws_iam_account_alias aws_lakeformation_resource
      aws_load_balancer_policy aws_organizations_organizational_unit aws_organizations_policy
      aws_quicksight_folder aws_security_group_rule aws_servicecatalog_budget_resource_association
      aws_servicecatalog_tag_option_resource_association aws_transfer_access`,
  },
  {
    naming: 'unique',
    isWhole: true,
    isReadyAtOnce: true,
    types: {
      aws_alb_listener_rule: { namedBy: ['priority'] },
      aws_alb_target_group: { namedBy: ['name'] },
      aws_lb_listener_rule: { namedBy: ['priority'] },
      aws_lb_target_group: { namedBy: ['name'] },
      aws_secretsmanager_secret: { namedBy: ['name'] },
      aws_security_group: {
        namedBy: ['name'],
        lateSteps: [{ does: 'revoke the default rule that allows all egress' }],
      },
      aws_wafv2_ip_set: { namedBy: ['name'] },
      aws_wafv2_regex_pattern_set: { namedBy: ['name'] },
      aws_wafv2_rule_group: { namedBy: ['name'] },
      aws_wafv2_web_acl: { namedBy: ['name'] },
    },
  },
  {
    naming: 'unique',
    isWhole: true,
    types: `
      aws_cloudformation_stack_set aws_cloudformation_stack_set_instance
      aws_directory_service_radius_settings aws_dynamodb_global_table aws_efs_mount_target
      aws_quicksight_account_subscription aws_quicksight_dashboard aws_quicksight_data_source
      aws_quicksight_template aws_quicksight_theme`,
  },
  {
    naming: 'unique',
    isWhole: true,
    types: {
      aws_alb: {
        namedBy: ['name'],
        lateSteps: [
          { argument: 'minimum_load_balancer_capacity', does: 'wait for its reserved capacity' },
        ],
      },
      aws_efs_file_system: { namedBy: ['creation_token'] },
      aws_launch_template: { namedBy: ['name'] },
      aws_lb: {
        namedBy: ['name'],
        lateSteps: [
          { argument: 'minimum_load_balancer_capacity', does: 'wait for its reserved capacity' },
        ],
      },
      aws_memorydb_snapshot: { namedBy: ['name'] },
      aws_subnet: { namedBy: ['cidr_block'] },
    },
  },
  {
    naming: 'unique',
    isReadyAtOnce: true,
    types: `
      aws_app_cookie_stickiness_policy aws_finspace_kx_user aws_lb_cookie_stickiness_policy
      aws_lb_ssl_negotiation_policy aws_proxy_protocol_policy aws_quicksight_data_set`,
  },
  {
    naming: 'unique',
    types: `
      aws_appstream_user aws_cloudsearch_domain aws_vpc_security_group_egress_rule
      aws_vpc_security_group_ingress_rule aws_workspaces_directory`,
  },
  {
    naming: 'put',
    isWhole: true,
    isReadyAtOnce: true,
    types: `
      aws_account_alternate_contact aws_account_primary_contact aws_alb_listener
      aws_alb_listener_certificate aws_ami_launch_permission aws_api_gateway_method_settings
      aws_api_gateway_rest_api_policy aws_appautoscaling_scheduled_action
      aws_apprunner_default_auto_scaling_configuration_version aws_appstream_fleet_stack_association
      aws_backup_global_settings aws_ce_cost_allocation_tag aws_chime_voice_connector_logging
      aws_chime_voice_connector_origination aws_chime_voice_connector_streaming
      aws_chime_voice_connector_termination aws_chime_voice_connector_termination_credentials
      aws_chimesdkvoice_global_settings aws_cloudwatch_event_bus_policy
      aws_cloudwatch_event_permission aws_codeartifact_domain_permissions_policy
      aws_codeartifact_repository_permissions_policy
      aws_codecommit_approval_rule_template_association aws_codecommit_trigger
      aws_codepipeline_webhook aws_cognito_identity_pool_provider_principal_tag
      aws_cognito_risk_configuration aws_cognito_user_pool_ui_customization
      aws_config_aggregate_authorization aws_config_retention_configuration
      aws_connect_user_hierarchy_structure aws_detective_organization_admin_account
      aws_detective_organization_configuration aws_devopsguru_resource_collection
      aws_ebs_default_kms_key aws_ebs_encryption_by_default aws_ec2_tag
      aws_ec2_transit_gateway_multicast_group_member aws_ec2_transit_gateway_multicast_group_source
      aws_ecr_registry_policy aws_ecr_registry_scanning_configuration
      aws_ecr_replication_configuration aws_ecrpublic_repository_policy
      aws_ecs_account_setting_default aws_ecs_tag aws_emr_block_public_access_configuration
      aws_emr_managed_scaling_policy aws_glue_data_catalog_encryption_settings
      aws_grafana_role_association aws_guardduty_detector_feature aws_guardduty_invite_accepter
      aws_guardduty_organization_configuration aws_guardduty_organization_configuration_feature
      aws_iam_account_password_policy aws_iam_security_token_service_preferences
      aws_iot_logging_options aws_iot_policy_attachment aws_iot_thing_principal_attachment
      aws_lakeformation_data_lake_settings aws_lakeformation_permissions
      aws_lambda_function_event_invoke_config aws_lb_listener aws_licensemanager_association
      aws_lightsail_instance_public_ports aws_lightsail_static_ip_attachment
      aws_load_balancer_backend_server_policy aws_load_balancer_listener_policy
      aws_network_interface_sg_attachment aws_oam_sink_policy aws_pinpoint_adm_channel
      aws_pinpoint_apns_channel aws_pinpoint_apns_sandbox_channel aws_pinpoint_apns_voip_channel
      aws_pinpoint_apns_voip_sandbox_channel aws_pinpoint_baidu_channel aws_pinpoint_email_channel
      aws_pinpoint_event_stream aws_pinpoint_gcm_channel aws_pinpoint_sms_channel
      aws_ram_sharing_with_organization aws_redshiftserverless_resource_policy
      aws_route53_resolver_firewall_config aws_rum_metrics_destination
      aws_s3control_access_grants_instance_resource_policy aws_s3control_access_point_policy
      aws_s3control_bucket_lifecycle_configuration aws_s3control_bucket_policy
      aws_s3control_object_lambda_access_point_policy aws_s3control_storage_lens_configuration
      aws_securityhub_invite_accepter aws_servicecatalog_principal_portfolio_association
      aws_servicecatalog_product_portfolio_association aws_servicequotas_template
      aws_ses_active_receipt_rule_set aws_ses_identity_policy aws_sesv2_account_vdm_attributes
      aws_sesv2_dedicated_ip_assignment aws_shield_protection_health_check_association
      aws_snapshot_create_volume_permission aws_sns_sms_preferences aws_ssmcontacts_plan
      aws_ssoadmin_application_access_scope aws_verifiedaccess_instance_logging_configuration
      aws_verifiedaccess_instance_trust_provider_attachment aws_verifiedpermissions_schema
      aws_vpc_dhcp_options_association aws_vpc_endpoint_security_group_association
      aws_vpc_endpoint_service_allowed_principal aws_vpc_ipam_organization_admin_account
      aws_vpc_network_performance_metric_subscription aws_vpc_peering_connection_options
      aws_vpn_gateway_route_propagation aws_wafregional_web_acl_association
      aws_wafv2_web_acl_logging_configuration`,
  },
  {
    naming: 'put',
    isWhole: true,
    types: `
      aws_autoscaling_traffic_source_attachment aws_cloudsearch_domain_service_access_policy
      aws_db_proxy_default_target_group aws_dx_connection_confirmation
      aws_dynamodb_contributor_insights aws_ec2_availability_zone_group
      aws_ec2_transit_gateway_multicast_domain_association aws_elasticsearch_domain_policy
      aws_elasticsearch_domain_saml_options aws_fms_admin_account
      aws_grafana_workspace_saml_configuration aws_guardduty_organization_admin_account
      aws_inspector2_member_association aws_internet_gateway_attachment
      aws_lambda_provisioned_concurrency_config aws_lightsail_bucket_resource_access
      aws_lightsail_disk_attachment aws_lightsail_lb_attachment
      aws_lightsail_lb_certificate_attachment aws_lightsail_lb_https_redirection_policy
      aws_opensearch_domain_policy aws_opensearch_domain_saml_options
      aws_opensearch_inbound_connection_accepter aws_ram_principal_association
      aws_ram_resource_association aws_redshift_cluster_iam_roles
      aws_redshift_snapshot_schedule_association aws_route53_resolver_config
      aws_s3control_multi_region_access_point_policy aws_securityhub_organization_configuration
      aws_ssm_service_setting aws_vpc_endpoint_subnet_association aws_vpn_gateway_attachment`,
  },
  {
    naming: 'put',
    isReadyAtOnce: true,
    types: `
      aws_autoscaling_attachment aws_autoscaling_notification aws_default_network_acl
      aws_default_security_group aws_iam_policy_attachment aws_servicecatalog_organizations_access
      aws_transfer_tag`,
  },
  {
    naming: 'put',
    types: `
      aws_acm_certificate_validation aws_apprunner_custom_domain_association
      aws_autoscaling_group_tag aws_default_route_table aws_default_subnet aws_default_vpc
      aws_default_vpc_dhcp_options aws_dx_hosted_private_virtual_interface_accepter
      aws_dx_hosted_public_virtual_interface_accepter
      aws_dx_hosted_transit_virtual_interface_accepter aws_ec2_image_block_public_access
      aws_inspector2_enabler aws_inspector2_organization_configuration
      aws_lightsail_lb_stickiness_policy aws_s3_bucket_abac aws_ses_domain_identity_verification
      aws_ssoadmin_permissions_boundary_attachment`,
  },
  {
    naming: 'generated',
    isWhole: true,
    isReadyAtOnce: true,
    types: `
      aws_api_gateway_deployment aws_cognito_user_pool aws_ecs_task_definition aws_kms_key
      aws_network_acl aws_secretsmanager_secret_version aws_vpc_dhcp_options`,
  },
  {
    naming: 'generated',
    isWhole: true,
    isReadyAtOnce: true,
    types: {
      aws_api_gateway_rest_api: {
        lateSteps: [{ argument: 'body', does: 'import its OpenAPI definition' }],
      },
      aws_apigatewayv2_api: {
        lateSteps: [{ argument: 'body', does: 'import its OpenAPI definition' }],
      },
      aws_eip: {
        lateSteps: [
          { argument: 'associate_with_private_ip', does: 'associate it with a private address' },
        ],
      },
    },
  },
  {
    naming: 'generated',
    isWhole: true,
    types: `
      aws_ebs_snapshot aws_ebs_volume aws_internet_gateway aws_nat_gateway aws_route53_zone
      aws_route_table aws_vpc aws_vpn_gateway`,
  },
  {
    naming: 'generated',
    isReadyAtOnce: true,
    types: 'aws_cognito_user_pool_client aws_iam_access_key',
  },
  { naming: 'generated', types: 'aws_ec2_transit_gateway aws_network_interface' },
  {
    isWhole: true,
    isReadyAtOnce: true,
    types: `
      aws_acmpca_certificate aws_amplify_app aws_amplify_backend_environment aws_amplify_webhook
      aws_api_gateway_api_key aws_api_gateway_base_path_mapping aws_api_gateway_client_certificate
      aws_api_gateway_documentation_part aws_api_gateway_documentation_version
      aws_api_gateway_request_validator aws_api_gateway_resource aws_api_gateway_usage_plan
      aws_apigatewayv2_api_mapping aws_apigatewayv2_authorizer aws_apigatewayv2_integration
      aws_apigatewayv2_integration_response aws_apigatewayv2_model aws_apigatewayv2_route
      aws_apigatewayv2_route_response aws_appconfig_application aws_appconfig_configuration_profile
      aws_appconfig_deployment_strategy aws_appconfig_extension aws_appconfig_extension_association
      aws_appconfig_hosted_configuration_version aws_appintegrations_data_integration
      aws_appmesh_gateway_route aws_appmesh_route aws_appmesh_virtual_gateway
      aws_appmesh_virtual_node aws_appmesh_virtual_router aws_appmesh_virtual_service
      aws_appstream_directory_config aws_appstream_user_stack_association aws_appsync_function
      aws_appsync_type aws_athena_named_query aws_auditmanager_control aws_auditmanager_framework
      aws_auditmanager_organization_admin_account_registration aws_backup_plan aws_backup_selection
      aws_batch_job_definition aws_batch_scheduling_policy aws_ce_anomaly_monitor
      aws_ce_anomaly_subscription aws_ce_cost_category aws_chime_voice_connector
      aws_chime_voice_connector_group
      aws_chimesdkmediapipelines_media_insights_pipeline_configuration
      aws_chimesdkvoice_sip_media_application aws_chimesdkvoice_sip_rule
      aws_chimesdkvoice_voice_profile_domain aws_cleanrooms_collaboration
      aws_cleanrooms_configured_table aws_cloud9_environment_membership
      aws_cloudfront_continuous_deployment_policy aws_cloudfront_field_level_encryption_config
      aws_cloudfront_field_level_encryption_profile aws_cloudfront_origin_access_control
      aws_cloudfront_origin_access_identity aws_cloudfront_public_key
      aws_cloudfront_realtime_log_config aws_cloudwatch_query_definition
      aws_codebuild_source_credential aws_codecatalyst_project aws_codecatalyst_source_repository
      aws_codeguruprofiler_profiling_group aws_codepipeline_custom_action_type
      aws_codestarnotifications_notification_rule aws_cognito_identity_pool
      aws_cognito_user_in_group aws_connect_bot_association aws_connect_contact_flow
      aws_connect_contact_flow_module aws_connect_hours_of_operation
      aws_connect_instance_storage_config aws_connect_lambda_function_association
      aws_connect_quick_connect aws_connect_security_profile aws_connect_user
      aws_connect_user_hierarchy_group aws_customerprofiles_domain aws_customerprofiles_profile
      aws_dataexchange_data_set aws_dataexchange_revision aws_datapipeline_pipeline
      aws_datasync_agent aws_datasync_location_azure_blob aws_datasync_location_efs
      aws_datasync_location_fsx_lustre_file_system aws_datasync_location_fsx_ontap_file_system
      aws_datasync_location_fsx_openzfs_file_system aws_datasync_location_fsx_windows_file_system
      aws_datasync_location_hdfs aws_datasync_location_nfs aws_datasync_location_object_storage
      aws_datasync_location_s3 aws_datasync_location_smb aws_db_proxy_target aws_detective_graph
      aws_detective_invitation_accepter aws_devicefarm_device_pool aws_devicefarm_instance_profile
      aws_devicefarm_network_profile aws_devicefarm_project aws_devicefarm_test_grid_project
      aws_devicefarm_upload aws_devopsguru_notification_channel
      aws_directory_service_shared_directory aws_dlm_lifecycle_policy aws_dx_connection_association
      aws_dx_gateway_association_proposal aws_dynamodb_table_item aws_ec2_local_gateway_route
      aws_ec2_network_insights_path aws_ec2_subnet_cidr_reservation
      aws_ec2_traffic_mirror_filter_rule aws_ec2_traffic_mirror_session
      aws_ec2_traffic_mirror_target aws_egress_only_internet_gateway aws_eip_association
      aws_eks_pod_identity_association aws_elastic_beanstalk_application_version
      aws_elastic_beanstalk_configuration_template aws_elastictranscoder_pipeline
      aws_elastictranscoder_preset aws_elb_attachment aws_emr_studio aws_emr_studio_session_mapping
      aws_emrcontainers_job_template aws_emrcontainers_virtual_cluster aws_evidently_segment
      aws_fis_experiment_template aws_flow_log aws_gamelift_alias aws_gamelift_game_session_queue
      aws_gamelift_script aws_glue_ml_transform aws_guardduty_detector aws_iam_service_linked_role
      aws_identitystore_group aws_identitystore_group_membership aws_imagebuilder_component
      aws_imagebuilder_container_recipe aws_imagebuilder_distribution_configuration
      aws_imagebuilder_image_pipeline aws_imagebuilder_image_recipe
      aws_imagebuilder_infrastructure_configuration aws_imagebuilder_workflow
      aws_inspector_assessment_target aws_inspector_resource_group aws_iot_billing_group
      aws_iot_ca_certificate aws_iot_domain_configuration aws_iot_thing_group_membership
      aws_kms_custom_key_store aws_lakeformation_data_cells_filter
      aws_lakeformation_resource_lf_tags aws_lambda_code_signing_config
      aws_lambda_layer_version_permission aws_lb_trust_store_revocation aws_lex_bot_alias
      aws_lex_intent aws_lex_slot_type aws_lexv2models_slot aws_lexv2models_slot_type
      aws_licensemanager_license_configuration aws_lightsail_domain aws_location_geofence_collection
      aws_location_map aws_location_place_index aws_location_route_calculator aws_location_tracker
      aws_location_tracker_association aws_macie2_classification_job
      aws_macie2_custom_data_identifier aws_macie2_findings_filter aws_macie2_invitation_accepter
      aws_macie2_organization_admin_account aws_media_package_channel
      aws_medialive_multiplex_program aws_msk_configuration aws_mskconnect_worker_configuration
      aws_network_acl_association aws_networkfirewall_rule_group aws_oam_link aws_oam_sink
      aws_organizations_resource_policy aws_quicksight_folder_membership aws_quicksight_group
      aws_quicksight_group_membership aws_quicksight_iam_policy_assignment
      aws_quicksight_refresh_schedule aws_quicksight_template_alias aws_quicksight_user
      aws_redshift_authentication_profile aws_redshift_data_share_authorization
      aws_redshift_data_share_consumer_association aws_redshift_endpoint_authorization
      aws_redshift_hsm_client_certificate aws_redshift_hsm_configuration aws_redshift_logging
      aws_redshift_snapshot_copy aws_redshift_snapshot_schedule aws_redshift_usage_limit
      aws_redshiftserverless_usage_limit aws_rekognition_collection aws_rolesanywhere_profile
      aws_rolesanywhere_trust_anchor aws_route53_cidr_collection aws_route53_cidr_location
      aws_route53_health_check aws_route53_query_log aws_route53_resolver_firewall_rule
      aws_route53_traffic_policy aws_route53recoveryreadiness_cell
      aws_route53recoveryreadiness_readiness_check aws_route53recoveryreadiness_recovery_group
      aws_route53recoveryreadiness_resource_set aws_s3control_access_grant
      aws_s3control_access_grants_instance aws_s3control_access_grants_location aws_s3control_bucket
      aws_s3control_object_lambda_access_point aws_sagemaker_data_quality_job_definition
      aws_sagemaker_device aws_schemas_discoverer aws_securityhub_action_target
      aws_securityhub_automation_rule aws_securityhub_configuration_policy
      aws_securityhub_finding_aggregator aws_securityhub_insight
      aws_securityhub_product_subscription aws_securitylake_aws_log_source
      aws_securitylake_custom_log_source aws_securitylake_subscriber_notification
      aws_servicecatalog_portfolio aws_servicecatalog_service_action
      aws_servicecatalogappregistry_application aws_sfn_alias
      aws_shield_drt_access_log_bucket_association aws_shield_drt_access_role_arn_association
      aws_shield_protection aws_signer_signing_profile_permission aws_sns_platform_application
      aws_spot_datafeed_subscription aws_ssm_default_patch_baseline
      aws_ssm_maintenance_window_target aws_ssm_maintenance_window_task aws_ssm_patch_baseline
      aws_ssmcontacts_rotation aws_ssoadmin_application_assignment aws_ssoadmin_trusted_token_issuer
      aws_storagegateway_cache aws_storagegateway_cached_iscsi_volume aws_storagegateway_tape_pool
      aws_storagegateway_upload_buffer aws_storagegateway_working_storage
      aws_synthetics_group_association aws_transcribe_vocabulary_filter aws_transfer_certificate
      aws_transfer_profile aws_transfer_ssh_key aws_transfer_workflow aws_verifiedaccess_group
      aws_verifiedaccess_instance aws_verifiedaccess_trust_provider
      aws_verifiedpermissions_policy_store aws_verifiedpermissions_policy_template
      aws_vpclattice_access_log_subscription aws_vpclattice_listener aws_vpclattice_listener_rule
      aws_vpclattice_service_network aws_workspaces_ip_group aws_xray_group`,
  },
  {
    isWhole: true,
    types: `
      aws_acmpca_certificate_authority aws_api_gateway_vpc_link aws_apigatewayv2_deployment
      aws_apigatewayv2_vpc_link aws_appconfig_deployment aws_appconfig_environment
      aws_applicationinsights_application aws_apprunner_auto_scaling_configuration_version
      aws_apprunner_connection aws_apprunner_deployment aws_apprunner_observability_configuration
      aws_apprunner_vpc_connector aws_appsync_domain_name_api_association
      aws_auditmanager_assessment aws_auditmanager_assessment_delegation
      aws_auditmanager_assessment_report aws_auditmanager_framework_share
      aws_autoscalingplans_scaling_plan aws_bedrock_custom_model aws_cloud9_environment_ec2
      aws_cloudcontrolapi_resource aws_cloudtrail_event_data_store aws_codecatalyst_dev_environment
      aws_codestarconnections_connection aws_controltower_control aws_controltower_landing_zone
      aws_customer_gateway aws_datasync_task aws_db_instance_automated_backups_replication
      aws_detective_member aws_docdbelastic_cluster aws_dx_bgp_peer aws_dx_connection aws_dx_gateway
      aws_dx_hosted_private_virtual_interface aws_dx_hosted_public_virtual_interface
      aws_dx_hosted_transit_virtual_interface aws_dx_private_virtual_interface
      aws_dx_public_virtual_interface aws_dx_transit_virtual_interface
      aws_dynamodb_kinesis_streaming_destination aws_ec2_capacity_reservation
      aws_ec2_carrier_gateway aws_ec2_client_vpn_authorization_rule aws_ec2_client_vpn_endpoint
      aws_ec2_client_vpn_network_association aws_ec2_client_vpn_route aws_ec2_fleet aws_ec2_host
      aws_ec2_local_gateway_route_table_vpc_association aws_ec2_managed_prefix_list
      aws_ec2_transit_gateway_connect_peer aws_ec2_transit_gateway_multicast_domain
      aws_ec2_transit_gateway_peering_attachment_accepter
      aws_ec2_transit_gateway_prefix_list_reference aws_ec2_transit_gateway_route_table
      aws_efs_access_point aws_efs_replication_configuration aws_elasticache_user_group_association
      aws_elasticsearch_vpc_endpoint aws_emr_instance_fleet aws_emrserverless_application
      aws_evidently_feature aws_evidently_launch aws_evidently_project aws_fsx_backup
      aws_fsx_data_repository_association aws_fsx_file_cache aws_fsx_ontap_file_system
      aws_fsx_ontap_storage_virtual_machine aws_fsx_ontap_volume aws_fsx_openzfs_snapshot
      aws_fsx_openzfs_volume aws_gamelift_build aws_gamelift_fleet aws_gamelift_game_server_group
      aws_globalaccelerator_custom_routing_listener aws_globalaccelerator_endpoint_group
      aws_globalaccelerator_listener aws_glue_partition_index aws_glue_schema
      aws_grafana_license_association aws_grafana_workspace aws_guardduty_ipset
      aws_guardduty_publishing_destination aws_guardduty_threatintelset aws_identitystore_user
      aws_imagebuilder_image aws_inspector2_delegated_admin_account aws_ivs_channel
      aws_ivs_playback_key_pair aws_ivschat_room aws_kinesis_stream_consumer
      aws_kinesis_video_stream aws_kinesisanalyticsv2_application_snapshot aws_lb_trust_store
      aws_lex_bot aws_lexv2models_bot aws_lexv2models_bot_locale aws_lexv2models_bot_version
      aws_lexv2models_intent aws_licensemanager_grant aws_licensemanager_grant_accepter
      aws_lightsail_domain_entry aws_lightsail_lb_certificate aws_media_store_container
      aws_medialive_input aws_medialive_input_security_group aws_mq_broker aws_msk_replicator
      aws_msk_serverless_cluster aws_msk_vpc_connection aws_mskconnect_connector
      aws_neptune_cluster_endpoint aws_networkmanager_connection
      aws_networkmanager_customer_gateway_association aws_networkmanager_device
      aws_networkmanager_global_network aws_networkmanager_link aws_networkmanager_link_association
      aws_networkmanager_site aws_networkmanager_transit_gateway_connect_peer_association
      aws_networkmanager_transit_gateway_peering aws_networkmanager_transit_gateway_registration
      aws_opensearch_package aws_opensearch_package_association aws_opensearch_vpc_endpoint
      aws_opensearchserverless_vpc_endpoint aws_osis_pipeline aws_prometheus_rule_group_namespace
      aws_prometheus_scraper aws_qldb_ledger aws_qldb_stream aws_quicksight_ingestion
      aws_ram_resource_share aws_rbin_rule aws_rds_cluster_activity_stream aws_rds_reserved_instance
      aws_redshift_cluster_snapshot aws_redshift_endpoint_access aws_redshift_partner
      aws_redshiftdata_statement aws_redshiftserverless_endpoint_access
      aws_redshiftserverless_snapshot aws_rekognition_project aws_resourcegroups_resource
      aws_route53_resolver_endpoint aws_route53_resolver_firewall_rule_group
      aws_route53_resolver_firewall_rule_group_association aws_route53_resolver_query_log_config
      aws_route53_resolver_query_log_config_association aws_route53_resolver_rule
      aws_route53_resolver_rule_association aws_route53_traffic_policy_instance
      aws_route53domains_delegation_signer_record aws_route_table_association
      aws_s3control_multi_region_access_point aws_s3outposts_endpoint aws_sagemaker_app
      aws_sagemaker_domain aws_sagemaker_image_version aws_sagemaker_monitoring_schedule
      aws_sagemaker_space aws_securityhub_standards_subscription aws_securitylake_data_lake
      aws_securitylake_subscriber aws_service_discovery_http_namespace
      aws_service_discovery_instance aws_service_discovery_private_dns_namespace
      aws_service_discovery_public_dns_namespace aws_service_discovery_service
      aws_servicecatalog_constraint aws_servicecatalog_product aws_servicequotas_service_quota
      aws_servicequotas_template_association aws_signer_signing_profile
      aws_ssmcontacts_contact_channel aws_ssoadmin_permission_set
      aws_storagegateway_file_system_association aws_storagegateway_nfs_file_share
      aws_storagegateway_smb_file_share aws_transcribe_language_model
      aws_transcribe_medical_vocabulary aws_transcribe_vocabulary aws_transfer_agreement
      aws_transfer_connector aws_verifiedaccess_endpoint aws_vpc_endpoint_connection_notification
      aws_vpc_ipam aws_vpc_ipam_pool_cidr aws_vpc_ipam_pool_cidr_allocation aws_vpc_ipam_scope
      aws_vpc_ipv4_cidr_block_association aws_vpc_ipv6_cidr_block_association
      aws_vpclattice_target_group_attachment aws_vpn_connection_route`,
  },
  {
    isReadyAtOnce: true,
    types: `
      aws_api_gateway_authorizer aws_appsync_api_key aws_cognito_managed_user_pool_client
      aws_connect_routing_profile aws_datapipeline_pipeline_definition aws_ec2_traffic_mirror_filter
      aws_fms_policy aws_iam_group_membership aws_iam_service_specific_credential
      aws_iam_signing_certificate aws_iam_user_group_membership aws_iam_virtual_mfa_device
      aws_inspector_assessment_template aws_iot_certificate aws_kms_grant aws_lakeformation_lf_tag
      aws_mq_configuration aws_pinpoint_app aws_resourceexplorer2_view aws_route53_delegation_set
      aws_s3_access_point aws_s3_object_copy aws_servicecatalog_provisioning_artifact
      aws_servicecatalog_tag_option aws_shield_proactive_engagement aws_ssm_activation
      aws_ssm_maintenance_window aws_ssmcontacts_contact aws_ssmincidents_response_plan
      aws_waf_byte_match_set aws_waf_geo_match_set aws_waf_ipset aws_waf_rate_based_rule
      aws_waf_regex_match_set aws_waf_regex_pattern_set aws_waf_rule aws_waf_rule_group
      aws_waf_size_constraint_set aws_waf_sql_injection_match_set aws_waf_web_acl
      aws_waf_xss_match_set aws_wafregional_byte_match_set aws_wafregional_geo_match_set
      aws_wafregional_ipset aws_wafregional_rate_based_rule aws_wafregional_regex_match_set
      aws_wafregional_regex_pattern_set aws_wafregional_rule aws_wafregional_rule_group
      aws_wafregional_size_constraint_set aws_wafregional_sql_injection_match_set
      aws_wafregional_web_acl aws_wafregional_xss_match_set`,
  },
]
