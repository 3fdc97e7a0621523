// A fault that passes by itself. What may be done about it depends on what the write did.
import { liveObject, type LiveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { decideAdoption } from './adoption.js'
import { untaintByHand } from './advice.js'
import { refuse, type Evidence, type Policy, type Refusal, type Step } from './model.js'
import { UNSEEN_MS } from './patience.js'
import { retryOf } from './retry.js'
import { refuseToKeep } from './whole.js'

export function decidePassing(evidence: Evidence | undefined, policy: Policy): Step {
  const pause = { kind: evidence?.target.blocker ? 'probe' : 'backoff' } as const
  if (!evidence) return pause
  const { operation, effect, observation } = evidence
  const retry = retryOf(evidence)
  if (operation === 'create' && effect !== 'refused') {
    return evidence.isHalfMade
      ? decideHalfMade(evidence, pause)
      : decideLost(evidence, policy, pause)
  }
  if (typeof retry !== 'string') return retry
  if (effect === 'refused') return pause
  if (operation === 'delete')
    return observation.kind === 'deleting' ? { kind: 'await-deletion' } : pause

  // One that has not landed may be just what its object needs to get ready. Only a provider's view
  // cannot tell. If the next plan lacks the update, the object is looked at again.
  const { readiness, isProvidersView } = liveObject(observation) ?? {}
  const isAtWork = isProvidersView ? readiness !== 'ready' : evidence.updateLanded
  return readiness && isAtWork ? { kind: 'await-ready' } : pause
}

type Pause = { kind: 'backoff' | 'probe' }

/** For a create that may have made an object which state lacks. */
function decideLost(evidence: Evidence, policy: Policy, pause: Pause): Step {
  const { target, observation, createdByThisRun, record } = evidence
  const object = liveObject(observation)
  // A second create finds such an object, and does all that the first has left.
  const isPut = target.writesOver === true || record.naming === 'put'
  if (!object || !createdByThisRun || isPut || object.needsUpdate) {
    const retry = retryOf(evidence)
    if (typeof retry !== 'string') return retry
    return observation.kind === 'deleting' ? { kind: 'await-deletion' } : pause
  }

  const step = decideAdoption(evidence, policy)
  const { importId: id, importObstacle } = target
  const mayRecord = evidence.state === 'absent' && !evidence.heldBy && !importObstacle
  if (step.kind !== 'refuse' || !mayRecord || id === undefined || hasFailed(object)) return step
  const mayReplace =
    retryOf({ ...evidence, isHalfMade: true }) === 'replace' &&
    evidence.writeOnlyArguments.length === 0 &&
    policy.recover.includes('import')
  return mayReplace ? { ...pause, then: { kind: 'taint', id } } : step
}

/** For a create that has left its object tainted. */
function decideHalfMade(evidence: Evidence, pause: Pause): Step {
  const { address, target, observation, isOnlyInState, hasProvisionerFailed } = evidence
  const retry = retryOf(evidence)
  const orRetry = (refusal?: Refusal): Step =>
    typeof retry === 'string' ? pause : withWayOn(refusal ?? retry, address)
  if (isOnlyInState || hasProvisionerFailed) return orRetry()

  if (observation.kind === 'deleting' && retry === 'repeat') return { kind: 'await-deletion' }
  if (observation.kind === 'deleting' || retry === 'repeat') return orRetry()
  if (observation.kind !== 'present') {
    if (!can(target, 'observe'))
      return withWayOn(refuse(`${target.label} cannot be seen.`), address)
    const found = observation.kind === 'unknown' ? 'cannot be read' : 'is not found'
    const reason = `it still ${found}, and a retry could destroy it or make a duplicate`
    return { kind: 'look-again', limit: { ms: UNSEEN_MS, reason, advice: untaintByHand(address) } }
  }

  const { object } = observation
  const step = decideTainted(evidence, object)
  if (step.kind === 'refuse') return hasFailed(object) ? step : orRetry(step)
  // What is ready already has no wait that would let the fault pass.
  return object.readiness ? step : { ...pause, then: { kind: 'untaint' } }
}

/** Keeps an object that a create of this run has left tainted, if that is proved to be sound. */
export function decideTainted(evidence: Evidence, { unusable, readiness }: LiveObject): Step {
  const { address, target, createdByThisRun, isAnother, record } = evidence
  if (unusable)
    return refuse(`${target.label} cannot be kept: ${unusable.reason}.`, unusable.advice)
  // A put has done its work on an older object too.
  if (isAnother || !(createdByThisRun || record.naming === 'put')) {
    const reason = `Nothing shows that ${target.label} is the object that this run created.`
    return refuse(reason, untaintByHand(address))
  }
  const refusal = refuseToKeep(evidence, 'Untainting')
  if (refusal) return withWayOn(refusal, address)
  return readiness ? { kind: 'await-ready', then: { kind: 'untaint' } } : { kind: 'untaint' }
}

/** A cloud object that has failed may yet recover, and may hold data: that is no leave to replace it. */
function hasFailed({ isProvidersView, readiness }: LiveObject): boolean {
  return isProvidersView === true && readiness === 'failed'
}

/** A record helps the next time. This object is tainted until a person says otherwise. */
function withWayOn(refusal: Refusal, address: string): Refusal {
  const { nextStep } = refusal
  if (nextStep?.snippet && nextStep.snippet.language !== 'yaml') return refusal
  const byHand = untaintByHand(address)
  if (nextStep?.snippet) return { ...refusal, nextStep: { ...byHand, alternative: nextStep } }
  const text = [nextStep?.text, byHand.text].filter(Boolean).join(' ')
  return { ...refusal, nextStep: { ...byHand, text } }
}
