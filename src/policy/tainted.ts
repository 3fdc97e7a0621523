// Decides when to untaint and keep an object. The same rule applies whether this run's create left
// it tainted, `keep` lists it, or an earlier try of the same plan left it tainted.
import { advice, type Advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { isRecordAdvice } from './advice.js'
import { leavingStepsToUpdate } from './late-steps.js'
import { isRefusal, refuse, type Choice, type Refusal } from './model.js'
import { isGone, liveOf, type ResourceStatus } from './status.js'
import { refuseToKeep, refuseToSkipScripts } from './whole.js'

/** Untaints a whole object once it is ready. `isLeftToUpdate`: an update will complete it. */
function keepIfSound(status: ResourceStatus, isLeftToUpdate = false): Choice {
  const { observation, target, isAnother, droppedArguments } = status
  const unfit = (why: string, nextStep?: Advice) =>
    refuse(reason('unfit-to-keep', target.label, why), nextStep)
  const { unusable, readiness } = liveObject(observation) ?? {}
  if (observation.kind === 'unknown') return unfit(`it cannot be seen, since ${observation.reason}`)
  if (isAnother) return unfit('another object has taken its name')
  if (unusable) return unfit(unusable.reason, unusable.advice)

  if (isLeftToUpdate && droppedArguments.length > 0) {
    return refuse(reason('arguments-ignored', target.label, droppedArguments))
  }
  const refusal = (isLeftToUpdate ? refuseToSkipScripts : refuseToKeep)(status, 'untaint')
  return (
    refusal ?? (readiness ? [{ kind: 'await-ready' }, { kind: 'untaint' }] : [{ kind: 'untaint' }])
  )
}

/** Decides on an existing object that a create of this run left tainted. */
export function decideOwnTainted(status: ResourceStatus): Choice {
  const { address, target, isOurs, isAnother, record } = status
  const choice = leavingStepsToUpdate(status, keepIfSound)
  if (isRefusal(choice) && liveObject(status.observation)?.unusable && !isAnother) return choice
  // A create that overwrites (`put`) has taken effect even if the object is older than this run.
  if (isAnother || !(isOurs || record.naming === 'put')) {
    return refuse(reason('not-our-object', target.label), advice('untaint', address))
  }
  return isRefusal(choice) ? orUntaintByHand(choice, address) : choice
}

/** Decides on an object that an earlier run left tainted. Refuses rather than replace it. */
export function decideLeftTainted(status: ResourceStatus): Choice {
  if (isGone(status)) return []
  const kept = keepIfSound(status, liveObject(status.observation)?.needsUpdate)
  const hasFailed = !isRefusal(kept) && liveOf(status) === 'failed'
  const choice = hasFailed
    ? refuse(reason('unfit-to-keep', status.target.label, 'it has failed'))
    : kept
  if (!isRefusal(choice)) return choice
  const alternative = isRecordAdvice(choice.nextStep) ? choice.nextStep : undefined
  return refuse(choice.reason, { ...advice('replace', status.address), alternative })
}

/** Refuses a tainted resource that is being moved: state still has it at its old address. */
export const MOVED = refuse(reason('moving-while-tainted'), advice('record-move'))

/** Whether the next run would keep the object if `keep` listed it, arguments aside. */
export function wouldBeKept(status: ResourceStatus): boolean {
  return isKept(decideLeftTainted({ ...status, hasUsersWord: true, unreadArguments: [] }))
}

/** Whether there is already enough evidence to keep the object, with no new `keep` entry. */
export function isKeptUnasked(status: ResourceStatus): boolean {
  return isKept(leavingStepsToUpdate(status, decideLeftTainted))
}

function isKept(choice: Choice): boolean {
  return !isRefusal(choice) && choice.length > 0
}

/** Adds the advice to untaint the resource by hand. */
export function orUntaintByHand(refusal: Refusal, address: string): Refusal {
  const [{ nextStep: own }, byHand] = [refusal, advice('untaint', address)]
  const nextStep =
    own && !isRecordAdvice(own) ? { ...own, followedBy: byHand } : { ...byHand, alternative: own }
  return { ...refusal, nextStep }
}
