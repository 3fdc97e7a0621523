import { isTag } from '../../platforms/traits.js'
import type { Path } from '../../support/json.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { after, at, before, differences, isSame, type Values } from './compare.js'

/** A later plan's update of an object that a recovery has waited for. */
export interface Update {
  agreed: ResourceChange
  change: ResourceChange
  /** The paths at which it takes back what was changed outside Terraform. */
  undone: Path[]
  /** Whether the configuration, not the provider, decides a value. */
  counts: (path: Path, side: 'before' | 'after') => boolean
}

/** Whether it would take back what someone did to the object meanwhile. */
export function undoesHotfix({ agreed, change, undone }: Update): boolean {
  return undone.some(
    (path) => at(after(change), ...path).unknown !== true && !isAddedTag(agreed, path),
  )
}

/** What the update of an import takes back. Of an object that state lacks, no plan reports drift. */
export function undoneByImport(change: ResourceChange, counts: Update['counts']): Path[] {
  return differences(before(change), after(change), true).filter(
    (path) => at(before(change), ...path).known != null && counts(path, 'before'),
  )
}

/** Whether it would only roll out again, with a new timestamp, what has just rolled out. */
export function repeatsRollout(update: Update, usesPlanTime: boolean): boolean {
  const { agreed, change, undone, counts } = update
  const paths = differences(before(change), after(change), true).filter(
    (path) => counts(path, 'after') && !isAddedTag(agreed, path),
  )
  if (paths.length === 0) return agreed.action === 'update' && undone.length > 0
  const isNow = (values: Values, path: Path) =>
    isSame(at(values, ...path), at(before(change), ...path))
  const isVolatile = (path: Path) =>
    at(after(change), ...path).unknown === true || (usesPlanTime && isNow(after(agreed), path))
  // An update can also run out of time before it is made, and its old object is then ready.
  return paths.every(isVolatile) && paths.some((path) => !isNow(before(agreed), path))
}

/** Whether it is a label or an annotation that the contract never had, as controllers add. */
function isAddedTag(agreed: ResourceChange, path: Path): boolean {
  const lacks = ({ known, unknown }: Values) => known == null && unknown !== true
  return isTag(path) && [before, after].every((side) => lacks(at(side(agreed), ...path)))
}
