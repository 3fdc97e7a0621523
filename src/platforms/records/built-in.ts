// The records that come with tf-recover. docs/types.md says where they are from.
import { groups, wildcards } from '../../../records/compiled.js'
import { once } from '../../support/lazy.js'
import type { TypeRecord } from './record.js'

/** By type. Made on first use, so that a run which asks for no record does not pay for it. */
export const builtInRecords = once(
  (): ReadonlyMap<string, TypeRecord> =>
    new Map(groups().flatMap(([types, record]) => types.split(' ').map((type) => [type, record]))),
)

export function builtInRecordOf(type: string): TypeRecord {
  return builtInRecords().get(type) ?? wildcards.find(([pattern]) => pattern.test(type))?.[1] ?? {}
}
