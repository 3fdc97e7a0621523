// One resource of each type that the emulator can make, in Terraform's JSON syntax. Each is called `it`.
import { ACCOUNT } from '../../test/lab/aws/moto.js'

/** Made without Terraform, since the lab cannot serve `aws_s3_bucket`. */
export const BUCKET = 'files'

const json = JSON.stringify
const ref = (type, attribute = 'id') => `\${aws_${type}.it.${attribute}}`

const name = 'one'
const bucket = BUCKET
const password = 'an-invented-password'
const subnet_ids = [ref('subnet')]
const policy = json({
  Version: '2012-10-17',
  Statement: [
    { Effect: 'Allow', Action: '*', Resource: '*', Principal: { Service: 'lambda.amazonaws.com' } },
  ],
})
const permissions = json({
  Version: '2012-10-17',
  Statement: [{ Effect: 'Allow', Action: 's3:GetObject', Resource: '*' }],
})
const API = ref('api_gateway_rest_api')
const CERTIFICATE = `arn:aws:acm:us-east-1:${ACCOUNT}:certificate/one`
const DATABASE = ref('glue_catalog_database', 'name')
const EMPTY_ZIP = btoa('PK\x05\x06'.padEnd(22, '\0'))
const FUNCTION = ref('lambda_function')
const GROUP = ref('autoscaling_group')
const LOGS = ref('cloudwatch_log_group')
const METHOD = {
  rest_api_id: API,
  resource_id: ref('api_gateway_rest_api', 'root_resource_id'),
  http_method: ref('api_gateway_method', 'http_method'),
}
const POLICY = ref('iam_policy', 'arn')
const POOL = ref('cognito_user_pool')
const PUBLIC_KEY = `ssh-ed25519 ${btoa('\0\0\0\x0bssh-ed25519\0\0\0\x20'.padEnd(51, 'a'))}`
const ROLE = ref('iam_role', 'arn')
const SCALED = {
  service_namespace: 'dynamodb',
  scalable_dimension: 'dynamodb:table:ReadCapacityUnits',
}
const STREAM = ref('kinesis_stream', 'arn')
const TABLE = ref('dynamodb_table')
const TOPIC = ref('sns_topic', 'arn')
const VPC = ref('vpc')

