// The values that a takeover changes, before and after, as they may be shown.
import type { LiveObject } from '../../platforms/observation.js'
import { MIRRORS, traitsOf } from '../../platforms/traits.js'
import type { Run } from '../../runtime/runtime.js'
import { isCredential } from '../../support/credentials.js'
import type { Difference } from '../../support/difference.js'
import {
  childrenOf,
  formatPath,
  isList,
  scalarsOf,
  stringifyJson,
  textAt,
  tryParseJson,
  valueAt,
  type Path,
} from '../../support/json.js'
import { maskedValues, masksAny } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { changedPaths } from '../contract/changes.js'
import { afterAt, differences, isUnknownAfter, type Values } from '../contract/compare.js'
import { hidingIn } from '../contract/describe.js'

const SENSITIVE = '(sensitive value)'
const UNKNOWN = '(known after apply)'
const UNSET = '(not set)'

/** Shorter values, such as `true`, are alike by chance. */
const SHORTEST_COPY = 6

/** These only tell a provider how to wait, so no object has them. */
const HOW_TO_WAIT = /^(?:timeouts|wait|wait_for_\w+)$/

interface Leaf {
  path: Path
  old: unknown
  next: Values
  isHidden?: boolean
}

/** Those of the update, or the replacement, that a plan has for an object once it is imported. */
export function differencesOf(run: Run, change: ResourceChange): Difference[] {
  if (change.action !== 'update' && change.action !== 'replace') return []
  return differencesAt(run, change, overwrittenPaths(change))
}

/** Those of a change at these paths. What `another` change of its resource marks is hidden too. */
export function differencesAt(
  run: Run,
  change: ResourceChange,
  paths: readonly Path[],
  another?: ResourceChange,
): Difference[] {
  const hide = hidingIn(another ? [change, another] : [change], masksAt)
  const copy = MIRRORS.get(change.type)?.copy
  const leaves = paths.flatMap((whole): Leaf[] => {
    const { path, isHidden } = hide(whole)
    const isNamed = [change.before, change.after].some((one) => isNamedAsCredential(one, path))
    return opened({
      // As the object's own API has it, and so as a patch of the same field does.
      path: path[0] === copy && path.length > 1 ? path.slice(1) : path,
      old: valueAt(change.before, ...path),
      next: afterAt(change, path),
      isHidden: isHidden || isNamed,
    })
  })
  return shown(run, leaves)
}

/** Those that a patch of the declared fields makes. */
export function overwritesOf(run: Run, object: LiveObject | undefined, change?: ResourceChange) {
  const marked = new Set(change && maskedValues(change.after, change.afterSensitive))
  const source = MIRRORS.get(change?.type ?? '')?.source
  const masks = [change?.beforeSensitive, change?.afterSensitive]
  const leaves = (object?.overwrites ?? []).flatMap(({ path, live, declared, isSecret }) => {
    // A value that the plan did not know has only its place to tell by.
    const isMarked =
      masksAt(masks, source ? [source, ...path] : path).some(masksAny) ||
      scalarsOf(declared).some((one) => marked.has(one))
    return opened({ path, old: live, next: { known: declared }, isHidden: isSecret || isMarked })
  })
  return shown(run, leaves)
}

function overwrittenPaths(change: ResourceChange): Path[] {
  const { type, action } = change
  const hasValue = (path: Path) => scalarsOf(valueAt(change.before, ...path)).some(Boolean)
  const overwritten = traitsOf(type).overwrites?.(change.before)
  const copy = MIRRORS.get(type)?.copy
  // Beside such a copy there is only what declares it, which an import leaves empty.
  const hasCopy = copy !== undefined && valueAt(change.before, copy) != null
  const paths = changedPaths(change).filter((path) => {
    const name = String(path[0])
    if (hasCopy ? name !== copy : HOW_TO_WAIT.test(name)) return false
    // What the provider works out is no news, but an old value that gives way to it may be.
    return !isUnknownAfter(change, path) || (action === 'update' && !overwritten && hasValue(path))
  })
  return [...paths, ...(overwritten ?? [])]
}

