import { scalarsOf, textAt, valueAt } from '../../support/json.js'
import { isMasked, masksAny } from '../../terraform/plan/plan.js'
import type { Subject } from '../target.js'

/** An ID is these attributes in braces, filled in from the plan. */
const TEMPLATES = new Map(
  Object.entries({
    aws_api_gateway_domain_name: '{domain_name}',
    aws_athena_workgroup: '{name}',
    aws_autoscaling_group: '{name}',
    aws_backup_vault: '{name}',
    aws_cloudformation_stack: '{name}',
    aws_cloudwatch_event_bus: '{name}',
    aws_cloudwatch_log_group: '{name}',
    aws_cloudwatch_log_stream: '{log_group_name}:{name}',
    aws_codecommit_repository: '{repository_name}',
    aws_db_instance: '{identifier}',
    aws_db_option_group: '{name}',
    aws_db_parameter_group: '{name}',
    aws_db_subnet_group: '{name}',
    aws_dynamodb_table: '{name}',
    aws_ecr_repository: '{name}',
    aws_ecs_cluster: '{name}',
    aws_eks_access_entry: '{cluster_name}:{principal_arn}',
    aws_eks_addon: '{cluster_name}:{addon_name}',
    aws_eks_cluster: '{name}',
    aws_eks_fargate_profile: '{cluster_name}:{fargate_profile_name}',
    aws_eks_node_group: '{cluster_name}:{node_group_name}',
    aws_elasticache_cluster: '{cluster_id}',
    aws_elasticache_parameter_group: '{name}',
    aws_elasticache_replication_group: '{replication_group_id}',
    aws_elasticache_subnet_group: '{name}',
    aws_elb: '{name}',
    aws_glue_job: '{name}',
    aws_iam_group: '{name}',
    aws_iam_instance_profile: '{name}',
    aws_iam_role: '{name}',
    aws_iam_user: '{name}',
    aws_key_pair: '{key_name}',
    aws_kinesis_stream: '{name}',
    aws_kms_alias: '{name}',
    aws_lambda_alias: '{function_name}/{name}',
    aws_lambda_function: '{function_name}',
    aws_launch_configuration: '{name}',
    aws_rds_cluster: '{cluster_identifier}',
    aws_rds_cluster_instance: '{identifier}',
    aws_rds_cluster_parameter_group: '{name}',
    aws_redshift_cluster: '{cluster_identifier}',
    aws_s3_bucket: '{bucket}',
    aws_ssm_document: '{name}',
    aws_ssm_parameter: '{name}',
    github_repository: '{name}',
    google_bigquery_dataset: 'projects/{project}/datasets/{dataset_id}',
    google_project: '{project_id}',
    google_pubsub_subscription: 'projects/{project}/subscriptions/{name}',
    google_pubsub_topic: 'projects/{project}/topics/{name}',
    google_service_account:
      'projects/{project}/serviceAccounts/{account_id}@{project}.iam.gserviceaccount.com',
    google_storage_bucket: '{name}',
  }),
)

const PLACEHOLDER = /\{(\w+)\}/g

export interface Key {
  /** Undefined unless all that picks the object is known: a part of an ID may find a namesake. */
  id: string | undefined
  /** The same for two resources only if they have the same object. */
  name: string | undefined
  /** A newer plan may give an ID, or a fuller one. */
  lacksValues: boolean
}

const NO_KEY: Key = { id: undefined, name: undefined, lacksValues: true }

/** What a resource's own values say of its object; undefined if its type is not keyed by them. */
export async function keyOf(subject: Subject): Promise<Key | undefined> {
  const { type, values, unknown } = subject
  const template = templateOf(subject)
  if (template === undefined) return undefined
  const names = [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name)
  if (names.some((name) => textAt(values, name) === undefined)) return NO_KEY
  const name = template.replace(PLACEHOLDER, (_, attribute: string) => String(values[attribute]))

  if (type === 'google_storage_bucket') {
    // The project is unknown too where it is left to the provider, and then the name is enough.
    const project = textAt(values, 'project')
    const lacksValues = isMasked(unknown, ['project'])
    return { id: project === undefined ? name : `${project}/${name}`, name, lacksValues }
  }
  if (!hasOwnRegion(subject)) return { id: name, name, lacksValues: false }
  if (isMasked(unknown, ['region'])) return NO_KEY
  const region = textAt(values, 'region')
  const id = region === undefined ? name : `${name}@${region}`
  if (type === 'aws_cloudwatch_log_stream' && region !== undefined) {
    // Its importer takes the suffix for a part of the name, so it reaches only the provider's region.
    const args = subject.message ? await subject.providerArguments().catch(() => ({})) : {}
    return {
      id: textAt(args, 'region') === region ? name : undefined,
      name: id,
      lacksValues: false,
    }
  }
  // A bucket's name is taken in every region at once.
  return { id, name: type === 'aws_s3_bucket' ? name : id, lacksValues: false }
}

/** An ID that a person fills in needs the region as much as one that is derived. */
export function idPlaceholder(subject: Subject): string | undefined {
  const region = hasOwnRegion(subject) && textAt(subject.values, 'region')
  return region ? `ID@${region}` : undefined
}

function templateOf({ type, values, unknown }: Subject): string | undefined {
  if (type === 'aws_api_gateway_domain_name') {
    // A private domain may share its name with a public one. Only its creation tells its ID.
    const types = ['endpoint_configuration', 0, 'types']
    const isPrivate = scalarsOf(valueAt(values, ...types)).includes('PRIVATE')
    if (isPrivate || masksAny(valueAt(unknown, ...types))) return '{domain_name}/{domain_name_id}'
  }
  if (type === 'google_service_account') {
    // The project `example.com:shop` has its accounts at `shop.example.com`.
    const [domain, project] = textAt(values, 'project')?.split(':') ?? []
    if (project) return TEMPLATES.get(type)?.replace('@{project}', `@${project}.${domain ?? ''}`)
  }
  return TEMPLATES.get(type)
}

/**
 * From version 6 of the AWS provider, a resource may be in another region than its provider, and an
 * ID without `@REGION` is looked for in the provider's. Global types have no `region`. Before that
 * version, a bucket has one that is only computed, and no ID takes the suffix.
 */
function hasOwnRegion({ type, providerVersion = '' }: Subject): boolean {
  return type.startsWith('aws_') && !/^[0-5]\./.test(providerVersion)
}
