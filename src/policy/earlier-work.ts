import { liveObject } from '../platforms/observation.js'
import { decideKeep } from './keep.js'
import type { Evidence, Policy, Step } from './model.js'

/**
 * For an object that an earlier try of a reviewed plan put into state. Undefined if the plan can go
 * on as it is: the object is ready, or is gone, or is tainted and lives in state alone.
 */
export function decideEarlierWork(evidence: Evidence, policy: Policy): Step | undefined {
  const { state, observation, isOnlyInState, isKept } = evidence
  if (state === 'tainted')
    return isOnlyInState && !isKept ? undefined : decideKeep(evidence, policy)
  const { readiness } = liveObject(observation) ?? {}
  return readiness && readiness !== 'ready' ? { kind: 'await-ready' } : undefined
}
