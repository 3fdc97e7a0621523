import { advice } from '../../messages/advice.js'
import { scalarsOf, valueAt } from '../../support/json.js'
import type { Observation, WaitResult } from '../observation.js'
import { only, type Cluster } from './client/cluster.js'
import { labelOf, nameOf, namespaceRef, type Seen } from './client/object.js'
import { watchUntil } from './client/watch.js'
import { conditionsOf } from './objects/rollout.js'

/** The namespace, if it is being deleted. One that may not be read counts as staying. */
export async function terminatingNamespace(
  cluster: Cluster,
  namespace: string | undefined,
  signal: AbortSignal,
): Promise<Seen | undefined> {
  if (namespace === undefined) return undefined
  const ref = namespaceRef(namespace)
  const { object } = await cluster.get(ref, signal).catch(() => ({ object: undefined }))
  return object?.metadata.deletionTimestamp ? { ref, object } : undefined
}

export function deleting(seen: Seen): Observation {
  const { ref } = seen
  return { kind: 'deleting', name: nameOf(ref), label: labelOf(ref), facts: describeDeletion(seen) }
}

export function waitUntilGone(
  cluster: Cluster,
  { ref, object: old }: Seen,
  signal: AbortSignal,
): Promise<WaitResult> {
  const nextStep = advice('describe-finalizer', ref)
  const check = async (): Promise<WaitResult> => {
    const { object } = await cluster.get(ref, signal)
    if (!object || object.metadata.uid !== old.metadata.uid) return { kind: 'done' }
    return { kind: 'unfinished', facts: describeDeletion({ ref, object }), advice: nextStep }
  }
  return watchUntil(cluster, [only(ref)], check, signal)
}

/** What holds up a deletion. A namespace says in its conditions what is left inside it. */
function describeDeletion({ ref, object }: Seen): string[] {
  const { deletionTimestamp, finalizers } = object.metadata
  const isNamespace = ref.kind === 'Namespace'
  const ofNamespace = isNamespace ? scalarsOf(valueAt(object, 'spec', 'finalizers')) : []
  const all = [...finalizers, ...ofNamespace]
  const by = all.length > 0 ? `, and is held by the finalizers: ${all.join(', ')}` : ''
  const remains = conditionsOf(object).filter(({ status }) => isNamespace && status === 'True')
  return [
    `${labelOf(ref)} has been terminating since ${deletionTimestamp ?? 'its delete'}${by}.`,
    ...remains.flatMap(({ message }) => message ?? []),
  ]
}
