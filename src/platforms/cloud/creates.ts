// Types whose create does not simply make a new object, or fail because the name is taken.
import { childrenOf } from '../../support/json.js'
import type { Subject } from '../target.js'

const anyOf = (...patterns: string[]) => new RegExp(`^(?:${patterns.join('|')})$`)

/** Their API's create is a put: it writes over an object of that name, or hands that one back. */
const TAKES_OVER = anyOf(
  'aws_(?:sns_topic|ecs_cluster|s3_object|s3_bucket_\\w+)',
  'aws_iam_(?:role|user|group)_policy',
  'aws_(?:sns_topic|sqs_queue|kms_key|secretsmanager_secret|ecr_(?:lifecycle|repository))_policy',
  'aws_cloudwatch_(?:event_(?:rule|target)|(?:metric|composite)_alarm|dashboard)',
  'aws_cloudwatch_log_(?:(?:metric|subscription)_filter|resource_policy)',
  'aws_(?:appautoscaling_(?:target|policy)|autoscaling_policy|default_\\w+)',
  'google_(?:storage_bucket_object|project_service|\\w+_iam_(?:policy|binding))',
  'vault_(?:policy|generic_secret|kv_secret|kv_secret_v2)',
)

/** A create hands back an existing object only if that has the same values. */
const FINDS_ITS_LIKE = anyOf(
  'aws_(?:sqs_queue|lb|alb|a?lb_target_group|sfn_state_machine)',
  'aws_iam_(?:role|user|group)_policy_attachment',
  'google_\\w+_iam_member',
)

/** A deleted object keeps its name for days, or for good. */
const KEEPS_ITS_NAME = anyOf(
  'aws_secretsmanager_secret',
  'azurerm_key_vault(?:_(?:secret|key|certificate))?',
  'google_(?:project|(?:project|organization)_iam_custom_role|kms_(?:key_ring|crypto_key))',
  'google_iam_workload_identity_pool(?:_provider)?',
)

/** Those among all these that take a while to get ready. */
const SLOW = anyOf('aws_(?:a?lb|ecs_cluster)', 'azurerm_key_vault', 'google_project(?:_service)?')

/** Each create makes another, under an ID of its own. A name, if it has one, need not be unique. */
const NAMELESS = anyOf(
  'aws_(?:vpc|eip|(?:nat|internet|vpn|ec2_transit)_gateway|route_table|network_(?:interface|acl))',
  'aws_(?:vpc_(?:endpoint|peering_connection)|vpn_connection|route53_(?:zone|health_check))',
  'aws_(?:instance|spot_\\w+_request|ebs_(?:volume|snapshot)|(?:efs|fsx_\\w+)_file_system)',
  'aws_(?:kms_key|acm_certificate|iam_access_key|cognito_user_pool(?:_client)?|ecs_task_definition)',
  'aws_(?:cloudfront_distribution|api_gateway_rest_api|apigatewayv2_api|emr_cluster|transfer_server)',
)

const REPLY_LOST =
  /connection reset|broken pipe|\bEOF\b|awaiting (?:response )?headers|read tcp \S+ .*time(?:d )?out/

export function takesOver(type: string): boolean {
  return TAKES_OVER.test(type)
}

/** Why a retry must not destroy what a failed create has left tainted; undefined if it may. */
export function harmOfReplacing(type: string): string | undefined {
  if (KEEPS_ITS_NAME.test(type)) return 'its name would stay taken'
  return takesOver(type) || FINDS_ITS_LIKE.test(type)
    ? 'its create may have been handed an object that was there before'
    : undefined
}

export function isSlow(type: string): boolean {
  return SLOW.test(type)
}

/** For a create that has failed. Only AWS's types are known well enough. */
export function mayLeaveTwin({ type, values, unknown, message }: Subject): boolean {
  // Where `name_prefix` can stand in for `name`, each create makes up a name that is not given.
  const unknowns = childrenOf(unknown).flatMap(([name, mask]) =>
    mask === true ? String(name) : [],
  )
  const hasPrefix = (name: string) =>
    `${name}_prefix` in values || unknowns.includes(`${name}_prefix`)
  const isNameless = NAMELESS.test(type) || (type.startsWith('aws_') && unknowns.some(hasPrefix))
  return isNameless && REPLY_LOST.test(message)
}
