import { traitsOf } from '../platforms/traits.js'
import { textAt } from '../support/json.js'
import { once } from '../support/lazy.js'
import { Redactor } from '../support/redactor.js'
import { isMasked, type Plan } from '../terraform/plan/plan.js'
import { copiedValues } from './hidden-places.js'

/**
 * The name and namespace of a resource's object, if neither is sensitive in the plan. A Secret is
 * often named after the user in its data, which does not make its name secret.
 */
export function publicNames(plan: Plan): (address: string) => string[] {
  // A name taken from a provider's copy of a secret is secret, although it is not marked.
  const copied = once(() => new Redactor(plan.changes.flatMap(copiedValues)))
  return (address) => unmarkedNames(plan, address).filter((name) => !copied().finds(name))
}

function unmarkedNames(plan: Plan, address: string): string[] {
  const changes = plan.changes.filter((change) => change.address === address)
  const type = changes[0]?.type ?? ''
  const paths = traitsOf(type).namePaths?.(type) ?? []
  const masks = changes.flatMap((change) => [change.beforeSensitive, change.afterSensitive])
  // If the name or the namespace is sensitive, hide both: the other may have the same value.
  if (paths.some((path) => masks.some((mask) => isMasked(mask, path)))) return []
  return changes.flatMap(({ before, after }) =>
    paths.flatMap((path) => textAt(after ?? before, ...path) ?? []),
  )
}
