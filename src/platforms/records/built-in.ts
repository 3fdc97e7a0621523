// The records that come with tf-recover. docs/types.md says where they are from.
import { recordsIn, type Group } from './group.js'
import type { TypeRecord } from './record.js'
import { awsImportIds } from './vendors/aws/import-ids.js'
import { awsOthers } from './vendors/aws/others.js'
import { awsStatuses } from './vendors/aws/statuses.js'
import { azure } from './vendors/azure.js'
import { googleOthers } from './vendors/google/others.js'
import { googleStatuses } from './vendors/google/statuses.js'
import { ibm } from './vendors/ibm.js'
import { kubernetes } from './vendors/kubernetes.js'
import { others } from './vendors/others.js'
import { vault } from './vendors/vault.js'

export const GROUPS: readonly Group[] = [
  ...[awsImportIds, awsOthers, awsStatuses, googleOthers, googleStatuses].flat(),
  ...[azure, ibm, kubernetes, others, vault].flat(),
]

const DEFAULTS: readonly [RegExp, TypeRecord][] = [
  // An ID follows from names, and a create fails if it finds an object under that ID.
  [/^azurerm_/, { naming: 'unique' }],
  // One implementation serves them all. It reads the policy, changes it and writes it back.
  [
    /^google_\w+_iam_(?:member|binding|policy|audit_config)$/,
    { naming: 'put', namedBy: [], isWhole: true, isReadyAtOnce: true },
  ],
  // Where a resource has a wait, the inspector's word on that comes first.
  [
    /^kubernetes_/,
    { naming: 'unique', namedBy: ['metadata.name'], isWhole: true, isReadyAtOnce: true },
  ],
]

/** Made on first use, so that a run which asks for no record does not pay for it. */
let byType: ReadonlyMap<string, TypeRecord> | undefined

export function builtInRecordOf(type: string): TypeRecord {
  byType ??= new Map(GROUPS.flatMap(recordsIn))
  const own = byType.get(type)
  const [, defaults] = DEFAULTS.find(([pattern]) => pattern.test(type)) ?? []
  // A built-in record that has a `naming` lists each argument that may be made up.
  return { ...defaults, ...(own?.naming && { namedBy: [] }), ...own }
}
