import { liveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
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
  const { address, target, operation, observation } = evidence
  const { stuck, unusable } = liveObject(observation) ?? {}
  if (!stuck) return undefined
  if (stuck.isOwn) return { kind: 'mark-failed', isOwn: true }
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
  return { kind: 'mark-failed', isOwn: false }
}

/** For an update that has done a part of its work, which no retry may do again. */
export function refuseToCutShort(failure: Symptom, { operation, observation, target }: Evidence) {
  const { hasUpdate, unusable } = liveObject(observation) ?? {}
  const isFinal = failure.class === 'permanent' || failure.class === 'unknown'
  if (operation !== 'update' || !can(target, 'finish') || isFinal || target.undone) return undefined
  if (!hasUpdate || !unusable) return undefined
  return refuse(`${target.label} cannot be finished: ${unusable.reason}.`, unusable.advice)
}
