import { liveObject, type LiveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { listSome } from '../support/text.js'
import { decideMerge } from './merge.js'
import {
  refuse,
  type Evidence,
  type Policy,
  type Recording,
  type Refusal,
  type Step,
} from './model.js'
import { adoptIt, giveId, importIt, moveIt } from './advice.js'
import {
  refuseToKeep,
  refuseToSkipScripts,
  refuseToSkipSteps,
  refuseWithoutStatus,
} from './whole.js'

/**
 * What to do about an object that has the name which a create wanted. Importing it means that a
 * later destroy deletes it, so that takes proof that it is ours, or the user's word in `adopt`.
 */
export function decideAdoption(evidence: Evidence, policy: Policy): Step {
  const { address, target, observation } = evidence
  const obstacle = neverAdopt(evidence)
  if (obstacle) return obstacle

  const object = liveObject(observation)
  const entry = findAdoptEntry(policy.adopt, address)
  const id = entry?.id ?? target.importId
  const isOurs = evidence.createdByThisRun
  // A create of this run may have made it, even where nothing proves that.
  const mayBeHalfMade = isOurs || (entry !== undefined && evidence.effect !== 'refused')
  const skipping = mayBeHalfMade
    ? refuseToKeep(evidence, 'Importing')
    : refuseToSkipScripts(evidence, 'Importing')
  if (skipping) return skipping.nextStep?.snippet ? skipping : byHand(skipping, evidence)
  if (id === undefined) {
    const reason = entry ? 'its import ID cannot be derived' : 'nothing shows that it is ours'
    const advice = entry ? giveId(evidence) : adoptIt(evidence)
    return refuse(`${target.label} already exists, and ${reason}.`, advice)
  }
  const recording: Recording = { kind: 'import', id, warning: ownerWarning(evidence, object) }
  if (object?.keys && !isOurs) {
    return decideMerge(evidence, object, object.keys, recording, policy)
  }
  if (!entry && !isOurs) return refuse(whyNotOurs(evidence, object), adoptIt(evidence))
  const unsound = refuseUnsound(evidence, object)
  if (unsound) return unsound
  const { droppedArguments = [] } = evidence
  if (!isOurs && !object?.needsFinishing && droppedArguments.length > 0) {
    return refuse(`${target.label} cannot be imported: ${describeDropped(droppedArguments)}.`, {
      text: 'Take that out of ignore_changes for one run, which gives it the configured values.',
    })
  }
  if (object?.unmanageable) {
    const text = 'Declare those keys too, or remove them from the object.'
    return refuse(`${target.label} cannot be imported: ${object.unmanageable}.`, { text })
  }
  // An update would wait for it again, under a longer timeout. But if it differs from the
  // configuration, that update may be what it needs to get ready. A cloud's update may not wait at all.
  const isAtWork = object?.isProvidersView === true && object.readiness === 'pending'
  const mustWait = isOurs || isAtWork || (object?.matchesConfiguration ?? object?.needsFinishing)
  return mustWait && object?.readiness ? { kind: 'await-ready', then: recording } : recording
}

export function describeDropped(names: readonly string[]): string {
  return `ignore_changes would keep ${listSome(names)} out of its next update, which would lose those values`
}

function byHand({ reason, nextStep }: Refusal, evidence: Evidence): Refusal {
  const first = nextStep?.text ?? 'Delete the object, and run again.'
  return refuse(reason, importIt(`${first} To keep the object as it is, import it:`, evidence))
}

/** For an object that has failed, may lack a step, or takes time and shows no status. */
function refuseUnsound(evidence: Evidence, object: LiveObject | undefined): Refusal | undefined {
  const { target, mayTakeTime, createdByThisRun } = evidence
  if (object?.readiness === 'failed') {
    const advice = importIt('Mend it or delete it. To keep it as it is, import it:', evidence)
    return refuse(`${target.label} cannot be imported: it has failed.`, advice)
  }
  // An earlier run's create may have been cut short before a step that the configuration asks for.
  const asked = evidence.lateSteps.filter(({ argument }) => argument !== undefined)
  const isOfCloud = !object || object.isProvidersView === true
  if (asked.length > 0 && isOfCloud && !createdByThisRun)
    return byHand(refuseToSkipSteps(asked), evidence)
  const isSeen = object && (object.readiness ?? object.hasNoStatus ?? !object.isProvidersView)
  if (isSeen || createdByThisRun || !mayTakeTime) return undefined
  const { reason, nextStep } = refuseWithoutStatus(evidence)
  const advice = importIt('Once you have seen that it is ready, import it:', evidence)
  return refuse(reason, { ...advice, alternative: nextStep })
}

/** For a name that stays taken, though nothing is found under it. */
export function refuseUnseen(evidence: Evidence): Refusal {
  return refuse(
    `The name of ${evidence.target.label} is taken, but its provider finds no such object here.`,
    importIt(
      'Give it another name or, if this stack should own it, import it by its real ID:',
      evidence,
    ),
  )
}

/** For an import whose preview has shown that it would replace the object. */
export function refuseReplacingImport(evidence: Evidence): Refusal {
  const text =
    'Make the configuration match the object, or, to have it destroyed and rebuilt, import it yourself:'
  return refuse(
    `${evidence.target.label} differs from the configuration so much that importing it would replace it.`,
    importIt(text, evidence),
  )
}

/** The cases that not even `adopt` allows. */
function neverAdopt(evidence: Evidence): Refusal | undefined {
  const { address, target, observation, state, heldBy, doomedBy } = evidence
  const { label } = target
  if (state !== 'absent' && evidence.createdByThisRun) {
    return refuse(
      `${label} was created, but cannot be imported while ${address} has its old object.`,
      {
        text: `Delete ${label}, which is in no state, and run again.`,
      },
    )
  }
  if (state !== 'absent') {
    return refuse(
      `${label} already exists, and ${address} is still in state with its old object.`,
      {
        text:
          'With create_before_destroy, the new object needs a name that is free. ' +
          'Give it one, or turn create_before_destroy off.',
      },
    )
  }
  if (heldBy) return refuse(`${label} is already in state, as ${heldBy}.`, moveIt(heldBy, address))
  if (doomedBy) {
    return refuse(
      `${label} would be deleted with ${doomedBy}, which this plan destroys.`,
      importIt(`Keep ${doomedBy}, or move the object elsewhere. Then import it:`, evidence),
    )
  }
  // Where there is a way to look, not having looked could mean importing what is being deleted.
  if (observation.kind === 'unknown' && can(target, 'observe')) {
    return refuse(
      `${label} already exists, but cannot be inspected: ${observation.reason}.`,
      importIt('Let tf-recover read it or, if this stack should own it, import it:', evidence),
    )
  }
  const unusable = liveObject(observation)?.unusable
  if (unusable) return refuse(`${label} cannot be imported: ${unusable.reason}.`, unusable.advice)
  const { writeOnlyArguments } = evidence
  if (writeOnlyArguments.length > 0) {
    const reason = `${label} exists, and an import could put the value of its write-only ${listSome(writeOnlyArguments)} into state.`
    return refuse(reason, { text: 'Delete the object, and run again.' })
  }
  if (target.importObstacle) {
    return refuse(
      `${label} cannot be imported.`,
      importIt(`${target.importObstacle} Then import it:`, evidence),
    )
  }
  return undefined
}

function whyNotOurs({ target: { label }, effect }: Evidence, object: LiveObject | undefined) {
  if (object?.owner) return `${label} already exists, and is managed by ${object.owner}.`
  if (object?.writtenByTerraform) {
    return `${label} already exists. Terraform wrote it before this run, so another state may own it.`
  }
  return effect === 'refused'
    ? `${label} already exists, and this run did not create it.`
    : `${label} already exists. A create of this run may have made it, but nothing proves that.`
}

function ownerWarning({ target, createdByThisRun }: Evidence, object: LiveObject | undefined) {
  if (!object?.owner || createdByThisRun) return undefined
  return `${target.label} is also managed by ${object.owner}, which may undo Terraform's changes or delete it.`
}