/** The masks at a path, for any index in it: a live list may have its members in another order. */
function masksAt(masks: unknown[], path: Path): unknown[] {
  const members = (mask: unknown): unknown[] => (isList(mask) ? mask : [mask])
  return path.reduce(
    (outer, step) =>
      outer.flatMap((mask) => {
        if (mask === true) return [true]
        if (typeof step === 'number') return members(mask)
        return members(mask).map((one) => one === true || valueAt(one, step))
      }),
    masks,
  )
}

/** Whether it is the value in a pair such as `{ name = "DB_PASSWORD", value = "…" }`. */
function isNamedAsCredential(values: unknown, path: Path): boolean {
  const pair = valueAt(values, ...path.slice(0, -1))
  const [name, value] = [textAt(pair, 'name'), textAt(pair, 'value')]
  return path.at(-1) === 'value' && isCredential(name ?? '', value ?? '')
}

/** A policy or the like is one long text, in which a reader would have to find what differs. */
function opened(leaf: Leaf): Leaf[] {
  const { path, old, next, isHidden } = leaf
  const [was, will] = [old, next.known].map((one) =>
    typeof one === 'string' ? tryParseJson(one) : undefined,
  )
  const isUnknown = next.unknown === true
  const areDocuments = childrenOf(was).length > 0 && (isUnknown || childrenOf(will).length > 0)
  if (isHidden || !areDocuments) return [leaf]
  const inner = isUnknown ? leavesOf(was) : differences({ known: was }, { known: will })
  return inner.map((rest) => ({
    path: [...path, ...rest],
    old: valueAt(was, ...rest),
    next: { known: valueAt(will, ...rest), unknown: next.unknown },
    isHidden: [was, will].some((values) => isNamedAsCredential(values, rest)),
  }))
}

function leavesOf(value: unknown): Path[] {
  const children = childrenOf(value)
  if (children.length === 0) return [[]]
  return children.flatMap(([key, child]) => leavesOf(child).map((rest) => [key, ...rest]))
}

/**
 * Nothing has marked the secrets of an object that was never ours. But a name may tell, and so may
 * a known secret that takes the place of one.
 */
function holdsSecret({ runtime }: Run, path: Path, given: unknown): boolean {
  const value =
    (typeof given === 'string' && /^\s*[{[]/.test(given) && tryParseJson(given)) || given
  return leavesOf(value).some((rest) => {
    const names = [...path, ...rest].filter((step) => typeof step === 'string')
    const isSecret = (text: string) =>
      names.some((name) => isCredential(name, text)) || runtime.secrets.redact(text) !== text
    return scalarsOf(valueAt(value, ...rest)).some(isSecret) || isNamedAsCredential(value, rest)
  })
}

function shown(run: Run, leaves: readonly Leaf[]): Difference[] {
  const showsValues = run.settings.planDetail === 'full'
  const byPath = new Map<string, Difference>()
  const isSecret = ({ path, old, next, isHidden }: Leaf) =>
    isHidden === true || [old, next.known].some((one) => holdsSecret(run, path, one))
  const secret = new Set(leaves.filter(isSecret))
  // A provider may have one value in two places, as in `tags` and `tags_all`, and mark only one.
  const olds = [...secret].flatMap(({ old }) => scalarsOf(old))
  const hidden = new Set(olds.filter(({ length }) => length >= SHORTEST_COPY))
  for (const leaf of leaves) {
    const { path, old, next } = leaf
    const hides = secret.has(leaf) || scalarsOf(old).some((one) => hidden.has(one))
    const spell = (value: unknown) => {
      if (value == null || (isList(value) && value.length === 0)) return UNSET
      return hides ? SENSITIVE : stringifyJson(value)
    }
    byPath.set(formatPath(path), {
      path: formatPath(path),
      before: showsValues ? spell(old) : null,
      after: showsValues ? (next.unknown === true ? UNKNOWN : spell(next.known)) : null,
    })
  }
  return [...byPath.values()]
}
