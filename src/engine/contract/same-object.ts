// Whether two sets of values are of one object, or of it and a successor under the same address.
import { traitsOf } from '../../platforms/traits.js'
import { childrenOf, scalarsOf, textAt, valueAt } from '../../support/json.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

/** Attributes that an object gets when it is made, and keeps. */
const IDENTITY_MARK =
  /^(uid|uuid|unique_id|(time_)?creat(ed|e|ion)(_(at|on|date|time|timestamp))?)$/
/** An ID that is a hash of the arguments comes out the same again. */
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/

/** Undefined if a successor would look just the same. `values` are what the address has now. */
export function isSameObject(agreed: ResourceChange, values: unknown): boolean | undefined {
  const [then, now] = [marksOf(agreed, agreed.before), marksOf(agreed, values)]
  const shared = [...then].filter(([name]) => now.has(name))
  if (shared.some(([name, mark]) => now.get(name) !== mark)) return false
  const isTelling = ([name, mark]: [string, string]) => name !== 'id' || isGenerated(agreed, mark)
  return shared.some(isTelling) ? true : undefined
}

function marksOf({ type, action, unknown }: ResourceChange, values: unknown): Map<string, string> {
  const names = childrenOf(values)
    .map(([name]) => String(name))
    // One that a replacement knows beforehand is an argument.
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
