import { liveObject } from '../platforms/sighting.js'
import { can } from '../platforms/target.js'
import { refuse, type Evidence, type Policy, type Step } from './model.js'

/**
 * For an object that an earlier try of a reviewed plan put into state. Undefined if the plan can go
 * on as it is: the object is ready or, if it is tainted and cannot be kept, is to be replaced.
 */
export function decideEarlierWork(evidence: Evidence, { recover }: Policy): Step | undefined {
  const { state, sighting, target, hasCreateProvisioner, owedActions = [] } = evidence
  const object = liveObject(sighting)
  if (state !== 'tainted') {
    return object?.readiness && object.readiness !== 'ready' ? { kind: 'await-ready' } : undefined
  }
  if (hasCreateProvisioner || owedActions.length > 0 || !recover.includes('untaint'))
    return undefined
  if (sighting.kind === 'blind' && can(target, 'look')) {
    return refuse(
      `It is tainted, and whether it has got ready cannot be seen: ${sighting.reason}.`,
      {
        text: 'Run again once it can be read.',
      },
    )
  }
  const mayGetReady = object?.readiness && object.readiness !== 'failed' && !object.unusable
  return mayGetReady ? { kind: 'await-ready', then: { kind: 'untaint' } } : undefined
}