export const RESOURCES = {
  // These have no derived ID. Others need them.
  aws_vpc: { cidr_block: '10.0.0.0/16' },
  aws_subnet: { vpc_id: VPC, cidr_block: '10.0.1.0/24', availability_zone: 'us-east-1a' },
  aws_security_group: { name, vpc_id: VPC },
  aws_route_table: { vpc_id: VPC },
  aws_internet_gateway: { vpc_id: VPC },
  aws_network_acl: { vpc_id: VPC },
  aws_kms_key: {},
  aws_api_gateway_rest_api: { name },
  aws_apigatewayv2_api: { name, protocol_type: 'HTTP' },
  aws_api_gateway_usage_plan: { name },
  aws_api_gateway_api_key: { name },
  aws_cognito_user_pool: { name },
  aws_route53_zone: { name: 'example.com' },
  aws_secretsmanager_secret: { name },
  aws_launch_template: { name, image_id: 'ami-12345678', instance_type: 't3.micro' },
  aws_lb_target_group: { name, port: 80, protocol: 'HTTP', vpc_id: VPC, target_type: 'ip' },
  aws_ecs_task_definition: {
    family: name,
    container_definitions: json([{ name, image: 'app', memory: 64 }]),
  },
  aws_efs_file_system: {},
  aws_ec2_managed_prefix_list: { name, address_family: 'IPv4', max_entries: 5 },
  aws_guardduty_detector: {},
  aws_api_gateway_deployment: { rest_api_id: API, depends_on: ['aws_api_gateway_integration.it'] },

  aws_api_gateway_domain_name: {
    domain_name: 'rest.example.com',
    regional_certificate_arn: CERTIFICATE,
    endpoint_configuration: { types: ['REGIONAL'] },
  },
  aws_api_gateway_gateway_response: { rest_api_id: API, response_type: 'UNAUTHORIZED' },
  aws_api_gateway_integration: { ...METHOD, type: 'MOCK' },
  aws_api_gateway_integration_response: {
    ...METHOD,
    http_method: ref('api_gateway_integration', 'http_method'),
    status_code: '200',
  },
  aws_api_gateway_method: { ...METHOD, http_method: 'GET', authorization: 'NONE' },
  aws_api_gateway_method_response: { ...METHOD, status_code: '200' },
  aws_api_gateway_model: { rest_api_id: API, name, content_type: 'application/json', schema: '{}' },
  aws_api_gateway_stage: {
    rest_api_id: API,
    stage_name: name,
    deployment_id: ref('api_gateway_deployment'),
  },
  aws_api_gateway_usage_plan_key: {
    usage_plan_id: ref('api_gateway_usage_plan'),
    key_id: ref('api_gateway_api_key'),
    key_type: 'API_KEY',
  },
  aws_apigatewayv2_stage: { api_id: ref('apigatewayv2_api'), name },
  aws_appautoscaling_policy: {
    ...SCALED,
    resource_id: ref('appautoscaling_target', 'resource_id'),
    name,
    policy_type: 'TargetTrackingScaling',
    target_tracking_scaling_policy_configuration: {
      target_value: 70,
      predefined_metric_specification: {
        predefined_metric_type: 'DynamoDBReadCapacityUtilization',
      },
    },
  },
  aws_appautoscaling_target: {
    ...SCALED,
    resource_id: `table/${TABLE}`,
    min_capacity: 1,
    max_capacity: 2,
  },
  aws_athena_data_catalog: {
    name,
    description: name,
    type: 'GLUE',
    parameters: { 'catalog-id': ACCOUNT },
  },
  aws_athena_prepared_statement: {
    name,
    workgroup: ref('athena_workgroup'),
    query_statement: 'SELECT 1',
  },
  aws_athena_workgroup: { name },
  aws_autoscaling_group: {
    name,
    min_size: 0,
    max_size: 0,
    availability_zones: ['us-east-1a'],
    launch_template: { id: ref('launch_template') },
  },
  aws_autoscaling_lifecycle_hook: {
    name,
    autoscaling_group_name: GROUP,
    lifecycle_transition: 'autoscaling:EC2_INSTANCE_LAUNCHING',
  },
  aws_autoscaling_policy: {
    name,
    autoscaling_group_name: GROUP,
    adjustment_type: 'ChangeInCapacity',
    scaling_adjustment: 1,
  },
  aws_autoscaling_schedule: {
    scheduled_action_name: name,
    autoscaling_group_name: GROUP,
    recurrence: '0 0 * * *',
  },
  aws_backup_vault: { name },
  aws_batch_compute_environment: { name, type: 'UNMANAGED', service_role: ROLE },
  aws_batch_job_queue: {
    name,
    priority: 1,
    state: 'ENABLED',
    compute_environment_order: {
      order: 1,
      compute_environment: ref('batch_compute_environment', 'arn'),
    },
  },
  aws_budgets_budget: {
    name,
    budget_type: 'COST',
    time_unit: 'MONTHLY',
    limit_amount: '1',
    limit_unit: 'USD',
  },
  aws_cloudformation_stack: {
    name,
    template_body: json({ Resources: { Topic: { Type: 'AWS::SNS::Topic' } } }),
  },
  aws_cloudtrail: { name, enable_logging: false, s3_bucket_name: BUCKET },
  aws_cloudwatch_event_api_destination: {
    name,
    connection_arn: ref('cloudwatch_event_connection', 'arn'),
    http_method: 'GET',
    invocation_endpoint: 'https://127.0.0.1',
  },
  aws_cloudwatch_event_archive: { name, event_source_arn: ref('cloudwatch_event_bus', 'arn') },
  aws_cloudwatch_event_bus: { name },
  aws_cloudwatch_event_connection: {
    name,
    authorization_type: 'API_KEY',
    auth_parameters: { api_key: { key: 'a', value: 'b' } },
  },
  aws_cloudwatch_event_rule: {
    name,
    event_bus_name: ref('cloudwatch_event_bus'),
    event_pattern: json({ source: ['a'] }),
  },
  aws_cloudwatch_event_target: {
    target_id: name,
    event_bus_name: ref('cloudwatch_event_bus'),
    rule: ref('cloudwatch_event_rule', 'name'),
    arn: TOPIC,
  },
  aws_cloudwatch_log_delivery_destination: {
    name,
    delivery_destination_configuration: {
      destination_resource_arn: ref('cloudwatch_log_group', 'arn'),
    },
  },
  aws_cloudwatch_log_destination: { name, role_arn: ROLE, target_arn: STREAM },
  aws_cloudwatch_log_destination_policy: {
    destination_name: ref('cloudwatch_log_destination'),
    access_policy: policy,
  },
  aws_cloudwatch_log_group: { name: '/app/one' },
  aws_cloudwatch_log_metric_filter: {
    name,
    log_group_name: LOGS,
    pattern: 'ERROR',
    metric_transformation: { name, namespace: name, value: '1' },
  },
  aws_cloudwatch_log_resource_policy: { policy_name: name, policy_document: policy },
  aws_cloudwatch_log_stream: { name, log_group_name: LOGS },
  aws_cloudwatch_log_subscription_filter: {
    name,
    log_group_name: LOGS,
    filter_pattern: 'ERROR',
    destination_arn: STREAM,
    role_arn: ROLE,
  },
  aws_codebuild_project: {
    name,
    service_role: `arn:aws:iam::${ACCOUNT}:role/service-role/build`,
    artifacts: { type: 'NO_ARTIFACTS' },
    source: { type: 'S3', location: `${BUCKET}/a.zip` },
    environment: { compute_type: 'BUILD_GENERAL1_SMALL', image: 'app', type: 'LINUX_CONTAINER' },
  },
  aws_cognito_identity_provider: {
    user_pool_id: POOL,
    provider_name: 'Google',
    provider_type: 'Google',
    provider_details: { client_id: 'a' },
  },
  aws_cognito_resource_server: { user_pool_id: POOL, name, identifier: 'https://example.com' },
  aws_cognito_user: { user_pool_id: POOL, username: name },
  aws_cognito_user_group: { user_pool_id: POOL, name },
  aws_cognito_user_pool_domain: { user_pool_id: POOL, domain: name },
  aws_config_config_rule: {
    name,
    source: { owner: 'AWS', source_identifier: 'IAM_PASSWORD_POLICY' },
    depends_on: ['aws_config_configuration_recorder.it'],
  },
  aws_config_configuration_aggregator: {
    name,
    account_aggregation_source: { account_ids: [ACCOUNT], all_regions: true },
  },
  aws_config_configuration_recorder: { role_arn: ROLE },
  aws_config_configuration_recorder_status: {
    name: ref('config_delivery_channel'),
    is_enabled: true,
  },
  aws_config_delivery_channel: {
    s3_bucket_name: BUCKET,
    depends_on: ['aws_config_configuration_recorder.it'],
  },
  aws_db_event_subscription: { name, sns_topic: TOPIC },
  aws_db_option_group: { name, engine_name: 'mysql', major_engine_version: '8.0' },
  aws_db_parameter_group: { name, family: 'mysql8.0' },
  aws_db_subnet_group: { name, subnet_ids },
  aws_dms_endpoint: { endpoint_id: name, endpoint_type: 'source', engine_name: 'aurora' },
  aws_dms_replication_subnet_group: {
    replication_subnet_group_id: name,
    replication_subnet_group_description: name,
    subnet_ids: [...subnet_ids, 'subnet-0b'],
  },
  aws_dynamodb_resource_policy: { resource_arn: ref('dynamodb_table', 'arn'), policy },
  aws_dynamodb_table: {
    name,
    billing_mode: 'PAY_PER_REQUEST',
    hash_key: 'id',
    attribute: { name: 'id', type: 'S' },
  },
  aws_ec2_managed_prefix_list_entry: {
    prefix_list_id: ref('ec2_managed_prefix_list'),
    cidr: '10.1.0.0/16',
  },
  aws_ecr_lifecycle_policy: {
    repository: ref('ecr_repository'),
    policy: json({
      rules: [
        {
          rulePriority: 1,
          selection: { tagStatus: 'any', countType: 'imageCountMoreThan', countNumber: 1 },
          action: { type: 'expire' },
        },
      ],
    }),
  },
  aws_ecr_repository: { name: 'team/one' },
  aws_ecr_repository_policy: { repository: ref('ecr_repository'), policy },
  aws_ecs_capacity_provider: {
    name,
    auto_scaling_group_provider: { auto_scaling_group_arn: ref('autoscaling_group', 'arn') },
  },
  aws_ecs_cluster: { name },
  aws_ecs_cluster_capacity_providers: {
    cluster_name: ref('ecs_cluster', 'name'),
    capacity_providers: ['FARGATE'],
  },
  aws_ecs_service: {
    name,
    network_configuration: { subnets: subnet_ids, security_groups: [ref('security_group')] },
    cluster: ref('ecs_cluster', 'arn'),
    task_definition: ref('ecs_task_definition', 'arn'),
  },
  aws_efs_file_system_policy: { file_system_id: ref('efs_file_system'), policy },
  aws_eks_cluster: { name, role_arn: ROLE, vpc_config: { subnet_ids } },
  aws_eks_fargate_profile: {
    cluster_name: ref('eks_cluster'),
    fargate_profile_name: name,
    pod_execution_role_arn: ROLE,
    selector: { namespace: name },
  },
  aws_eks_node_group: {
    cluster_name: ref('eks_cluster'),
    node_group_name: name,
    node_role_arn: ROLE,
    subnet_ids,
    scaling_config: { desired_size: 1, min_size: 1, max_size: 1 },
  },
  aws_elasticache_cluster: {
    cluster_id: name,
    engine: 'memcached',
    node_type: 'cache.t3.micro',
    num_cache_nodes: 1,
  },
  aws_elasticache_subnet_group: { name, subnet_ids },
  aws_elasticache_user: {
    user_id: name,
    user_name: name,
    engine: 'redis',
    access_string: 'on',
    passwords: [password],
  },
  aws_emr_security_configuration: { name, configuration: '{}' },
  aws_glue_catalog_database: { name },
  aws_glue_catalog_table: { name, database_name: DATABASE },
  aws_glue_connection: { name, connection_type: 'NETWORK' },
  aws_glue_crawler: {
    name,
    database_name: DATABASE,
    role: ROLE,
    s3_target: { path: `s3://${BUCKET}` },
  },
  aws_glue_job: { name, role_arn: ROLE, command: { script_location: `s3://${BUCKET}/job.py` } },
  aws_glue_registry: { registry_name: name },
  aws_glue_resource_policy: { policy },
  aws_glue_security_configuration: {
    name,
    encryption_configuration: {
      cloudwatch_encryption: {},
      job_bookmarks_encryption: {},
      s3_encryption: {},
    },
  },
  aws_glue_trigger: { name, type: 'ON_DEMAND', actions: { job_name: ref('glue_job') } },
  aws_glue_workflow: { name },
  aws_guardduty_filter: {
    name,
    detector_id: ref('guardduty_detector'),
    action: 'ARCHIVE',
    rank: 1,
    finding_criteria: { criterion: { field: 'region', equals: ['us-east-1'] } },
  },
  aws_iam_group: { name },
  aws_iam_group_policy: { name, group: ref('iam_group'), policy: permissions },
  aws_iam_group_policy_attachment: { group: ref('iam_group'), policy_arn: POLICY },
  aws_iam_instance_profile: { name },
  aws_iam_openid_connect_provider: {
    url: 'https://login.example.com/id/one',
    client_id_list: [name],
    thumbprint_list: ['a'.repeat(40)],
  },
  aws_iam_policy: { name, path: '/team/', policy: permissions },
  aws_iam_role: {
    name,
    assume_role_policy: json({
      Version: '2012-10-17',
      Statement: [
        {
          Effect: 'Allow',
          Action: 'sts:AssumeRole',
          Principal: { Service: 'lambda.amazonaws.com' },
        },
      ],
    }),
  },
  aws_iam_role_policy: { name, role: ref('iam_role'), policy: permissions },
  aws_iam_role_policy_attachment: { role: ref('iam_role'), policy_arn: POLICY },
  aws_iam_saml_provider: { name, saml_metadata_document: 'a'.repeat(1000) },
  aws_iam_user: { name },
  aws_iam_user_login_profile: { user: ref('iam_user') },
  aws_iam_user_policy: { name, user: ref('iam_user'), policy: permissions },
  aws_iam_user_policy_attachment: { user: ref('iam_user'), policy_arn: POLICY },
  aws_iot_policy: { name, policy: permissions },
  aws_iot_role_alias: { alias: name, role_arn: ROLE },
  aws_iot_thing: { name },
  aws_iot_thing_group: { name },
  aws_iot_thing_type: { name },
  aws_iot_topic_rule: { name, enabled: false, sql: "SELECT * FROM 'a'", sql_version: '2016-03-23' },
  aws_key_pair: { key_name: name, public_key: PUBLIC_KEY },
  aws_kinesis_firehose_delivery_stream: {
    name,
    destination: 'extended_s3',
    extended_s3_configuration: { role_arn: ROLE, bucket_arn: `arn:aws:s3:::${BUCKET}` },
  },
  aws_kinesis_resource_policy: { resource_arn: STREAM, policy },
  aws_kinesis_stream: { name, shard_count: 1 },
  aws_kms_alias: { name: 'alias/one', target_key_id: ref('kms_key') },
  aws_kms_key_policy: { key_id: ref('kms_key'), policy },
  aws_lambda_alias: { name, function_name: FUNCTION, function_version: '$LATEST' },
  aws_lambda_function: {
    function_name: name,
    role: ROLE,
    runtime: 'python3.12',
    handler: 'a.b',
    s3_bucket: BUCKET,
    s3_key: ref('s3_object', 'key'),
  },
  aws_lambda_function_url: { function_name: FUNCTION, authorization_type: 'NONE' },
  aws_lambda_permission: {
    function_name: FUNCTION,
    statement_id: name,
    action: 'lambda:InvokeFunction',
    principal: 'sns.amazonaws.com',
  },
  aws_lb_target_group_attachment: {
    target_group_arn: ref('lb_target_group'),
    target_id: '10.0.1.5',
    port: 80,
  },
  aws_memorydb_subnet_group: { name, subnet_ids },
  aws_network_acl_rule: {
    network_acl_id: ref('network_acl'),
    rule_number: 100,
    protocol: '6',
    rule_action: 'allow',
    cidr_block: '10.1.0.0/16',
    from_port: 80,
    to_port: 80,
  },
  aws_networkfirewall_firewall: {
    name,
    vpc_id: VPC,
    firewall_policy_arn: `arn:aws:network-firewall:us-east-1:${ACCOUNT}:firewall-policy/one`,
    subnet_mapping: { subnet_id: ref('subnet') },
  },
  aws_opensearchserverless_security_policy: {
    name,
    type: 'encryption',
    policy: json({
      Rules: [{ ResourceType: 'collection', Resource: ['collection/one'] }],
      AWSOwnedKey: true,
    }),
  },
  aws_pipes_pipe: { name, role_arn: ROLE, source: ref('sqs_queue', 'arn'), target: TOPIC },
  aws_rds_cluster: {
    cluster_identifier: name,
    engine: 'aurora-postgresql',
    master_username: name,
    master_password: password,
  },
  aws_rds_cluster_instance: {
    identifier: 'two',
    cluster_identifier: ref('rds_cluster'),
    engine: 'aurora-postgresql',
    instance_class: 'db.t3.medium',
  },
  aws_rds_cluster_parameter_group: { name, family: 'aurora-mysql8.0' },
  aws_rds_global_cluster: { global_cluster_identifier: name, engine: 'aurora-mysql' },
  aws_redshift_parameter_group: { name, family: 'redshift-1.0' },
  aws_redshift_snapshot_copy_grant: { snapshot_copy_grant_name: name },
  aws_redshift_subnet_group: { name, subnet_ids },
  aws_resourcegroups_group: {
    name,
    resource_query: {
      query: json({
        ResourceTypeFilters: ['AWS::AllSupported'],
        TagFilters: [{ Key: 'a', Values: ['b'] }],
      }),
    },
  },
  aws_route: {
    route_table_id: ref('route_table'),
    destination_cidr_block: '0.0.0.0/0',
    gateway_id: ref('internet_gateway'),
  },
  aws_route53_record: {
    zone_id: ref('route53_zone'),
    name: '_one.example.com',
    type: 'TXT',
    ttl: 60,
    records: ['a'],
  },
  aws_s3_bucket_accelerate_configuration: { bucket, status: 'Enabled' },
  aws_s3_bucket_acl: { bucket, acl: 'private' },
  aws_s3_bucket_cors_configuration: {
    bucket,
    cors_rule: { allowed_methods: ['GET'], allowed_origins: ['*'] },
  },
  aws_s3_bucket_lifecycle_configuration: {
    bucket,
    rule: { id: name, status: 'Enabled', filter: { prefix: 'old/' }, expiration: { days: 1 } },
  },
  aws_s3_bucket_notification: { bucket, eventbridge: true },
  aws_s3_bucket_ownership_controls: { bucket, rule: { object_ownership: 'ObjectWriter' } },
  aws_s3_bucket_policy: { bucket, policy },
  aws_s3_bucket_public_access_block: { bucket },
  aws_s3_bucket_server_side_encryption_configuration: {
    bucket,
    rule: { apply_server_side_encryption_by_default: { sse_algorithm: 'AES256' } },
  },
  aws_s3_bucket_versioning: { bucket, versioning_configuration: { status: 'Enabled' } },
  aws_s3_bucket_website_configuration: { bucket, index_document: { suffix: 'index.html' } },
  aws_s3_object: { bucket, key: 'code/one.zip', content_base64: EMPTY_ZIP },
  aws_sagemaker_endpoint_configuration: {
    name,
    production_variants: {
      variant_name: name,
      model_name: ref('sagemaker_model'),
      initial_instance_count: 1,
      instance_type: 'ml.t2.medium',
    },
  },
  aws_sagemaker_model: { name, execution_role_arn: ROLE, primary_container: { image: 'app' } },
  aws_sagemaker_model_package_group: { model_package_group_name: name },
  aws_scheduler_schedule: {
    name,
    schedule_expression: 'rate(1 hour)',
    flexible_time_window: { mode: 'OFF' },
    target: { arn: TOPIC, role_arn: ROLE },
  },
  aws_scheduler_schedule_group: { name },
  aws_secretsmanager_secret_policy: { secret_arn: ref('secretsmanager_secret'), policy },
  aws_ses_configuration_set: { name },
  aws_ses_domain_identity: { domain: 'example.com' },
  aws_ses_email_identity: { email: 'one@example.com' },
  aws_ses_receipt_rule: { name, rule_set_name: ref('ses_receipt_rule_set') },
  aws_ses_receipt_rule_set: { rule_set_name: name },
  aws_ses_template: { name, subject: name, text: name, html: name },
  aws_sesv2_dedicated_ip_pool: { pool_name: name },
  aws_sesv2_email_identity: { email_identity: 'example.org' },
  aws_sfn_activity: { name },
  aws_sfn_state_machine: {
    name,
    role_arn: ROLE,
    definition: json({ StartAt: 'a', States: { a: { Type: 'Succeed' } } }),
  },
  aws_sns_topic: { name },
  aws_sns_topic_policy: { arn: TOPIC, policy },
  aws_sqs_queue: { name },
  aws_ssm_document: {
    name,
    document_type: 'Command',
    content: json({
      schemaVersion: '2.2',
      mainSteps: [{ action: 'aws:runShellScript', name, inputs: { runCommand: ['true'] } }],
    }),
  },
  aws_ssm_parameter: { name: '/app/one', type: 'String', value: 'a' },
  aws_swf_domain: { name, workflow_execution_retention_period_in_days: '1' },
}
