import type { TypeRecord } from '../src/platforms/records/record.js'

/** For a type that no group has. The first that matches decides. */
export const wildcards: readonly [RegExp, TypeRecord][]

/** Types, with spaces between, and the record that each of them has. */
export function groups(): [string, TypeRecord][]
