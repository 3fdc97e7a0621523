// An apply leaves each value that it changes as it was or as it was planned. A third is another run's.
import { isDeepStrictEqual } from 'node:util'
import { childrenOf, isList, isRecord, scalarsOf, valueAt } from '../../support/json.js'
import { isRespelt } from '../../support/respelt.js'
import { masksAny } from '../masks.js'
import { expressionsOf, type Plan } from '../plan/plan.js'

interface Versions {
  prior: unknown
  planned: unknown
  /** The mask of what the plan did not know. */
  unknown: unknown
  now: unknown
}

/** What the plan leaves alone, or the provider computes, may change in any update: an etag does. */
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
  // A set has no order, and an update may stop between two of its members.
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
