import type { ObjectName, Subject, Target } from '../target.js'
import { namespaceRef, type Ref } from './client/object.js'
import { kubernetesTraits } from './traits.js'

export function nameOf({ kind, namespace, name }: Ref): ObjectName {
  const platform = kubernetesTraits.name
  return { platform, kind, name: namespace === undefined ? name : `${namespace}/${name}` }
}

/** What a target says of the namespace that its object is in. */
export function placeIn(
  namespace: string | undefined,
  { message }: Subject,
): Pick<Target, 'within' | 'isWithinDeleted'> {
  if (namespace === undefined) return {}
  return {
    within: nameOf(namespaceRef(namespace)),
    isWithinDeleted: message.includes('because it is being terminated'),
  }
}
