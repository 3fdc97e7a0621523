// What an object needs and the cluster lacks, and what the cluster has under nearly that name.
import { nearestTo } from '../../support/nearest.js'
import type { Lack } from '../target.js'
import type { Cluster } from './client/cluster.js'
import { labelOf, namespaceRef, type Ref } from './client/object.js'
import { DEFINITION } from './objects/kinds.js'
import { missingKind, missingObject } from './probes.js'

export interface Needs {
  /** Its error. With none, only its namespace is checked. */
  message: string
  ref?: Ref
  namespace: string | undefined
}

export async function lackOf(
  cluster: Cluster,
  { message, ref, namespace }: Needs,
  signal: AbortSignal,
): Promise<Lack | undefined> {
  const kind = missingKind(message, ref)
  if (kind) {
    const served = await cluster.kindsOf(kind.apiVersion, signal)
    if (served.includes(kind.kind)) return undefined
    const nearest = nearestTo(kind.kind, served)
    const label = `the kind ${kind.kind}`
    return { kind: DEFINITION, name: kind.kind, label, nearest: nearest && `the kind ${nearest}` }
  }
  const own = message === '' && namespace !== undefined ? namespaceRef(namespace) : undefined
  const wanted = own ?? missingObject(message, ref)
  if (!wanted) return undefined
  const { name, ...selection } = wanted
  // A plan asks for each of its objects, and nothing is made meanwhile.
  const listing = own ? cluster.inventory(selection, signal) : cluster.byName(selection, signal)
  const names = [...(await listing).keys()]
  if (names.includes(name)) return undefined
  const similar = nearestTo(name, names)
  const nearest = similar && labelOf({ ...wanted, name: similar })
  return { kind: wanted.kind, name, label: labelOf(wanted), nearest }
}
