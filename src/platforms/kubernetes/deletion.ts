import { advice } from '../../messages/advice.js'
import type { Observation, WaitResult } from '../observation.js'
import { only, type Cluster } from './client/cluster.js'
import { labelOf, nameOf, namespaceRef, type Seen } from './client/object.js'
import { watchUntil } from './client/watch.js'
import { describeDeletion } from './objects/facts.js'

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

export function deleting({ ref, object }: Seen): Observation {
  const facts = describeDeletion(ref, object)
  return { kind: 'deleting', name: nameOf(ref), label: labelOf(ref), facts }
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
    return { kind: 'unfinished', facts: describeDeletion(ref, object), advice: nextStep }
  }
  return watchUntil(cluster, [only(ref)], check, signal)
}
