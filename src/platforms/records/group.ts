import type { TypeRecord } from './record.js'

/** Types that share some fields of their records. A type is in one group only. */
export interface Group extends TypeRecord {
  /** Their names, with white space between. Or each with its import ID, or with its other fields. */
  types: string | Readonly<Record<string, string | TypeRecord>>
}

export function recordsIn({ types, ...shared }: Group): [string, TypeRecord][] {
  if (typeof types === 'string') return (types.match(/\S+/g) ?? []).map((type) => [type, shared])
  return Object.entries(types).map(([type, own]) => [
    type,
    { ...shared, ...(typeof own === 'string' ? { importId: own } : own) },
  ])
}
