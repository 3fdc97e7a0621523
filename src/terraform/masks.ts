import { childrenOf, scalarsOf, valueAt, type Path } from '../support/json.js'

/** The scalars of `value` that a sensitivity mask covers. */
export function maskedValues(value: unknown, mask: unknown): string[] {
  if (mask === true) return scalarsOf(value)
  return childrenOf(mask).flatMap(([key, child]) => maskedValues(valueAt(value, key), child))
}

/** Whether any value is covered by both masks. */
export function masksOverlap(a: unknown, b: unknown): boolean {
  if (a === true) return masksAny(b)
  return childrenOf(a).some(([key, child]) => masksOverlap(child, b === true || valueAt(b, key)))
}

/** Whether a mask covers anything. */
export function masksAny(mask: unknown): boolean {
  return mask === true || childrenOf(mask).some(([, child]) => masksAny(child))
}

/** The places that a mask covers. */
export function pathsIn(mask: unknown, path: Path = []): Path[] {
  if (mask === true) return [path]
  return childrenOf(mask).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))
}
