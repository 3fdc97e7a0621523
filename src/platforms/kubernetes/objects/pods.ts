// Why a workload is not ready: what its pods and its events say, and what to do about that.
import { union, uniqBy } from 'es-toolkit/array'
import { advice, type Advice } from '../../../messages/advice.js'
import { itemsAt, scalarsOf, stringMapAt, textAt, valueAt } from '../../../support/json.js'
import { timeLimit } from '../../../support/signals.js'
import type { Explanation } from '../../observation.js'
import type { Cluster } from '../client/cluster.js'
import type { KubeObject, Ref } from '../client/object.js'
import { conditionsOf, hasCondition, phaseOf } from './rollout.js'

interface Trouble {
  fact: string
  reason: string
  advice?: Advice
}

const READ_TIMEOUT_MS = 1500
const MOST_PODS = 2
const RECENT_EVENTS = 5
const HAS_PODS = /^(Deployment|StatefulSet|DaemonSet|ReplicaSet|Job)$/

/** What cannot be read is left out, which is no reason to fail. */
export async function explainUnready(
  cluster: Cluster,
  ref: Ref,
  object: KubeObject,
): Promise<Explanation> {
  const pods = ref.kind === 'Pod' ? [object] : await podsOf(cluster, ref, object).catch(() => [])
  const troubled = pods
    .filter((pod) => !hasCondition(pod, 'Ready') && !pod.metadata.deletionTimestamp)
    .filter((pod) => phaseOf(pod) !== 'Succeeded')
    .map((pod) => ({ pod, ...troubleOf(pod) }))
    .sort((a, b) => Number(b.advice !== undefined) - Number(a.advice !== undefined))
  const shown = uniqBy(troubled, ({ reason }) => reason).slice(0, MOST_PODS)
  const ofPods = await Promise.all(
    shown.map(async ({ pod: { metadata }, fact }) => [
      `Pod ${metadata.name}: ${fact}`,
      ...(await recentEvents(cluster, { ...ref, kind: 'Pod', name: metadata.name })),
    ]),
  )
  const own = ref.kind === 'Pod' ? [] : await recentEvents(cluster, ref)
  return { facts: union(ofPods.flat(), own), advice: shown[0]?.advice }
}

/** All their facts, and the first piece of advice. */
export function joined(parts: readonly Explanation[]): Explanation {
  const facts = parts.flatMap((one) => one.facts)
  return { facts, advice: parts.find((one) => one.advice)?.advice }
}

export function describeEvent(event: KubeObject): string {
  return `Event ${textAt(event, 'reason') ?? '?'}: ${textAt(event, 'message') ?? ''}`
}

export async function podsOf(
  cluster: Cluster,
  { kind, namespace }: Ref,
  object: KubeObject,
  signal = timeLimit(READ_TIMEOUT_MS),
): Promise<KubeObject[]> {
  if (!HAS_PODS.test(kind) && kind !== 'ReplicationController') return []
  const path = HAS_PODS.test(kind) ? ['spec', 'selector', 'matchLabels'] : ['spec', 'selector']
  const pairs = Object.entries(stringMapAt(object, ...path)).map((pair) => pair.join('='))
  if (pairs.length === 0) return []
  const selection = { apiVersion: 'v1', kind: 'Pod', namespace, labels: pairs.join() }
  return (await cluster.list(selection, signal)).items
}

/** None if they cannot be read, which is no reason to fail. */
async function recentEvents(cluster: Cluster, ref: Ref): Promise<string[]> {
  const selection = {
    apiVersion: 'v1',
    kind: 'Event',
    namespace: ref.namespace ?? 'default',
    fields: `involvedObject.kind=${ref.kind},involvedObject.name=${ref.name}`,
  }
  const { items } = await cluster
    .list(selection, timeLimit(READ_TIMEOUT_MS))
    .catch(() => ({ items: [] }))
  const timeOf = (event: KubeObject) =>
    textAt(event, 'lastTimestamp') ?? event.metadata.creationTimestamp ?? ''
  return items
    .toSorted((a, b) => timeOf(a).localeCompare(timeOf(b)))
    .slice(-RECENT_EVENTS)
    .map(describeEvent)
}

function troubleOf(pod: KubeObject): Trouble {
  const scheduled = conditionsOf(pod).find(({ type }) => type === 'PodScheduled')
  if (scheduled?.status === 'False') {
    const { reason = 'Unschedulable', message } = scheduled
    return { reason, fact: [reason, message].filter(Boolean).join(': '), advice: advice('fit-pod') }
  }
  const containers = ['initContainerStatuses', 'containerStatuses']
    .flatMap((name) => itemsAt(pod, 'status', name))
    .flatMap((status) => troubleOfContainer(pod, status) ?? [])
  const phase = phaseOf(pod) ?? 'Pending'
  const plain = { reason: phase, fact: `it is ${phase}, and not ready.` }
  return containers.find(({ advice }) => advice) ?? containers[0] ?? plain
}

function troubleOfContainer({ metadata }: KubeObject, status: unknown): Trouble | undefined {
  const [name = '', image = ''] = [textAt(status, 'name'), textAt(status, 'image')]
  const [waiting, ended] = ['waiting', 'terminated'].map((key) => valueAt(status, 'state', key))
  const last = ended ?? valueAt(status, 'lastState', 'terminated')
  const reason = textAt(waiting ?? ended, 'reason')
  if (reason === undefined || reason === 'Completed') return undefined
  // The message of an ended container is its own output, which may hold anything.
  const [message, code] = [textAt(waiting, 'message'), scalarsOf(valueAt(last, 'exitCode'))[0]]
  const exit = code && ` It last exited with code ${code} (${textAt(last, 'reason') ?? 'Error'}).`
  const fact = `container ${name} is in ${reason}${message ? `: ${message}` : ''}.${exit ?? ''}`
  if (/Image/.test(reason)) return { reason, fact, advice: advice('correct-image', image) }
  if (reason === 'CreateContainerConfigError')
    return { reason, fact, advice: advice('configure-container', name) }
  if (reason !== 'CrashLoopBackOff' && !ended) return { reason, fact }
  return { reason, fact, advice: advice('read-container-log', metadata, name, !ended) }
}
