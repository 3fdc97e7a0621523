import { isDeepStrictEqual } from 'node:util'
import { childrenOf, isList, isRecord, valueAt, type Path } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

/** Values from a plan, with the mask that marks which of them are unknown. */
export interface Values {
  known: unknown
  unknown?: unknown
}

export const before = (change: ResourceChange): Values => ({ known: change.before })
export const after = (change: ResourceChange): Values => ({
  known: change.after,
  unknown: change.unknown,
})

export const beforeAt = (change: ResourceChange, path: Path) => at(before(change), ...path)
export const afterAt = (change: ResourceChange, path: Path) => at(after(change), ...path)

/** Whether a change's new value at a path is known only after apply. */
export function isUnknownAfter(change: ResourceChange, path: Path): boolean {
  return afterAt(change, path).unknown === true
}

export function isSame(a: Values, b: Values): boolean {
  return b.unknown !== true && differences(a, b).length === 0
}

/**
 * The paths at which `actual` differs from the known values of `expected`. `lenient` is for
 * comparing a plan with a live object: older providers read an unset value back as `false` or `0`.
 */
export function differences(expected: Values, actual: Values, lenient = false): Path[] {
  return [...walk(expected, actual, lenient, [])]
}

/** Marks every unset value as unknown, since a provider may read a default back there. */
export function whereSet(values: Values): Values {
  const maskOf = (one: Values): unknown => {
    const { known, unknown } = one
    const isBranch = isList(known) || isRecord(known)
    const keys = childrenOf(known).map(([key]) => key)
    if (unknown === true || isUnset(known) || (isBranch && keys.length === 0)) return true
    if (!isBranch) return false
    if (isList(known)) return keys.map((key) => maskOf(at(one, key)))
    const masks = keys.map((key) => [key, maskOf(at(one, key))] as const)
    return Object.fromEntries([...childrenOf(unknown), ...masks])
  }
  return { known: values.known, unknown: maskOf(values) }
}

export function at(values: Values, ...path: Path): Values {
  const inside = ({ known, unknown }: Values, step: Path[number]): Values => ({
    known: valueAt(known, step),
    unknown: unknown === true || valueAt(unknown, step),
  })
  return path.reduce(inside, values)
}

function* walk(expected: Values, actual: Values, lenient: boolean, path: Path): Generator<Path> {
  if (expected.unknown === true) return
  if (actual.unknown === true) {
    yield path
    return
  }
  const [a, b] = [expected.known, actual.known]
  const isBranch = (value: unknown) => isList(value) || isRecord(value)
  if (![a, b].some(isBranch) || ![a, b].every((value) => isBranch(value) || isUnset(value))) {
    if (!isDeepStrictEqual(a, b) && !(isUnset(a, lenient) && isUnset(b, lenient))) yield path
    return
  }
  if (isReordered(expected, actual, lenient)) return
  const keys = new Set([a, b, actual.unknown].flatMap(childrenOf).map(([key]) => key))
  for (const key of keys) {
    // A member that is added or removed is a difference even if it is empty.
    const hasOne = (valueAt(a, key) === undefined) !== (valueAt(b, key) === undefined)
    const isEmpty = [a, b].some((side) => valueAt(side, key) === '')
    const masked = at(expected, key).unknown === true
    if (hasOne && isEmpty && !lenient && !masked && isRecord(a) && isRecord(b)) yield [...path, key]
    else yield* walk(at(expected, key), at(actual, key), lenient, [...path, key])
  }
}

function isUnset(value: unknown, lenient = false): boolean {
  return value === undefined || value === null || value === '' || (lenient && !value)
}

/** Whether two lists are the same set. Sets sort by value, so known values reorder them. */
function isReordered(expected: Values, actual: Values, lenient: boolean): boolean {
  const [a, b] = [expected.known, actual.known]
  if (!isList(a) || !isList(b) || a.length !== b.length || !masksAny(expected.unknown)) return false
  const fits = (i: number, j: number) =>
    walk(at(expected, i), at(actual, j), lenient, []).next().done
  // Bipartite matching: gives each expected member its own actual one, moving earlier pairs
  // if needed.
  const partner = new Map<number, number>()
  const place = (i: number, tried: Set<number>): boolean =>
    [i, ...b.keys()].some((j) => {
      if (tried.has(j) || !fits(i, j)) return false
      tried.add(j)
      const rival = partner.get(j)
      if (rival !== undefined && !place(rival, tried)) return false
      partner.set(j, i)
      return true
    })
  return [...a.keys()].every((i) => place(i, new Set()))
}
