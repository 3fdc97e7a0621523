// How a live object compares with a body that declares it.
import { isCredential } from '../../../support/credentials.js'
import {
  childrenOf,
  isList,
  isRecord,
  stringifyJson,
  textAt,
  valueAt,
  type Path,
} from '../../../support/json.js'
import type { Overwrite } from '../../observation.js'

/** Whether a live object has every declared value. Whatever else it has does not matter. */
export function hasDeclared(live: unknown, declared: unknown): boolean {
  if (!isList(declared) && !isRecord(declared)) {
    // The server leaves out most values that are empty, zero or false.
    return live === undefined ? !declared : isSameScalar(live, declared)
  }
  if (isList(declared) && childrenOf(live).length !== declared.length) return false
  return childrenOf(declared).every(([key, value]) => hasDeclared(valueAt(live, key), value))
}

/** The declared values that a live object lacks. */
export function overwritesIn(live: unknown, declared: unknown, path: Path = []): Overwrite[] {
  const [has, wanted] = [valueAt(live, ...path), valueAt(declared, ...path)]
  if (hasDeclared(has, wanted)) return []
  const isAlike = isRecord(wanted) || (isList(wanted) && childrenOf(has).length === wanted.length)
  if (isAlike)
    return childrenOf(wanted).flatMap(([key]) => overwritesIn(live, declared, [...path, key]))
  // As a container's variables have, a value may have its name beside it.
  const name = path.at(-1) === 'value' ? textAt(live, ...path.slice(0, -1), 'name') : undefined
  const isSecret =
    (valueAt(live, 'kind') === 'Secret' && path[0] !== 'metadata') ||
    isCredential(name ?? '', textAt(live, ...path) ?? '')
  return [{ path, live: has, declared: wanted, isSecret }]
}

/** Whether two scalars differ at most in type, as `80` and `"80"` do. */
export function isSameScalar(a: unknown, b: unknown): boolean {
  const spell = (value: unknown) => (typeof value === 'string' ? value : stringifyJson(value))
  return a !== undefined && spell(a) === spell(b)
}
