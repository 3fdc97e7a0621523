import { liveObject, type Observation } from '../../platforms/observation.js'
import { refuse, type Evidence, type Refusal } from '../../policy/model.js'
import { refuseRewritten } from '../../policy/rewritten.js'
import type { StackRun } from '../stack-run.js'
import type { Failure, Refused } from '../failures/failure.js'
import { noteObservation } from '../observe/observer.js'

const ADVICE = { text: 'Find out what else manages it, then run again.' }

/**
 * Looks once more at objects that are about to be kept. An import and an untaint go by name, and
 * other waits may have taken minutes since they were seen. The evidence on each that is still the
 * same object is brought up to date, and the others are refused.
 */
export async function lookAgain(run: StackRun, failures: readonly Failure[]): Promise<Refused[]> {
  const { cancel } = run.runtime
  const seen = failures.flatMap((failure) => {
    const { evidence } = failure
    return evidence?.observation.kind === 'present' ? { failure, evidence } : []
  })
  const observations = await run.platforms.observe(
    seen.map(({ evidence }) => evidence.target),
    cancel,
  )
  cancel.throwIfAborted()
  return seen.flatMap(({ failure, evidence }, index): Refused[] => {
    const now = observations[index] ?? evidence.observation
    noteObservation(run.ledger, evidence.address, evidence.target, now)
    const refusal = objectionTo(now, evidence)
    if (refusal) return [[failure, refusal]]
    const [matched, matches] = [evidence.observation, now].map(
      (one) => liveObject(one)?.matchesConfiguration,
    )
    const isEdited = evidence.isEdited === true || (matched === true && !matches)
    // No plan would show what its update takes back, so the guard could not stop that.
    const isUndone = isEdited && evidence.target.writesOver && evidence.state !== 'absent'
    const undoing = isUndone && refuseRewritten(evidence, liveObject(now)?.rewritten)
    if (undoing) return [[failure, undoing]]
    Object.assign(failure, { evidence: { ...evidence, observation: now, isEdited } })
    return []
  })
}

function objectionTo(
  now: Observation,
  { target, state, observation }: Evidence,
): Refusal | undefined {
  const fate = state === 'absent' ? 'imported' : 'kept'
  if (now.kind === 'unknown') {
    const reason = `${target.label} could not be seen again before it was to be ${fate}: ${now.reason}.`
    return refuse(reason, { text: 'Run again once it can be read.' })
  }
  if (now.kind !== 'present' || now.object.uid !== liveObject(observation)?.uid) {
    return refuse(`${target.label} was deleted before it could be ${fate}.`, ADVICE)
  }
  const { unusable } = now.object
  return (
    unusable && refuse(`${target.label} cannot be ${fate}: ${unusable.reason}.`, unusable.advice)
  )
}

/** Whether the object was last seen not to meet its wait condition. */
export function isUnready({ evidence }: Failure): boolean {
  const readiness = liveObject(evidence?.observation)?.readiness
  return readiness === 'pending' || readiness === 'failed'
}
