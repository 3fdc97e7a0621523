import { liveObject } from '../../platforms/platform.js'
import { refuse, type Refusal } from '../../policy/model.js'
import type { Case, Refused } from './classify.js'

const ADVICE = { text: 'Find out what else manages it, then run again.' }

/**
 * Looks once more at objects that are about to be kept. An import and an untaint go by name, and
 * other waits may have taken minutes since they were seen. The evidence on each that is still the
 * same object is brought up to date, and the others are refused.
 */
export async function recheck(cases: readonly Case[], cancel: AbortSignal): Promise<Refused[]> {
  const refusals = await Promise.all(
    cases.map(async (one): Promise<Refused[]> => {
      const refusal = await lookAgain(one, cancel)
      return refusal ? [[one, refusal]] : []
    }),
  )
  cancel.throwIfAborted()
  return refusals.flat()
}

async function lookAgain({ evidence }: Case, signal: AbortSignal): Promise<Refusal | undefined> {
  const before = liveObject(evidence?.sighting)
  if (!evidence || !before) return undefined
  const { handle, state } = evidence
  const fate = state === 'absent' ? 'imported' : 'kept'
  const now = await handle.look(signal)
  if (now.kind === 'blind') {
    const reason = `${handle.label} could not be seen again before it was to be ${fate}: ${now.reason}.`
    return refuse(reason, { text: 'Run again once it can be read.' })
  }
  if (now.kind !== 'present' || now.object.uid !== before.uid) {
    return refuse(`${handle.label} was deleted before it could be ${fate}.`, ADVICE)
  }
  const { unusable } = now.object
  if (unusable)
    return refuse(`${handle.label} cannot be ${fate}: ${unusable.reason}.`, unusable.advice)
  evidence.isEdited ||= before.matchesConfiguration === true && !now.object.matchesConfiguration
  evidence.sighting = now
  return undefined
}

/** Whether the object was last seen not to meet its wait condition. */
export function isUnready({ evidence }: Case): boolean {
  const readiness = liveObject(evidence?.sighting)?.readiness
  return readiness === 'pending' || readiness === 'failed'
}
