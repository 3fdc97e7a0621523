// After a passing fault, the next plan has a failed create again. For some objects that does harm.
import { liveObject } from '../platforms/sighting.js'
import { can } from '../platforms/target.js'
import { lookForIt, untaintByHand } from './advice.js'
import { refuseAnyRetry, type Evidence, type Refusal, type Step } from './model.js'
import { UNSEEN_MS } from './patience.js'

/** An update finishes such an object. Undefined if the retry may replace it. */
export function keepHalfMade(evidence: Evidence, pause: 'backoff' | 'probe'): Step | undefined {
  const { address, target, sighting, harmOfReplacing, hasCreateProvisioner } = evidence
  if (!harmOfReplacing || sighting.kind === 'absent') return undefined
  const advice = untaintByHand(address)
  if (sighting.kind === 'blind' && can(target, 'look')) {
    const reason = `it still cannot be seen, and it must not be replaced: ${harmOfReplacing}`
    return { kind: 'look-again', limit: { ms: UNSEEN_MS, reason, advice } }
  }
  const object = liveObject(sighting)
  const skipsWork =
    hasCreateProvisioner ||
    Boolean(evidence.owedActions?.length) ||
    (target.isSlow && !object?.readiness)
  if (!object || object.unusable || skipsWork) {
    return refuseAnyRetry(`A retry would destroy it, and ${harmOfReplacing}.`, advice)
  }
  return { kind: object.readiness === 'pending' ? 'await-ready' : pause, then: { kind: 'untaint' } }
}

export function refuseTwin(evidence: Evidence): Refusal | undefined {
  if (!evidence.target.mayLeaveTwin) return undefined
  return refuseAnyRetry(
    'Its create got no reply, and nothing names the object that it may have made. A second create could make a twin.',
    lookForIt(evidence),
  )
}
