// Decides on the unfinished work that the journal lists from earlier runs. The journal only says
// where to look: each decision rests on the live object.
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { isDuring, liveObject } from '../platforms/observation.js'
import type { Period } from '../platforms/target.js'
import { isSeenThroughProvider } from '../platforms/traits.js'
import { importable } from './advice.js'
import { leavingStepsToUpdate } from './late-steps.js'
import {
  actionIn,
  isRefusal,
  refuse,
  type Action,
  type Choice,
  type Policy,
  type Refusal,
  type Trigger,
} from './model.js'
import { decidePassing } from './passing.js'
import { refuseDuplicate } from './retry.js'
import { isGone, isUnready, liveOf, writesOver, type ResourceStatus } from './status.js'
import { decideLeftTainted, wouldBeKept } from './tainted.js'
import { refuseToKeep } from './whole.js'

type Of<Kind> = Extract<Trigger, { kind: Kind }>

export const PROVISIONER_CUT_OFF = refuse(
  reason('provisioner-cut-off'),
  advice('check-provisioner', true, false),
)

/** Decides on an earlier create that state lacks. No actions means the plan may create it. */
export function decideLostCreate(status: ResourceStatus, lost: Of<'lost'>, policy: Policy): Choice {
  const { observation, target, isOnlyInState, hasCreateProvisioner } = status
  if (lost.isFinished) return decideFinished(status, lost)
  if (isOnlyInState) return hasCreateProvisioner ? PROVISIONER_CUT_OFF : []
  // A new create could fail with "already exists", and by then nothing would show who made it.
  if (observation.kind === 'unknown' && observation.isPassing) {
    const why = reason('unreadable', target.label, observation.reason)
    return refuse(why, advice('run-again-once-readable'))
  }
  const choice = decidePassing(status, policy)
  if (isRefusal(choice)) return choice
  const { id } = actionIn({ actions: choice }, 'import') ?? {}
  if (id !== undefined && isCorrected(status, lost.hasSameValues === false))
    return [{ kind: 'import-tainted', id }]
  // No apply has failed in this run, so drop the pauses, and import directly instead of in a plan.
  return choice.flatMap((action): Action | [] => {
    if (action.kind === 'import') return { kind: 'import-orphan', id: action.id, isTainted: false }
    const { kind } = action
    return kind === 'await-ready' || kind === 'list-again' || kind === 'import-tainted'
      ? action
      : []
  })
}

/** Decides on a finished but unsaved create. The import's preview checks a cloud object. */
function decideFinished(status: ResourceStatus, { period, hasSameValues }: Of<'lost'>): Choice {
  const { type, observation, isOurs, heldBy } = status
  const importIt: Choice = [{ kind: 'import-finished' }]
  const stop = (why: string) =>
    refuse(reason('create-not-recorded', why), advice('import-unrecorded', importable(status)))
  if (isGone(status)) return []
  if (heldBy) return stop(`state has that object as ${heldBy}`)
  const object = liveObject(observation)
  if (!object) {
    const why = observation.kind === 'unknown' ? observation.reason : ''
    return isSeenThroughProvider(type) ? importIt : stop(`it cannot be read, since ${why}`)
  }

  const { createdAt } = object
  const isOfOtherTime = createdAt !== undefined && !isDuring(createdAt, [period])
  // A create that overwrites an older object leaves the object's creation time unchanged.
  const wasWrittenOver =
    writesOver(status) &&
    status.hasCreateProvisioner &&
    (createdAt?.latest ?? Infinity) < period.started
  const differs = !object.isProvidersView && object.matchesConfiguration === false
  const isAnother = (isOfOtherTime && !wasWrittenOver) || (object.origin === 'foreign' && !isOurs)
  if (!isAnother && (!differs || (isOurs && hasSameValues))) return importIt
  // A second create would just overwrite the object, as the first did.
  if (writesOver(status) && !status.hasCreateProvisioner) return []
  return stop(
    isAnother ? 'the object that is there was not made by that create' : NOT_AS_CONFIGURED,
  )
}

/**
 * State has the old object's ID, but an earlier run's create may have made a new object under it.
 * Refuses unless the plan is safe either way. `hasBegun`: that create is known to have started.
 */
