// Tells whether two sets of values belong to one object, or to an object and its replacement.
import { traitsOf } from '../../platforms/traits.js'
import { childrenOf, scalarsOf, textAt, valueAt } from '../../support/json.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

/** Attributes that an object gets when it is made, and keeps. */
const IDENTITY_MARK =
  /^(uid|uuid|unique_id|(time_)?creat(ed|e|ion)(_(at|on|date|time|timestamp))?)$/
/** An ID that hashes the arguments is the same for a replacement, so it proves nothing. */
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/

/** `values` are the address's current ones. Undefined if a replacement would look the same. */
export function provesSameObject(agreed: ResourceChange, values: unknown): boolean | undefined {
  const [then, now] = [marksOf(agreed, agreed.before), marksOf(agreed, values)]
  const shared = [...then].filter(([name]) => now.has(name))
  if (shared.some(([name, mark]) => now.get(name) !== mark)) return false
  const isTelling = ([name, mark]: [string, string]) => name !== 'id' || isGenerated(agreed, mark)
  return shared.some(isTelling) ? true : undefined
}

function marksOf({ type, action, unknown }: ResourceChange, values: unknown): Map<string, string> {
  const names = childrenOf(values)
    .map(([name]) => String(name))
    // If a replacement's plan already knows the value, it is an argument and identifies nothing.
    .filter((name) => IDENTITY_MARK.test(name) && (action !== 'replace' || valueAt(unknown, name)))
  const marks = [
    ...['id', ...names].map((name) => [name, textAt(values, name)] as const),
    ['uid', traitsOf(type).versionOf?.(values).uid] as const,
  ]
  return new Map(marks.flatMap(([name, mark]) => (mark === undefined ? [] : [[name, mark]])))
}

function isGenerated({ after, before }: ResourceChange, id: string): boolean {
  const parts = new Set([id, ...id.split(/[/:,|@]/)])
  const isInId = (value: string) => parts.has(value) || (value.length > 3 && id.includes(value))
  const others = childrenOf(after ?? before).filter(([name]) => name !== 'id')
  return /\d/.test(id) && !DIGEST.test(id) && !others.some(([, one]) => scalarsOf(one).some(isInId))
}
