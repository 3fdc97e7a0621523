import { scalarsOf, textAt, valueAt } from '../../../support/json.js'
import { timeLimit } from '../../../support/signals.js'
import { listSome } from '../../../support/text.js'
import type { Cluster } from '../client/cluster.js'
import { labelOf, type KubeObject, type Ref } from '../client/object.js'
import { managersOf } from './ownership.js'
import { conditionsOf } from './rollout.js'

const RECENT_EVENTS = 5
const EVENTS_TIMEOUT_MS = 1500

export function describeOrigin(ref: Ref, object: KubeObject): string {
  const managers = managersOf(object)
  const by = managers.length > 0 ? `, and written by ${listSome(managers)}` : ''
  return `${labelOf(ref)} was created at ${object.metadata.creationTimestamp ?? 'some time'}${by}.`
}

/** What holds up a deletion. A namespace says in its conditions what is left inside it. */
export function describeDeletion(ref: Ref, object: KubeObject): string[] {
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

export function describeConditions(object: KubeObject): string[] {
  return conditionsOf(object).map(({ type = '?', status = '?', reason, message }) =>
    [`Condition ${type}=${status}`, reason, message].filter(Boolean).join(': '),
  )
}

/** None if they cannot be read, which is no reason to fail. */
export async function recentEvents(cluster: Cluster, ref: Ref): Promise<string[]> {
  const selection = {
    apiVersion: 'v1',
    kind: 'Event',
    namespace: ref.namespace ?? 'default',
    fields: `involvedObject.kind=${ref.kind},involvedObject.name=${ref.name}`,
  }
  const { items } = await cluster
    .list(selection, timeLimit(EVENTS_TIMEOUT_MS))
    .catch(() => ({ items: [] }))
  const timeOf = (event: KubeObject) =>
    textAt(event, 'lastTimestamp') ?? event.metadata.creationTimestamp ?? ''
  return items
    .toSorted((a, b) => timeOf(a).localeCompare(timeOf(b)))
    .slice(-RECENT_EVENTS)
    .map((event) => `Event ${textAt(event, 'reason') ?? '?'}: ${textAt(event, 'message') ?? ''}`)
}
