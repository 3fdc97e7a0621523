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

/** Undefined means: recover as from a temporary fault, but plan again instead of pausing. */
export function decideReplan(
  error: Symptom,
  status: ResourceStatus | undefined,
): Choice | undefined {
  if (error.repeated && !error.hasProgressed) {
    return (status && refuseRewritten(status)) ?? refuse(reason('same-on-new-plan'))
  }
  if (!error.isInconsistent) return undefined
  if (status?.operation === 'update') return [{ kind: 'replan' }]
  // Without a tainted object to keep, a new plan could create a second object.
  if (status?.inState !== 'tainted') return refuse(reason('fate-unknown'))
  // The create did finish, so keep the object unless the next plan would change it.
  return refuseToSkipScripts(status, 'untaint') ?? [{ kind: 'untaint', isOnTrial: true }]
}

/** The provider created an object, then could not find it. The create is never repeated. */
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
