// The versions of one value. Our apply leaves it at `prior` or at `planned`, so any other value in
// state (`now`) was written by another run.
import { isDeepStrictEqual } from 'node:util'
import { childrenOf, isList, isRecord, scalarsOf, valueAt } from '../../support/json.js'
import { isRespelt } from '../../support/respelt.js'
import { masksAny } from '../masks.js'
import { expressionsOf, type Plan } from '../plan/plan.js'

interface Versions {
  prior: unknown
  planned: unknown
  /** The plan's `after_unknown` mask for the value. */
  unknown: unknown
  now: unknown
}

/**
 * Whether state has a value for an updated argument that only another run can have written.
 * Unplanned and computed attributes are ignored: any update may change those, such as an etag.
 */
export function hasForeignArgument(plan: Plan, address: string, now: unknown): boolean {
  const change = plan.changes.find((one) => one.address === address && !one.deposed)
  if (change?.action !== 'update') return false
  const versions = { prior: change.before, planned: change.after, unknown: change.unknown, now }
  const written = expressionsOf(plan, address)
  return childrenOf(now).some(([name, value]) => {
    // A plan has no expressions for `dynamic` blocks.
    const isArgument = valueAt(written, name) !== undefined || isList(value)
    return isArgument && isForeign(memberOf(versions, name))
  })
}

export function isForeignOutput(plan: Plan, address: string, now: unknown): boolean {
  const output = plan.outputs.find(({ name }) => `output.${name}` === address)
  return !output || (output.isKnown && !isDeepStrictEqual(output.after ?? null, now ?? null))
}

function isForeign(versions: Versions): boolean {
  const { prior, planned, unknown, now } = versions
  if (unknown === true || isSame(prior, planned)) return false
  if (isSame(now, prior) || isSame(now, planned)) return false
  const all = [prior, planned, now]
  // Compare members, not positions: a set is unordered, and an update may be only partly done.
  if (all.some((one) => isList(one) && one.length > 1)) {
    const own = new Set(scalarsOf([prior, planned]))
    return !masksAny(unknown) && scalarsOf(now).some((one) => one !== '' && !own.has(one))
  }
  if (!all.some((one) => isList(one) || isRecord(one))) return true
  return childrenOf(now).some(([key]) => isForeign(memberOf(versions, key)))
}

function memberOf({ prior, planned, unknown, now }: Versions, key: string | number): Versions {
  const at = (value: unknown) => valueAt(value, key)
  return { prior: at(prior), planned: at(planned), unknown: at(unknown), now: at(now) }
}

/** Older providers save an unset value as `""`, `false` or `0`. */
function isSame(a: unknown, b: unknown): boolean {
  return (!a && !b) || isRespelt(a, b)
}
