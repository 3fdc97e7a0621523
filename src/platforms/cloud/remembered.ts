import { isRecord, valueAt, type Path } from '../../support/json.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

/** Google's provider keeps these for itself, and an import gives them their defaults. */
const SWITCHES = /^deletion_(?:protection|policy)$/
/** Of these it reads only the keys that state has already. `effective_…` has all of the object's. */
const SUBSETS = /^(?:terraform_|resource_)?(labels|annotations)$/

/** Whether a value that an import preview would change says nothing of the object. */
export function isOnlyRemembered({ type, after }: ResourceChange, path: Path): boolean {
  if (!type.startsWith('google_')) return false
  if (path.length === 1 && SWITCHES.test(String(path[0]))) return true
  return path.some((step, index) => {
    const kind = SUBSETS.exec(String(step))?.[1]
    return kind && isRecord(valueAt(after, ...path.slice(0, index), `effective_${kind}`))
  })
}
