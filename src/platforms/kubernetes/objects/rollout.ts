import { itemsAt, numberAt, textAt } from '../../../support/json.js'
import type { KubeObject } from '../client/object.js'

export type Readiness = { state: 'ready' } | { state: 'pending' | 'failed'; why: string }

export const READY: Readiness = { state: 'ready' }

export function pending(why: string): Readiness {
  return { state: 'pending', why }
}

export const UNOBSERVED = pending('its controller has not started the rollout')

export function conditionsOf(object: KubeObject) {
  return itemsAt(object, 'status', 'conditions').map((condition) => ({
    type: textAt(condition, 'type'),
    status: textAt(condition, 'status'),
    reason: textAt(condition, 'reason'),
    message: textAt(condition, 'message'),
  }))
}

export function describeConditions(object: KubeObject): string[] {
  return conditionsOf(object).map(({ type = '?', status = '?', reason, message }) =>
    [`Condition ${type}=${status}`, reason, message].filter(Boolean).join(': '),
  )
}

export function hasCondition(object: KubeObject, type: string, status = 'True'): boolean {
  return conditionsOf(object).some((one) => one.type === type && one.status === status)
}

export function phaseOf(object: KubeObject): string | undefined {
  return textAt(object, 'status', 'phase')
}

/** Whether a workload has rolled out: every replica is new, and is ready. */
export function rolloutOf(kind: string, object: KubeObject): Readiness {
  const status = (field: string) => numberAt(object, 'status', field) ?? 0
  const atLeast = (field: string, wanted: number, state: string) =>
    status(field) < wanted
      ? pending(`${status(field)} of ${wanted} replicas are ${state}`)
      : undefined

  if (status('observedGeneration') < (object.metadata.generation ?? 1)) return UNOBSERVED
  const replicas = numberAt(object, 'spec', 'replicas') ?? 1
  const rolls = textAt(object, 'spec', 'updateStrategy', 'type') !== 'OnDelete'
  switch (kind) {
    case 'Deployment': {
      if (conditionsOf(object).some(({ reason }) => reason === 'ProgressDeadlineExceeded')) {
        return { state: 'failed', why: 'the rollout exceeded its progress deadline' }
      }
      const old = status('replicas') - status('updatedReplicas')
      return (
        atLeast('updatedReplicas', replicas, 'updated') ??
        (old > 0 ? pending(`${old} old replicas are still running`) : undefined) ??
        atLeast('readyReplicas', status('replicas'), 'ready') ??
        atLeast('availableReplicas', status('updatedReplicas'), 'available') ??
        READY
      )
    }
    case 'DaemonSet': {
      const desired = status('desiredNumberScheduled')
      const outdated = atLeast('updatedNumberScheduled', rolls ? desired : 0, 'updated')
      return outdated ?? atLeast('numberReady', desired, 'ready') ?? READY
    }
    case 'StatefulSet': {
      const unready = atLeast('readyReplicas', replicas, 'ready')
      if (unready ?? !rolls) return unready ?? READY
      const partition = numberAt(object, 'spec', 'updateStrategy', 'rollingUpdate', 'partition')
      if (partition !== undefined) {
        return atLeast('updatedReplicas', replicas - partition, 'updated') ?? READY
      }
      const revision = (name: string) => textAt(object, 'status', name)
      const isCurrent = revision('updateRevision') === revision('currentRevision')
      return isCurrent ? READY : pending('some replicas still run the old revision')
    }
    default:
      return { state: 'failed', why: `a ${kind} has no rollout to wait for` }
  }
}
