// When an object that state lacks may be imported.
import { advice } from '../messages/advice.js'
import { reason, type Reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { adoptIt, importable, placeholderOf } from './advice.js'
import { leavingStepsToUpdate } from './late-steps.js'
import { decideMerge } from './merge.js'
import { isRefusal, refuse, type Action, type Choice, type Policy, type Refusal } from './model.js'
import { isBesideOld, refuseBesideOld } from './retry.js'
import { isOrphan, isUnready, type ResourceStatus } from './status.js'
import { orUntaintByHand } from './tainted.js'
import {
  refuseToKeep,
  refuseToSkipScripts,
  refuseToSkipSteps,
  refuseWithoutStatus,
} from './whole.js'

/**
 * Decides on an existing object that has the name which a create wanted. Once imported, a destroy
 * would delete it, so an import needs proof that we created it, or an entry in `adopt`.
 */
export function decideAdoption(status: ResourceStatus, policy: Policy): Choice {
  const decide = (one: ResourceStatus) => decideImport(one, policy)
  return status.isOurs ? leavingStepsToUpdate(status, decide) : decide(status)
}

function decideImport(status: ResourceStatus, policy: Policy): Choice {
  const { address, target, observation, isOurs, droppedArguments } = status
  const { label } = target
  const obstacle = neverAdopt(status)
  if (obstacle) return obstacle

  const object = liveObject(observation)
  const entry = findAdoptEntry(policy.adopt, address)
  const id = entry?.id ?? target.importId
  // With `adopt`, a failed create of this run may have made the object, though that is unproven.
  const mayBeHalfMade = isOurs || (entry !== undefined && status.effect !== 'refused')
  const skipping = (mayBeHalfMade ? refuseToKeep : refuseToSkipScripts)(status, 'import')
  if (skipping) {
    const isTainted = willBeTainted(status, policy)
    return isTainted ? orUntaintByHand(skipping, address) : orImportByHand(skipping, status)
  }
  if (id === undefined) {
    return entry
      ? refuse(
          reason('no-import-id', label),
          advice('adopt-with-id', address, placeholderOf(status)),
        )
      : refuse(reason('not-ours-and-no-id', label), adoptIt(status))
  }

  const importing: Action = { kind: 'import', id, warning: ownerWarning(status) }
  if (object?.keys && !isOurs) return decideMerge(status, object, object.keys, importing, policy)
  if (!entry && !isOurs) return refuse(whyNotOurs(status), adoptIt(status))
  const unsound = refuseUnsound(status)
  if (unsound) return unsound
  if (!isOurs && !object?.needsFinishing && droppedArguments.length > 0) {
    return refuse(reason('arguments-ignored', label, droppedArguments), advice('stop-ignoring'))
  }
  if (object?.unmanageable) {
    return refuse(reason('unfit-to-import', label, object.unmanageable), advice('declare-keys'))
  }
  // Wait for an object that matches the configuration, since an update would only wait again. One
  // that differs may need the update to become ready, so it is imported at once. A pending cloud
  // object is always awaited, because a cloud provider's update may not wait at all.
  const isAtWork = object?.isProvidersView === true && object.readiness === 'pending'
  const mustWait = isOurs || isAtWork || (object?.matchesConfiguration ?? object?.needsFinishing)
  return mustWait && object?.readiness ? [{ kind: 'await-ready' }, importing] : [importing]
}

/**
 * Decides whether a stopping run imports an object that it created but state lacks. Otherwise the
 * next run would fail with "already exists", and could not tell who created the object.
 */
export function decideOrphan(status: ResourceStatus, losesArguments: boolean): Choice {
  const { target, observation, writeOnlyArguments } = status
  const { importId: id, importObstacle, lostOnImport } = target
  const object = liveObject(observation)
  if (!object || id === undefined || importObstacle || writeOnlyArguments.length > 0) return []
  // Imported as tainted, the object would be replaced, though a cloud object may yet recover.
  if (object.isProvidersView && object.unusable) {
    const { reason: why, advice: nextStep } = object.unusable
    return refuse(reason('unfit-to-import', target.label, why), nextStep)
  }

  // An untainted object gives an empty plan, which looks like success, so it must be ready and
  // whole. It need not be ready if the next run waits for it anyway: because it needs finishing, or
  // because the import loses declared values, which forces an update.
  const isAwaitedLater =
    object.needsFinishing === true || (object.readiness === 'pending' && lostOnImport !== undefined)
  const isReady = (isAwaitedLater || !isUnready(status)) && !object.unusable
  const isTainted = !isReady || losesArguments || refuseToKeep(status, 'import') !== undefined
  // The taint would make the next apply destroy an object that may predate this run's create.
  if (isTainted && can(target, 'finish') && !status.isNewObject) return []
  return [{ kind: 'import-orphan', id, isTainted }]
}

/** Whether stopping now would import the object as tainted, so the user need not import it. */
export function willBeTainted(status: ResourceStatus, { recover }: Policy): boolean {
  if (!isOrphan(status) || status.isCutOff || !recover.includes('import')) return false
  const choice = decideOrphan(status, false)
  return !isRefusal(choice) && choice.some((one) => one.kind === 'import-orphan' && one.isTainted)
}

/** Refuses an import whose preview shows that Terraform would then replace the object. */
export function refuseReplacingImport(status: ResourceStatus): Refusal {
  return refuse(
    reason('import-would-replace', status.target.label),
    advice('import-to-replace', importable(status)),
  )
}

/** Refuses an import that this Terraform cannot preview, or that would expose secrets. */
export function refuseToImport(status: ResourceStatus): Refusal | undefined {
  const [{ label }, it] = [status.target, importable(status)]
  if (!status.previewsImports)
    return refuse(reason('import-needs-preview', label), advice('import-by-command', it))
  if (!status.importShowsSecrets) return undefined
  return refuse(reason('import-shows-secrets', label), advice('import-with-secrets', it))
}

function orImportByHand(refusal: Refusal, status: ResourceStatus): Refusal {
  const { nextStep = advice('delete-object') } = refusal
  return {
    ...refusal,
    nextStep: { ...nextStep, followedBy: advice('import-as-is', importable(status)) },
  }
}

/** Refuses an object that has failed, may lack a create step, or is slow and has no status. */
function refuseUnsound(status: ResourceStatus): Refusal | undefined {
  const { target, mayTakeTime, isOurs } = status
  const object = liveObject(status.observation)
  if (object?.readiness === 'failed') {
    return refuse(
      reason('unfit-to-import', target.label, 'it has failed'),
      advice('import-failed-object', importable(status)),
    )
  }
  if (isOurs) return undefined
  // An earlier run's create may have been cut short before a step that the configuration asks for.
  const asked = status.lateSteps.filter(({ argument }) => argument !== undefined)
  const isOfCloud = !object || object.isProvidersView === true
  if (asked.length > 0 && isOfCloud) return orImportByHand(refuseToSkipSteps(asked), status)

  if (!mayTakeTime || (object && (object.readiness ?? object.hasNoStatus ?? !isOfCloud)))
    return undefined
  const refusal = refuseWithoutStatus(status)
  const byHand = advice('import-once-ready', importable(status))
  return { ...refusal, nextStep: { ...byHand, alternative: refusal.nextStep } }
}

/** Refuses the imports that not even the `adopt` input allows. */
function neverAdopt(status: ResourceStatus): Refusal | undefined {
  const { address, target, observation, heldBy, doomedBy, writeOnlyArguments } = status
  const { label, importObstacle } = target
  const it = importable(status)
  if (status.inState !== 'absent') {
    if (status.effect !== 'refused' && observation.kind === 'unknown' && isBesideOld(status))
      return refuseBesideOld(status)
    return status.isOurs
      ? refuse(reason('created-beside-old', label, address), advice('delete-new-object', label))
      : refuse(reason('name-held-by-old', label, address), advice('rename-for-create-first'))
  }
  if (heldBy)
    return refuse(
      reason('in-state-elsewhere', label, heldBy),
      advice('add-moved-block', heldBy, address),
    )
  if (doomedBy)
    return refuse(
      reason('deleted-by-plan', label, doomedBy),
      advice('import-once-spared', it, doomedBy),
    )
  // The read failed, so the object may be in the middle of being deleted.
  if (observation.kind === 'unknown' && can(target, 'observe')) {
    return refuse(
      reason('exists-unreadable', label, observation.reason),
      advice('import-unreadable', it),
    )
  }
  const unusable = liveObject(observation)?.unusable
  if (unusable) return refuse(reason('unfit-to-import', label, unusable.reason), unusable.advice)
  if (writeOnlyArguments.length > 0) {
    return refuse(reason('write-only-value', label, writeOnlyArguments), advice('delete-object'))
  }
  if (!importObstacle) return undefined
  return refuse(
    reason('import-unsupported', label),
    advice('import-past-obstacle', it, importObstacle),
  )
}

function whyNotOurs({ target: { label }, effect, observation }: ResourceStatus): Reason {
  const { owner, writtenByTerraform } = liveObject(observation) ?? {}
  if (owner) return reason('managed-by-another', label, owner)
  if (writtenByTerraform) return reason('written-by-another-state', label)
  return reason(effect === 'refused' ? 'not-ours' : 'not-proved-ours', label)
}

function ownerWarning({ target, isOurs, observation }: ResourceStatus): string | undefined {
  const { owner } = liveObject(observation) ?? {}
  if (!owner || isOurs) return undefined
  return `${target.label} is also managed by ${owner}, which may undo Terraform's changes or delete it.`
}
