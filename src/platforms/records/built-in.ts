import { AWS_IDS } from '../cloud/aws-ids.js'
import { aws } from '../cloud/status/aws.js'
import { azure } from '../cloud/status/azure.js'
import { google } from '../cloud/status/google.js'
import { ibm } from '../cloud/status/ibm.js'
import type { TypeRecord } from './record.js'

const IDS: Record<string, string> = {
  ...AWS_IDS,
  github_repository: '{name}',
  google_bigquery_dataset: 'projects/{project}/datasets/{dataset_id}',
  google_project: '{project_id}',
  google_pubsub_subscription: 'projects/{project}/subscriptions/{name}',
  google_pubsub_topic: 'projects/{project}/topics/{name}',
  google_service_account:
    'projects/{project}/serviceAccounts/{account_id}@{project}.iam.gserviceaccount.com',
  google_storage_bucket: '{name}',
  vault_auth_backend: '{path|type}',
  vault_jwt_auth_backend: '{path}',
  vault_mount: '{path}',
  vault_policy: '{name}',
}

export function builtInRecordOf(type: string): TypeRecord {
  const tables = [aws, google, azure, ibm]
  const status = tables.flatMap(({ entries }) => entries).find(({ types }) => types.includes(type))
  return {
    importId: Object.hasOwn(IDS, type) ? IDS[type] : undefined,
    status,
    isStatusMisleading: tables.some(({ misleading }) => misleading.includes(type)),
    lateSteps: status?.unlessSet?.map((argument) => ({ argument, does: `apply ${argument}` })),
  }
}
