// The old and new values that a takeover changes, with secrets hidden.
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

/** Shorter values, such as `true`, would match a secret by chance. */
const SHORTEST_COPY = 6

/** These arguments only tell a provider how to wait, and are not stored on the object. */
const HOW_TO_WAIT = /^(?:timeouts|wait|wait_for_\w+)$/

interface Leaf {
  path: Path
  old: unknown
  next: Values
  isHidden?: boolean
}

/** What the planned update or replacement of a newly imported object would change. */
export function differencesOf(run: Run, change: ResourceChange): Difference[] {
  if (change.action !== 'update' && change.action !== 'replace') return []
  return differencesAt(run, change, overwrittenPaths(change))
}

/** The differences of a change at these paths. Also hides what is sensitive in `another`. */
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
      // Spell the path as the object's API does, so that it matches a patch of the same field.
      path: path[0] === copy && path.length > 1 ? path.slice(1) : path,
      old: valueAt(change.before, ...path),
      next: afterAt(change, path),
      isHidden: isHidden || isNamed,
    })
  })
  return shown(run, leaves)
}

/** What a patch of the declared fields would change. */
export function overwritesOf(run: Run, object: LiveObject | undefined, change?: ResourceChange) {
  const marked = new Set(change && maskedValues(change.after, change.afterSensitive))
  const source = MIRRORS.get(change?.type ?? '')?.source
  const masks = [change?.beforeSensitive, change?.afterSensitive]
  const leaves = (object?.overwrites ?? []).flatMap(({ path, live, declared, isSecret }) => {
    // A value that was unknown in the plan can be found sensitive only by its path.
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
  // If the provider keeps a copy of the live object, compare only that: an import leaves
  // the rest empty.
  const hasCopy = copy !== undefined && valueAt(change.before, copy) != null
  const paths = changedPaths(change).filter((path) => {
    const name = String(path[0])
    if (hasCopy ? name !== copy : HOW_TO_WAIT.test(name)) return false
    // Leave out a computed value, unless an update would replace an existing value with it.
    return !isUnknownAfter(change, path) || (action === 'update' && !overwritten && hasValue(path))
  })
  return [...paths, ...(overwritten ?? [])]
}

/** The masks at a path, trying every list index, since a live list may be in another order. */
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

/** Whether the path is the value in a pair such as `{ name = "DB_PASSWORD", value = "…" }`. */
function isNamedAsCredential(values: unknown, path: Path): boolean {
  const pair = valueAt(values, ...path.slice(0, -1))
  const [name, value] = [textAt(pair, 'name'), textAt(pair, 'value')]
  return path.at(-1) === 'value' && isCredential(name ?? '', value ?? '')
}

/** Splits a JSON string, such as a policy, into the fields that differ, for readability. */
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
 * Terraform has marked nothing as sensitive on an object that it never managed. So treat a value as
 * secret if its name suggests a credential, or if it contains a known secret.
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
