// Decides on a temporary fault. What is safe depends on the effect of the failed write.
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { liveObject, type LiveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { decideAdoption } from './adoption.js'
import {
  isRefusal,
  refuse,
  type Action,
  type Choice,
  type Limit,
  type Policy,
  type Refusal,
} from './model.js'
import { readAgain } from './patience.js'
import { retryOf } from './retry.js'
import { isOrphan, writesOver, type ResourceStatus } from './status.js'
import { decideOwnTainted, orUntaintByHand } from './tainted.js'

/** `limit` caps the total time spent pausing for this failure. */
export function decidePassing(
  status: ResourceStatus | undefined,
  policy: Policy,
  limit?: Limit,
): Choice {
  const pause: Action = {
    kind: status?.target.blocker ? 'probe' : 'backoff',
    ...(limit && { limit }),
  }
  if (!status) return [pause]
  const { operation, effect, observation } = status
  if (operation === 'create' && effect !== 'refused') {
    return status.isHalfMade ? decideHalfMade(status, pause) : decideLost(status, policy, pause)
  }
  const retry = retryOf(status)
  if (isRefusal(retry)) return retry
  if (effect === 'refused') return [pause]
  if (operation === 'delete') return [observation.kind === 'deleting' ? AWAIT_DELETION : pause]

  // If the update did not reach the object, retry instead of waiting: it may be the fix. A read
  // through the provider cannot tell, so that waits. If the next plan lacks the update, the object
  // is read again.
  const { readiness, isProvidersView } = liveObject(observation) ?? {}
  const isAtWork = isProvidersView ? readiness !== 'ready' : status.updateLanded
  return [readiness && isAtWork ? { kind: 'await-ready' } : pause]
}

const AWAIT_DELETION = { kind: 'await-deletion' } as const

/** Decides on a failed create that may have made an object which is not in state. */
function decideLost(status: ResourceStatus, policy: Policy, pause: Action): Choice {
  const { target, observation } = status
  const object = liveObject(observation)
  // A second create would overwrite the object, and finish whatever the first left undone.
  if (!object || !status.isOurs || writesOver(status) || object.needsUpdate) {
    const retry = retryOf(status)
    if (!isRefusal(retry)) return [observation.kind === 'deleting' ? AWAIT_DELETION : pause]
    const { search } = target
    return search?.kind === 'too-early' && retry.reason.code === 'may-duplicate'
      ? [{ kind: 'list-again', ms: search.leftMs }]
      : retry
  }

  const choice = decideAdoption(status, policy)
  const { importId: id, importObstacle } = target
  const mayReplace =
    isOrphan(status) &&
    !importObstacle &&
    !hasFailed(object) &&
    retryOf({ ...status, isHalfMade: true }) === 'replace' &&
    status.writeOnlyArguments.length === 0 &&
    policy.recover.includes('import')
  return isRefusal(choice) && mayReplace && id !== undefined
    ? [pause, { kind: 'import-tainted', id }]
    : choice
}

/** Decides on a failed create that has left its object in state as tainted. */
function decideHalfMade(status: ResourceStatus, pause: Action): Choice {
  const { address, target, observation } = status
  const retry = retryOf(status)
  const retryOr = (refusal?: Refusal): Choice =>
    isRefusal(retry) ? orUntaintByHand(refusal ?? retry, address) : [pause]

  if (status.isOnlyInState || status.hasProvisionerFailed) return retryOr()
  if (observation.kind === 'deleting' && retry === 'repeat') return [AWAIT_DELETION]
  if (observation.kind === 'deleting' || retry === 'repeat') return retryOr()
  if (observation.kind !== 'present') {
    const byHand = advice('untaint', address)
    if (!can(target, 'observe')) return refuse(reason('cannot-be-seen', target.label), byHand)
    const found = observation.kind === 'unknown' ? 'cannot be read' : 'is not found'
    return readAgain(`it still ${found}, and a retry could destroy it or make a duplicate`, byHand)
  }

  const choice = decideOwnTainted(status)
  if (isRefusal(choice)) return hasFailed(observation.object) ? choice : retryOr(choice)
  // An object with no readiness condition has no wait, so pause to let the fault pass.
  return observation.object.readiness ? choice : [pause, ...choice]
}

/** A failed cloud object may recover and may hold data, so callers must not replace it. */
function hasFailed({ isProvidersView, readiness }: LiveObject): boolean {
  return isProvidersView === true && readiness === 'failed'
}
