import { advice } from '../../messages/advice.js'
import { scalarsOf, valueAt } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { timeLimit } from '../../support/signals.js'
import { plural } from '../../support/text.js'
import type { Observation, WaitResult } from '../observation.js'
import { only, type Cluster } from './client/cluster.js'
import { labelOf, nameOf, namespaceRef, type Seen } from './client/object.js'
import { watchUntil } from './client/watch.js'
import { contentsOf } from './contents.js'
import { conditionsOf } from './objects/rollout.js'

const MOST_NAMED = 10
const LISTING_MS = 10_000

/** By UID, while each is under way. Many resources may wait for one namespace. */
const LISTINGS = new Map<string | undefined, Promise<Seen[]>>()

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

export async function deleting(cluster: Cluster, seen: Seen): Promise<Observation> {
  const { facts } = await holdupOf(cluster, [seen])
  return { kind: 'deleting', name: nameOf(seen.ref), label: labelOf(seen.ref), facts }
}

export async function waitUntilGone(
  cluster: Cluster,
  objects: readonly Seen[],
  signal: AbortSignal,
): Promise<WaitResult> {
  let left = objects
  const read = async ({ ref, object: old }: Seen) => {
    const { object } = await cluster.get(ref, signal)
    return object && object.metadata.uid === old.metadata.uid ? { ref, object } : []
  }
  const check = async (): Promise<WaitResult> => {
    left = (await Promise.all(left.map(read))).flat()
    return left.length > 0 ? { kind: 'unfinished', facts: [] } : { kind: 'done' }
  }
  const watched = objects.slice(0, MOST_NAMED).map(({ ref }) => only(ref))
  const result = await watchUntil(cluster, watched, check, signal)
  if (result.kind !== 'unfinished') return result
  const { facts, culprit } = await holdupOf(cluster, left)
  const nextStep = culprit && advice('describe-finalizer', culprit.ref)
  return { ...result, facts: [...facts, ...result.facts], advice: nextStep }
}

/** What holds up the deletion of these, and the object to look at first. */
export async function holdupOf(cluster: Cluster, objects: readonly Seen[]) {
  const named = objects.slice(0, MOST_NAMED)
  const contents = await Promise.all(named.map((one) => listContents(cluster, one)))
  const facts = named.flatMap((one, index) => describeDeletion(one, contents[index] ?? []))
  const all = [...contents.flat(), ...objects]
  return {
    facts: [...facts, ...countRest(objects)],
    culprit: all.find(({ object }) => object.metadata.finalizers.length > 0) ?? all[0],
  }
}

/** It has a time limit of its own, since it also explains a wait whose time has run out. */
function listContents(cluster: Cluster, seen: Seen): Promise<Seen[]> {
  const { uid } = seen.object.metadata
  return cached(LISTINGS, uid, () =>
    contentsOf(cluster, seen.ref, timeLimit(LISTING_MS))
      .catch(() => [])
      .finally(() => LISTINGS.delete(uid)),
  )
}

function describeDeletion({ ref, object }: Seen, contents: readonly Seen[]): string[] {
  const { deletionTimestamp, finalizers } = object.metadata
  const isNamespace = ref.kind === 'Namespace'
  const ofNamespace = isNamespace ? scalarsOf(valueAt(object, 'spec', 'finalizers')) : []
  const by = heldBy([...finalizers, ...ofNamespace])
  // A namespace counts what is left inside it, and tells of an API that keeps it from looking.
  const conditions = conditionsOf(object).filter(({ status }) => isNamespace && status === 'True')
  const describeContent = (one: Seen) =>
    `${labelOf(one.ref)} still exists${heldBy(one.object.metadata.finalizers)}.`
  return [
    `${labelOf(ref)} has been terminating since ${deletionTimestamp ?? 'it was deleted'}${by}.`,
    ...contents.slice(0, MOST_NAMED).map(describeContent),
    ...countRest(contents),
    ...conditions.flatMap(({ message }) => message ?? []),
  ]
}

function heldBy(finalizers: readonly string[]): string {
  return finalizers.length > 0 ? `, and is held by the finalizers: ${finalizers.join(', ')}` : ''
}

function countRest({ length }: readonly Seen[]): string[] {
  return length > MOST_NAMED ? [`And ${plural(length - MOST_NAMED, 'more object')}.`] : []
}
