import { textAt, type Path } from '../support/json.js'
import { once } from '../support/lazy.js'
import { Redactor } from '../support/redactor.js'
import { copiedValues } from './copies.js'
import { isMasked, type Plan } from '../terraform/plan/plan.js'

/**
 * The name and namespace of a Kubernetes object or a Helm release, if the plan has both openly. A
 * Secret is often named after the user in its data, and its name is no more secret for that.
 */
export function publicNames(plan: Plan): (address: string) => string[] {
  // A name that was taken from a provider's copy of a secret has lost the mark.
  const copied = once(() => {
    const redactor = new Redactor()
    for (const value of plan.changes.flatMap(copiedValues)) redactor.add(value)
    return redactor
  })
  return (address) => unmarkedNames(plan, address).filter((name) => copied().redact(name) === name)
}

function unmarkedNames(plan: Plan, address: string): string[] {
  const changes = plan.changes.filter((change) => change.address === address)
  const holder = holderOfNames(changes[0]?.type ?? '')
  if (!holder) return []
  const paths = ['name', 'namespace'].map((key) => [...holder, key])
  const masks = changes.flatMap((change) => [change.beforeSensitive, change.afterSensitive])
  // If one is sensitive, the other may read the same.
  if (paths.some((path) => masks.some((mask) => isMasked(mask, path)))) return []
  return changes.flatMap(({ before, after }) =>
    paths.flatMap((path) => textAt(after ?? before, ...path) ?? []),
  )
}

function holderOfNames(type: string): Path | undefined {
  if (type === 'helm_release') return []
  if (type === 'kubernetes_manifest') return ['manifest', 'metadata']
  return type.startsWith('kubernetes_') ? ['metadata', 0] : undefined
}
