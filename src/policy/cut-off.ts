import { can } from '../platforms/target.js'
import { lookForIt } from './advice.js'
import { refuseAnyRetry, type Evidence, type Refusal } from './model.js'

/** For an operation whose end was lost when Terraform died. Undefined if it can be tried again. */
export function refuseToRepeat(evidence: Evidence): Refusal | undefined {
  const { operation, target, sighting, hasCreateProvisioner, hasDestroyProvisioner } = evidence
  if (
    operation === 'create' ? hasCreateProvisioner : operation === 'delete' && hasDestroyProvisioner
  ) {
    const isUnseen = operation === 'create' && sighting.kind === 'blind'
    const object = isUnseen
      ? ', and whether the object exists, since a second would be its twin'
      : ''
    return refuseAnyRetry(
      'Its provisioner may have run, in part or whole, and a retry would run it again.',
      {
        text: `Check what the provisioner has done${object}. The next run repeats the ${operation}.`,
      },
    )
  }
  if (operation !== 'create' || sighting.kind !== 'blind') return undefined
  // A second create of a name that only one object can have fails, and makes no twin.
  if (!can(target, 'look') && target.importId !== undefined) return undefined
  return refuseAnyRetry(
    `Its create was under way, and whether it made the object cannot be seen: ${sighting.reason}. ` +
      'A second create could make a twin.',
    lookForIt(evidence),
  )
}
