import { liveObject } from '../platforms/sighting.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { decideAdoption } from './adoption.js'
import { refuse, type Evidence, type Policy, type Step, type Symptom } from './model.js'

/**
 * For an object that is marked as being worked on, which keeps its provider from touching it. The mark
 * is taken off if our own operation left it, or under `adopt`. Undefined if it makes no difference.
 */
export function decideStuck(
  failure: Symptom,
  evidence: Evidence,
  policy: Policy,
): Step | undefined {
  const { address, target, operation, sighting } = evidence
  const { stuck, unusable } = liveObject(sighting) ?? {}
  if (!stuck) return undefined
  if (stuck.isOwn) return { kind: 'settle', isOwn: true }
  const isTaken = failure.class === 'already-exists' && !target.aboutAnotherObject
  if (operation === 'delete' || !(isTaken || failure.class === 'write-conflict')) return undefined
  if (!findAdoptEntry(policy.adopt, address)) {
    const reason = `${target.label} already exists, and an operation on it is running, or has died.`
    return isTaken && !unusable ? refuse(reason, stuck.advice) : undefined
  }
  // It is not touched unless it can then be finished.
  if (operation === 'create') {
    const then = decideAdoption(evidence, policy)
    if (then.kind === 'refuse' || !policy.recover.includes('import')) return then
  } else if (unusable) {
    return refuse(`${target.label} cannot be finished: ${unusable.reason}.`, unusable.advice)
  }
  return { kind: 'settle', isOwn: false }
}

/** For an object that is still at work on what a retry would start again. */
export function refuseToCutShort(failure: Symptom, { operation, sighting, target }: Evidence) {
  const { unfinished, unusable } = liveObject(sighting) ?? {}
  // A timeout's own refusal says more.
  const isRetried = !['wait-timeout', 'permanent', 'unknown'].includes(failure.class)
  if (!unfinished?.busy || unusable || !isRetried || operation === 'delete') return undefined
  return refuse(`${target.label} cannot be finished yet: ${unfinished.busy}.`, {
    text: 'Run again once that has ended.',
  })
}
