// Uses a digest to tell whether a resource is still planned with an earlier run's values, without
// storing them. Secrets are left out, since a weak one could be guessed from the digest.
import { createHash } from 'node:crypto'
import type { OperationEntry } from '../../journal/format.js'
import {
  childrenOf,
  formatPath,
  isList,
  isRecord,
  stringifyJson,
  valueAt,
  type Path,
} from '../../support/json.js'
import { masksOverlap, pathsIn } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

type Values = NonNullable<OperationEntry['values']>

/** `holdsSecret` also finds the copies of a secret that Terraform has not marked. */
export function valuesOf(change: ResourceChange, holdsSecret: (text: string) => boolean): Values {
  const masked = [...pathsIn(change.unknown), ...pathsIn(change.afterSensitive)].map(nameOf)
  const leaves = holdsSecret(stringifyJson(change.after))
    ? leavesOf(change.after, new Set(masked))
    : []
  const copies = leaves.flatMap(([name, value]) => (holdsSecret(stringifyJson(value)) ? name : []))
  const leftOut = [...new Set([...masked, ...copies])]
  return { digest: digestOf(change, leftOut), leftOut }
}

/** Whether a `written` argument is sensitive and unknown until apply. An ID could contain it. */
export function hasLateSecret(
  { unknown, afterSensitive }: ResourceChange,
  written: string[],
): boolean {
  return written.some((name) => masksOverlap(valueAt(unknown, name), valueAt(afterSensitive, name)))
}

/** Whether `change` has the operation's values. Undefined if the journal has no digest. */
export function hasSameValues({ values }: OperationEntry, change: ResourceChange) {
  return values && values.digest === digestOf(change, values.leftOut)
}

/** Whether the digest covers the value at a path. */
export function isInDigest({ values }: OperationEntry, path: Path): boolean {
  return path.every((_, end) => values?.leftOut.includes(nameOf(path.slice(0, end + 1))) === false)
}

function digestOf({ type, after }: ResourceChange, leftOut: string[]): string {
  // Users often raise `timeouts` after a slow create, and that does not change the object.
  const leaves = leavesOf(after, new Set([...leftOut, nameOf(['timeouts'])]))
  return hash(stringifyJson([type, leaves]), 16)
}

/** Each value that is set, with the hash of its path. */
function leavesOf(value: unknown, leftOut: Set<string>, path: Path = []): [string, unknown][] {
  if (value === null || leftOut.has(nameOf(path))) return []
  if (!isRecord(value) && !isList(value)) return [[nameOf(path), value]]
  return childrenOf(value).flatMap(([key, inner]) => leavesOf(inner, leftOut, [...path, key]))
}

/** Map keys are the user's text and may be secret, so a path is stored as a hash too. */
const nameOf = (path: Path) => hash(formatPath(path), 6)

function hash(text: string, length: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length)
}
