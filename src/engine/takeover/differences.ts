// The values that a takeover changes, before and after, as they may be shown.
import type { LiveObject } from '../../platforms/sighting.js'
import { MIRRORS, traitsOf } from '../../platforms/traits.js'
import type { Difference } from '../../support/difference.js'
import type { Run } from '../../runtime/runtime.js'
import { hiddenAt, hiddenPlacesOf } from '../../secrets/hidden-places.js'
import { isCredential } from '../../support/credentials.js'
import { childrenOf, formatPath, scalarsOf, stringifyJson } from '../../support/json.js'
import { tryParseJson, valueAt, type Path } from '../../support/json.js'
import { maskedValues } from '../../terraform/plan/masks.js'
import { isMasked, masksAny, type ResourceChange } from '../../terraform/plan/plan.js'
import { after, at, before, differences, type Values } from '../contract/compare.js'

const SENSITIVE = '(sensitive value)'
const UNKNOWN = '(known after apply)'
const UNSET = '(not set)'

interface Leaf {
  path: Path
  old: unknown
  next: Values
  isHidden?: boolean
}

/** Those of the update, or the replacement, that a plan has for an object once it is imported. */
export function differencesOf(run: Run, change: ResourceChange): Difference[] {
  const { type, action } = change
  if (action !== 'update' && action !== 'replace') return []
  const places = hiddenPlacesOf([change])
  const masks = [change.beforeSensitive, change.afterSensitive]
  const overwritten = traitsOf(type).overwrites?.(change.before) ?? []
  const mirror = MIRRORS.get(type)
  const paths = differences(before(change), after(change), true).filter((path) => {
    const [name] = path
    // It only declares what the mirror's copy shows, and an import leaves it empty.
    if (
      name === 'timeouts' ||
      (name === mirror?.source && valueAt(change.before, mirror?.copy ?? '') != null)
    )
      return false
    // What the provider works out is no news, but an old value that gives way to it may be.
    const isUnknown = at(after(change), ...path).unknown === true
    return (
      !isUnknown ||
      (action === 'update' && overwritten.length === 0 && !isEmpty(valueAt(change.before, ...path)))
    )
  })
  const leaves = [...paths, ...overwritten].flatMap((path): Leaf[] => {
    // The keys inside a sensitive value are a part of it.
    const end = path.findIndex((_, index) => {
      const outer = path.slice(0, index + 1)
      return masks.some((mask) => isMasked(mask, outer)) || hiddenAt(places, outer)?.hides
    })
    const holdsHidden =
      hiddenAt(places, path) ?? masks.some((mask) => masksAny(valueAt(mask, ...path)))
    const leaf = { path, old: valueAt(change.before, ...path), next: at(after(change), ...path) }
    if (end < 0 && !holdsHidden) return opened(leaf)
    return [{ ...leaf, path: end < 0 ? path : path.slice(0, end + 1), isHidden: true }]
  })
  return shown(run, leaves)
}

/** Those that a patch of the declared fields makes. */
export function overwritesOf(run: Run, object: LiveObject | undefined, change?: ResourceChange) {
  const marked = new Set(change && maskedValues(change.after, change.afterSensitive))
  const leaves = (object?.overwrites ?? []).map(({ path, live, declared, isSecret }) => ({
    ...{ path, old: live, next: { known: declared } },
    isHidden: isSecret || scalarsOf(declared).some((one) => marked.has(one)),
  }))
  return shown(
    run,
    leaves.flatMap((leaf) => (leaf.isHidden ? leaf : opened(leaf))),
  )
}

/** A policy or the like is one long text, in which a reader would have to find what differs. */
function opened(leaf: Leaf): Leaf[] {
  const { path, old, next } = leaf
  const [was, will] = [old, next.known].map((one) =>
    typeof one === 'string' ? tryParseJson(one) : undefined,
  )
  if (childrenOf(was).length === 0 || (childrenOf(will).length === 0 && next.unknown !== true))
    return [leaf]
  const inner = next.unknown === true ? leavesOf(was) : differences({ known: was }, { known: will })
  return inner.map((rest) => ({
    path: [...path, ...rest],
    old: valueAt(was, ...rest),
    next: { known: valueAt(will, ...rest), unknown: next.unknown },
  }))
}

function leavesOf(value: unknown): Path[] {
  const children = childrenOf(value)
  if (children.length === 0) return [[]]
  return children.flatMap(([key, child]) => leavesOf(child).map((rest) => [key, ...rest]))
}

function shown({ settings, runtime }: Run, leaves: readonly Leaf[]): Difference[] {
  const byPath = new Map<string, Difference>()
  for (const { path, old, next, isHidden } of leaves) {
    // Nothing has marked the secrets of an object that was never ours, but a name may tell, and so
    // may a known secret that takes its place.
    const isSecret = (value: unknown) =>
      scalarsOf(value).some(
        (text) => isCredential(String(path.at(-1)), text) || runtime.secrets.redact(text) !== text,
      )
    const hides = isHidden === true || isSecret(old) || isSecret(next.known)
    const spell = (value: unknown) =>
      value == null ? UNSET : hides ? SENSITIVE : stringifyJson(value)
    const values = settings.planDetail === 'full'
    byPath.set(formatPath(path), {
      path: formatPath(path),
      before: values ? spell(old) : null,
      after: values ? (next.unknown === true ? UNKNOWN : spell(next.known)) : null,
    })
  }
  return [...byPath.values()]
}

function isEmpty(value: unknown): boolean {
  return scalarsOf(value).every((text) => text === '')
}
