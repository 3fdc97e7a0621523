import { traitsOf } from '../platforms/traits.js'
import { textAt } from '../support/json.js'
import { once } from '../support/lazy.js'
import { Redactor } from '../support/redactor.js'
import { isMasked, type Plan } from '../terraform/plan/plan.js'
import { copiedValues } from './hidden-places.js'

/**
 * The name and namespace of a resource's object, if the plan has both openly. A
 * Secret is often named after the user in its data, and its name is no more secret for that.
 */
export function publicNames(plan: Plan): (address: string) => string[] {
  // A name that was taken from a provider's copy of a secret has lost the mark.
  const copied = once(() => new Redactor(plan.changes.flatMap(copiedValues)))
  return (address) => unmarkedNames(plan, address).filter((name) => !copied().finds(name))
}

function unmarkedNames(plan: Plan, address: string): string[] {
  const changes = plan.changes.filter((change) => change.address === address)
  const type = changes[0]?.type ?? ''
  const paths = traitsOf(type).namePaths?.(type) ?? []
  const masks = changes.flatMap((change) => [change.beforeSensitive, change.afterSensitive])
  // If one is sensitive, the other may read the same.
  if (paths.some((path) => masks.some((mask) => isMasked(mask, path)))) return []
  return changes.flatMap(({ before, after }) =>
    paths.flatMap((path) => textAt(after ?? before, ...path) ?? []),
  )
}