export function refuseSuccessor(
  status: ResourceStatus,
  { period, hasBegun, isFinished }: { period: Period; hasBegun: boolean; isFinished: boolean },
): Refusal | undefined {
  const { address, observation, record, change, hasCreateProvisioner } = status
  if (isGone(status)) return undefined
  const object = liveObject(observation)
  const { createdAt, isProvidersView, isReplaceable = record.isReplaceable } = object ?? {}
  const isOlder = createdAt && createdAt.latest < period.started && !isDuring(createdAt, [period])
  // If the create began while the old object existed, it may have made a second object elsewhere.
  if (isOlder === true || record.naming === 'generated')
    return hasBegun ? refuseDuplicate(status) : undefined

  // A workload's update waits for readiness itself, and may be the fix that the workload needs.
  const isAwaited = change.action === 'update' && !isProvidersView
  const isHarmless =
    change.action === 'replace'
      ? isReplaceable === true && !isFinished && !hasCreateProvisioner && !status.isKept
      : !refuseToKeep(status, 'import') && (isAwaited || !isUnready(status))
  if (object && isHarmless) return undefined
  return refuse(reason('may-be-successor'), advice('rebuild-or-accept', address))
}

/** Whether a changed configuration may fix an unready workload. Cloud objects just need time. */
function isCorrected(status: ResourceStatus, hasOtherValues: boolean): boolean {
  return hasOtherValues && isUnready(status) && !liveObject(status.observation)?.isProvidersView
}

export const NOT_AS_CONFIGURED = 'its object is not as the configuration has it now'

/** Decides on an object that an earlier create left tainted. No actions means replace it. */
export function decideSlowCreate(status: ResourceStatus, left: Of<'slow'>): Choice {
  const { address, observation } = status
  const object = liveObject(observation)
  // A failed cloud object may hold data and may recover, so failure alone does not replace it.
  const isSpent = liveOf(status) === 'failed' && (!object?.isProvidersView || left.hasOtherValues)
  const needsNewObject = status.hasCreateProvisioner || status.owedActions.length > 0 || isSpent
  if (isGone(status) || status.isOnlyInState || needsNewObject || status.isAnother) return []
  if (isCorrected(status, left.hasOtherValues)) return []

  const choice = left.isCovered
    ? leavingStepsToUpdate(status, decideLeftTainted)
    : decideLeftTainted(status)
  const losesNothing = object && (object.isReplaceable ?? status.record.isReplaceable)
  if (isRefusal(choice) && losesNothing) return []
  const mayBeWhole = left.mayHaveTimedOut || observation.kind === 'unknown' || wouldBeKept(status)
  if (isRefusal(choice)) {
    if (!mayBeWhole && status.record.naming !== 'put') return []
    const alternative = wouldBeKept(status)
      ? advice('keep-as-it-is', address)
      : advice('untaint', address)
    return refuse(choice.reason, { ...advice('replace', address), alternative })
  }
  return left.isCovered ? choice : refuseDeliberateTaint(address)
}

/** Refuses an object that is fit to keep, because a person may have tainted it on purpose. */
export function refuseDeliberateTaint(address: string): Refusal {
  const either = { ...advice('keep-as-it-is', address), alternative: advice('replace', address) }
  return refuse(reason('taint-may-be-deliberate'), either)
}

/** Decides, after this run's apply, on an object that an earlier run never saw become ready. */
export function decideUnready(status: ResourceStatus, left: Of<'unready'>): Choice {
  const { observation } = status
  if (observation.kind === 'unknown' && observation.isPassing) {
    const why = reason('readiness-unreadable', observation.reason)
    return refuse(why, advice('run-again-once-readable'))
  }
  if (left.hasUnappliedValues && liveObject(observation)?.matchesConfiguration !== true)
    return refuse(reason('update-only-in-state'), advice('check-update'))
  return isUnready(status) ? [{ kind: 'await-ready' }] : []
}

/**
 * Whether the object may still be changing, with no status to show it. `mayHaveWaited` is false if
 * the write failed outside the provider's wait, which for some types is the only sign of slowness.
 */
export function isReadinessHidden(status: ResourceStatus, mayHaveWaited: boolean): boolean {
  const { observation, mayTakeTime, record, type } = status
  const object = liveObject(observation)
  const mayBeSlow = mayHaveWaited && isSeenThroughProvider(type) && !record.isReadyAtOnce
  return (mayTakeTime || mayBeSlow) && (object ? !object.readiness : observation.kind === 'unknown')
}
