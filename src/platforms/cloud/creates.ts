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

/** No import ID follows from their arguments, yet a second create fails, or sets the same again. */
const NEVER_TWICE = anyOf(
  'aws_(?:security_group|subnet|launch_template|secretsmanager_secret_version|wafv2_\\w+|a?lb_listener)',
  'aws_\\w+_(?:settings?|preferences|by_default|attachment|association|validation|public_access)',
  'aws_(?:iam_account_password_policy|(?:vpc_)?security_group_(?:\\w+_)?rule)',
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

/** For a create that has failed, of a type that may be `isKeyed` by its arguments. Only AWS's are known. */
export function mayLeaveTwin(
  { type, values, unknown, message }: Subject,
  isKeyed: boolean,
): boolean {
  // Where `name_prefix` can stand in for `name`, each create makes up a name that is not given.
  const unknowns = childrenOf(unknown).flatMap(([name, mask]) =>
    mask === true ? String(name) : [],
  )
  const hasPrefix = (name: string) =>
    `${name}_prefix` in values || unknowns.includes(`${name}_prefix`)
  const isUnique = isKeyed || harmOfReplacing(type) !== undefined || NEVER_TWICE.test(type)
  return (
    type.startsWith('aws_') && (!isUnique || unknowns.some(hasPrefix)) && REPLY_LOST.test(message)
  )
}
