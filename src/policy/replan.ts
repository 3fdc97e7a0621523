// Errors that a new plan may cure, and those in which a provider has contradicted itself.
import { reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { decideAdoption } from './adoption.js'
import { lookForIt } from './advice.js'
import { refuse, type Choice, type Policy, type Symptom } from './model.js'
import { readAgain } from './patience.js'
import type { ResourceStatus } from './status.js'
import { refuseRewritten } from './verify.js'
import { refuseToSkipScripts } from './whole.js'

/** Undefined if it is to be recovered as a passing fault is, with a new plan for the pause. */
export function decideReplan(
  error: Symptom,
  status: ResourceStatus | undefined,
): Choice | undefined {
  if (error.repeated && !error.hasProgressed) {
    return (status && refuseRewritten(status)) ?? refuse(reason('same-on-new-plan'))
  }
  if (!error.isInconsistent) return undefined
  if (status?.operation === 'update') return [{ kind: 'replan' }]
  // A new plan would replace it or create it anew.
  if (status?.inState !== 'tainted') return refuse(reason('fate-unknown'))
  // Its create has ended, so only the next plan can show that it is not sound.
  return refuseToSkipScripts(status, 'untaint') ?? [{ kind: 'untaint', isOnTrial: true }]
}

/** The provider has created an object, and then found none. It is never created again. */
export function decideVanished(status: ResourceStatus, policy: Policy): Choice {
  const { observation, target } = status
  if (liveObject(observation) && status.isNamedOnce) return decideAdoption(status, policy)
  if (observation.kind !== 'absent' || !can(target, 'observe')) {
    return refuse(reason('may-duplicate', true), lookForIt(status))
  }
  return readAgain(
    'it is still not found, and a second create could make a duplicate',
    lookForIt(status),
  )
}
