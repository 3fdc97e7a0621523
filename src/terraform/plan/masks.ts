import { childrenOf, scalarsOf, stringMapAt, textAt, valueAt } from '../../support/json.js'

/** The scalars of `value` that a sensitivity mask covers. */
export function maskedValues(value: unknown, mask: unknown): string[] {
  if (mask === true) return scalarsOf(value)
  return childrenOf(mask).flatMap(([key, child]) => maskedValues(valueAt(value, key), child))
}

/** Whether two masks cover some of the same. */
export function masksOverlap(a: unknown, b: unknown): boolean {
  if (a === true) return b === true || childrenOf(b).some(([, child]) => masksOverlap(a, child))
  return childrenOf(a).some(([key, child]) => masksOverlap(child, b === true || valueAt(b, key)))
}

/** The data of a Kubernetes Secret in a manifest, which Terraform does not know to be sensitive. */
export function secretData(attributes: unknown): string[] {
  return ['manifest', 'object'].flatMap((name) => {
    const object = valueAt(attributes, name)
    if (textAt(object, 'kind') !== 'Secret') return []
    const encoded = Object.values(stringMapAt(object, 'data'))
    const decoded = encoded.map((value) => Buffer.from(value, 'base64').toString())
    return [...encoded, ...decoded, ...Object.values(stringMapAt(object, 'stringData'))]
  })
}
