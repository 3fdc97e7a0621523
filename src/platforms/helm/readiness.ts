// When Helm 3, which both providers embed, takes an object for ready. It asks less of a rollout than
// `kubectl rollout status` does.
import { numberAt, scalarsOf, textAt, valueAt } from '../../support/json.js'
import type { Cluster } from '../kubernetes/client/cluster.js'
import type { KubeObject, Ref } from '../kubernetes/client/object.js'
import { podsOf } from '../kubernetes/objects/pods.js'
import {
  hasCondition,
  pending,
  phaseOf,
  READY,
  UNOBSERVED,
  type Readiness,
} from '../kubernetes/objects/rollout.js'

interface Place {
  cluster: Cluster
  ref: Ref
  signal: AbortSignal
}

type Rule = (object: KubeObject, place: Place) => Readiness | Promise<Readiness>

const REVISION = 'deployment.kubernetes.io/revision'

/** By API group and kind. */
const RULES: Partial<Record<string, Rule>> = {
  Pod: (pod) => (hasCondition(pod, 'Ready') ? READY : pending('its Ready condition is not True')),
  Service: service,
  PersistentVolumeClaim: (claim) =>
    phaseOf(claim) === 'Bound' ? READY : pending('it is not bound'),
  ReplicationController: allPods,
  'apps/ReplicaSet': allPods,
  'apps/Deployment': deployment,
  'apps/DaemonSet': daemonSet,
  'apps/StatefulSet': statefulSet,
  'batch/Job': job,
  'apiextensions.k8s.io/CustomResourceDefinition': definition,
}

/** Undefined for an object that Helm does not wait for. */
export function ruleFor({ apiVersion, kind }: Ref, waitsForJobs: boolean): Rule | undefined {
  return kind === 'Job' && !waitsForJobs ? undefined : RULES[apiVersion.replace(/[^/]*$/, kind)]
}

function isObserved(object: KubeObject): boolean {
  return numberAt(object, 'status', 'observedGeneration') === object.metadata.generation
}

/** `wanted` is how many of `all` must be so. */
function unless(has: number | undefined, wanted: number, all: number, state: string) {
  return (has ?? 0) < wanted ? pending(`${has ?? 0} of ${all} pods are ${state}`) : undefined
}

/** A number, or a percentage of `total`. */
function share(value: unknown, total: number, round: (part: number) => number): number {
  const [text = '0'] = scalarsOf(value)
  return text.endsWith('%') ? round((parseInt(text) * total) / 100) : Number(text)
}

async function deployment(object: KubeObject, { cluster, ref, signal }: Place): Promise<Readiness> {
  if (valueAt(object, 'spec', 'paused') === true) return READY
  if (!isObserved(object)) return UNOBSERVED
  const labels = Object.entries(valueAt(object, 'spec', 'selector', 'matchLabels') ?? {})
  const selection = { ...ref, kind: 'ReplicaSet', labels: labels.map((it) => it.join('=')).join() }
  const newest = (await cluster.list(selection, signal)).items.find(
    ({ metadata }) =>
      metadata.annotations[REVISION] === object.metadata.annotations[REVISION] &&
      metadata.ownerReferences.some(({ name }) => name === ref.name),
  )
  if (!newest || !isObserved(newest)) return UNOBSERVED
  const replicas = numberAt(object, 'spec', 'replicas') ?? 1
  const limits = valueAt(object, 'spec', 'strategy', 'rollingUpdate')
  const surge = share(valueAt(limits, 'maxSurge'), replicas, Math.ceil)
  const given = share(valueAt(limits, 'maxUnavailable'), replicas, Math.floor)
  const spare = limits && surge + given === 0 ? 1 : given
  const ready = numberAt(newest, 'status', 'readyReplicas')
  return unless(ready, replicas - spare, replicas, 'ready') ?? READY
}

function daemonSet(object: KubeObject): Readiness {
  if (!isObserved(object)) return UNOBSERVED
  const strategy = valueAt(object, 'spec', 'updateStrategy')
  if (textAt(strategy, 'type') !== 'RollingUpdate') return READY
  const all = numberAt(object, 'status', 'desiredNumberScheduled') ?? 0
  const spare = share(valueAt(strategy, 'rollingUpdate', 'maxUnavailable'), all, Math.ceil)
  const outdated = unless(numberAt(object, 'status', 'updatedNumberScheduled'), all, all, 'updated')
  const unready = unless(numberAt(object, 'status', 'numberReady'), all - spare, all, 'ready')
  return outdated ?? unready ?? READY
}

function statefulSet(object: KubeObject): Readiness {
  if (!isObserved(object)) return UNOBSERVED
  const strategy = valueAt(object, 'spec', 'updateStrategy')
  if (textAt(strategy, 'type') !== 'RollingUpdate') return READY
  const all = numberAt(object, 'spec', 'replicas') ?? 1
  const partition = numberAt(strategy, 'rollingUpdate', 'partition') ?? 0
  const revision = (name: string) => textAt(object, 'status', `${name}Revision`)
  const isOld = partition === 0 && revision('current') !== revision('update')
  const ready = numberAt(object, 'status', 'readyReplicas') ?? 0
  return (
    unless(numberAt(object, 'status', 'updatedReplicas'), all - partition, all, 'updated') ??
    (ready === all ? undefined : pending(`${ready} of ${all} pods are ready`)) ??
    (isOld ? pending('some pods still run the old revision') : READY)
  )
}

async function allPods(object: KubeObject, { cluster, ref, signal }: Place): Promise<Readiness> {
  if (!isObserved(object)) return UNOBSERVED
  const pods = await podsOf(cluster, ref, object, signal)
  const ready = pods.filter((pod) => hasCondition(pod, 'Ready'))
  return unless(ready.length, pods.length, pods.length, 'ready') ?? READY
}

function job(object: KubeObject): Readiness {
  const failures = numberAt(object, 'status', 'failed') ?? 0
  const limit = numberAt(object, 'spec', 'backoffLimit') ?? Infinity
  if (failures > limit || hasCondition(object, 'Failed'))
    return { state: 'failed', why: 'it has failed' }
  const all = numberAt(object, 'spec', 'completions') ?? 0
  return unless(numberAt(object, 'status', 'succeeded'), all, all, 'complete') ?? READY
}

function service(object: KubeObject): Readiness {
  const type = textAt(object, 'spec', 'type')
  if (type === 'ExternalName') return READY
  if (!textAt(object, 'spec', 'clusterIP')) return pending('it has no cluster IP')
  const address =
    valueAt(object, 'spec', 'externalIPs', 0) ??
    valueAt(object, 'status', 'loadBalancer', 'ingress')
  return type !== 'LoadBalancer' || address ? READY : pending('it has no load balancer address')
}

/** Helm does not wait for one whose names are turned down, since nothing would come of that. */
function definition(object: KubeObject): Readiness {
  const isOver =
    hasCondition(object, 'Established') || hasCondition(object, 'NamesAccepted', 'False')
  return isOver ? READY : pending('it is not established')
}
