// Works out why a plan changes a value: new work, or a difference that every plan shows.
import { isTag } from '../../platforms/traits.js'
import { valueAt, type Path } from '../../support/json.js'
import { expressionsOf, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import {
  after,
  afterAt,
  before,
  beforeAt,
  differences,
  isSame,
  isUnknownAfter,
  type Values,
} from './compare.js'

/** The context for judging a change. */
export interface Basis {
  /** The same resource's change in the contract, if there is one. */
  agreed?: ResourceChange
  /** Whether the configuration, and not the provider, decides a value. */
  counts(path: Path): boolean
  /** The configuration calls `plantimestamp()`, which is known in each plan and never the same. */
  usesPlanTime: boolean
  /** Excuses a value that the agreed change also set, as one that the object never returns. */
  mayResend?: boolean
  /** Which known values may come from `plantimestamp()`. Default: any that differ from `agreed`. */
  mayBePlanTime?(path: Path): boolean
}

export function changedPaths(change: ResourceChange): Path[] {
  return differences(before(change), after(change), true)
}

export function touches(change: ResourceChange, path: Path): boolean {
  return !isSame(beforeAt(change, path), afterAt(change, path))
}

/** Whether the change is caused only by values that differ in every plan, like `timestamp()`. */
export function isVolatile(change: ResourceChange, basis: Basis): boolean {
  const { agreed, usesPlanTime, mayResend = false } = basis
  if (change.action !== 'update' && change.action !== 'replace') return false
  if (change.reason === 'replace_because_tainted') return false
  return changedPaths(change).every((path) => {
    const value = afterAt(change, path)
    if (value.unknown === true || !basis.counts(path)) return true
    if (basis.mayBePlanTime) return usesPlanTime && basis.mayBePlanTime(path)
    const isAgreed = agreed && differences(afterAt(agreed, path), value, true).length === 0
    return isAgreed ? mayResend : usesPlanTime
  })
}

/** Whether an update would revert someone's edits, at the `undone` paths, to an awaited object. */
export function undoesHotfix(agreed: ResourceChange, change: ResourceChange, undone: Path[]) {
  return undone.some((path) => !isUnknownAfter(change, path) && !isAddedTag(agreed, path))
}

/** Whether an update would only roll out again, with a new timestamp, what has just rolled out. */
export function repeatsRollout(
  change: ResourceChange,
  basis: Basis & { agreed: ResourceChange },
  undone: Path[],
): boolean {
  const { agreed } = basis
  const counts = (path: Path) => basis.counts(path) && !isAddedTag(agreed, path)
  const paths = changedPaths(change).filter(counts)
  if (paths.length === 0) return agreed.action === 'update' && undone.length > 0
  // An update can time out before it reaches the object, which then looks ready with old values.
  const hasLanded = (path: Path) => !isSame(beforeAt(agreed, path), beforeAt(change, path))
  const hasAgreedValue = (path: Path) => isSame(afterAt(agreed, path), beforeAt(change, path))
  return (
    isVolatile(change, { ...basis, counts, mayBePlanTime: hasAgreedValue }) && paths.some(hasLanded)
  )
}

/** Whether the path is a label or annotation that the contract never had, as controllers add. */
function isAddedTag(agreed: ResourceChange, path: Path): boolean {
  const lacks = ({ known, unknown }: Values) => known == null && unknown !== true
  return isTag(path) && [beforeAt, afterAt].every((sideAt) => lacks(sideAt(agreed, path)))
}

/** Whether the provider computes an attribute, because the resource's block does not set it. */
export function isLeftToProvider(plan: Plan, change: ResourceChange, [name = '', ...rest]: Path) {
  const isUnknown = isUnknownAfter(change, [name, ...rest])
  return isUnknown && valueAt(expressionsOf(plan, change.address), name) === undefined
}
