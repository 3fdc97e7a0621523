// Which recovery fits a failure. All of this folder is pure: it looks at nothing and does nothing.
import { curedByWaiting } from '../diagnose/types.js'
import type { LiveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { listSome } from '../support/text.js'
import { decideAdoption, refuseUnseen } from './adoption.js'
import { adoptLine, importIt, lookForIt, untaintByHand } from './advice.js'
import { decidePassing, decideTainted } from './effect.js'
import {
  recoveryOf,
  refuse,
  type Decision,
  type Evidence,
  type Symptom,
  type Policy,
  type Step,
} from './model.js'
import { limitOn } from './patience.js'
import { decideReplan, decideVanished } from './replan.js'
import { refuseDuplicate, refuseToRunScriptAgain } from './retry.js'
import { decideStuck, refuseToCutShort } from './stuck.js'
import { refuseToSkipActions } from './whole.js'

/**
 * The one step that fits a failure, or a refusal with its reason. `evidence` is undefined
 * unless a resource failed in an apply.
 */
export function decide(failure: Symptom, evidence: Evidence | undefined, policy: Policy): Decision {
  const decision = choose(failure, evidence, policy)
  const { step } = decision
  if (step.kind === 'refuse') return decision
  const needed = [
    recoveryOf(step),
    ...(failure.class === 'needs-replan' ? ['replan' as const] : []),
  ]
  const recovery = needed.find((one) => !policy.recover.includes(one))
  if (!recovery) return decision
  const nextStep = { text: `Add ${recovery} to the "recover" input, or set it to all.` }
  return {
    ...decision,
    step: refuse(`It needs ${recovery}, which "recover" does not allow.`, nextStep),
  }
}

function choose(failure: Symptom, evidence: Evidence | undefined, policy: Policy): Decision {
  const { class: textClass } = failure
  const as = (step: Step): Decision => ({ class: textClass, step })
  if (failure.nullIdentity) return { class: 'wait-timeout', step: decideIdentity(policy) }
  const stuck = evidence && decideStuck(failure, evidence, policy)
  if (stuck) return as(stuck)
  const busy = evidence && refuseToCutShort(failure, evidence)
  if (busy) return as(busy)
  if (failure.isVanished && evidence?.operation === 'create') {
    const step = decideVanished(evidence, policy)
    return step.kind === 'refuse' ? as(step) : { class: 'needs-replan', step }
  }
  const isFinal = textClass === 'permanent' || textClass === 'unknown'
  const twice = evidence && !isFinal && refuseToRunScriptAgain(evidence)
  if (twice) return as(twice)
  // What a script has printed says nothing of the resource's own object.
  if (evidence?.hasProvisionerFailed && !isFinal) {
    const isCurable = curedByWaiting(textClass)
    return as(
      isCurable ? decidePassing(evidence, policy) : refuse('Waiting would not cure this error.'),
    )
  }
  switch (textClass) {
    case 'pending-deletion':
    case 'already-exists':
      if (evidence && !evidence.target.aboutAnotherObject)
        return decideConflict(failure, evidence, policy)
      if (textClass === 'pending-deletion') return as(decidePassing(evidence, policy))
      return as(refuse('What already exists is not the object of a resource that could import it.'))
    case 'wait-timeout':
      if (evidence) return decideTimeout(failure, evidence, policy)
      // Before an apply, only a read can have run out of time.
      if (failure.phase !== 'apply') return as({ kind: 'backoff' })
      return as(refuse('There is no telling which object timed out, so it cannot be watched.'))
    case 'field-conflict':
      return as(decideFieldConflict(evidence, policy))
    case 'write-conflict':
    case 'not-ready':
    case 'throttled':
    case 'transient': {
      const [step, limit] = [decidePassing(evidence, policy), limitOn(failure, evidence)]
      const isPause = step.kind === 'backoff' || step.kind === 'probe'
      return as(isPause && limit ? { ...step, limit } : step)
    }
    case 'needs-replan': {
      const step = decideReplan(failure, evidence) ?? decidePassing(evidence, policy)
      return as(step.kind === 'backoff' && !step.then ? { kind: 'replan' } : step)
    }
    case 'state-lock':
      return as({ kind: 'await-lock' })
    case 'state-unsaved':
      return as({ kind: 'push-state' })
    case 'stale-plan':
      return as(refuse('The plan no longer fits, and only that plan may be applied.'))
    case 'permanent':
      return as(refuseFinal('Trying again cannot cure this error.', evidence))
    case 'unknown':
      return as(refuseFinal('A retry could repeat whatever went wrong.', evidence))
  }
}

function refuseFinal(reason: string, evidence: Evidence | undefined): Step {
  const mayExist =
    evidence?.operation === 'create' &&
    evidence.effect !== 'refused' &&
    evidence.state === 'absent' &&
    evidence.observation.kind !== 'absent' &&
    !evidence.createdByThisRun
  return refuse(mayExist ? `${reason} Its object may exist, and is not in state.` : reason)
}

/** The text says only that the name is taken. The live object says whether it will be freed. */
function decideConflict(failure: Symptom, evidence: Evidence, policy: Policy): Decision {
  const { observation, target, justDestroyed, operation } = evidence
  const textClass = failure.class
  const pending = (step: Step): Decision => ({ class: 'pending-deletion', step })
  const watch: Step = { kind: can(target, 'observe') ? 'await-deletion' : 'backoff' }
  switch (observation.kind) {
    case 'deleting':
      return pending(watch)
    case 'absent':
      // A name can be taken where its provider cannot see, as by another account.
      if (
        failure.repeated &&
        !justDestroyed &&
        textClass === 'already-exists' &&
        target.isReadById
      ) {
        return { class: textClass, step: refuseUnseen(evidence) }
      }
      return { class: justDestroyed ? 'pending-deletion' : textClass, step: again(failure) }
    case 'unknown':
      if (justDestroyed || textClass === 'pending-deletion') return pending({ kind: 'backoff' })
      break
    case 'present':
      if (justDestroyed) return pending(watch)
      if (
        textClass === 'pending-deletion' &&
        (operation !== 'create' || mayBeLeaving(observation.object))
      )
        return pending({ kind: 'backoff' })
  }
  if (operation !== 'create') {
    return {
      class: textClass,
      step: refuse(`It is not a create that failed, so there is nothing to import.`),
    }
  }
  return { class: 'already-exists', step: decideAdoption(evidence, policy) }
}

/** A provider may read an object that is being deleted as any other. */
function mayBeLeaving({ isProvidersView, readiness }: LiveObject): boolean {
  return isProvidersView === true && readiness === undefined
}

function decideTimeout(failure: Symptom, evidence: Evidence, policy: Policy): Decision {
  const { observation, target, operation, state, address } = evidence
  const as = (step: Step): Decision => ({ class: 'wait-timeout', step })
  if (operation === 'delete') {
    if (observation.kind === 'absent') return { class: 'pending-deletion', step: again(failure) }
    if (observation.kind !== 'deleting') return as({ kind: 'backoff' })
    return { class: 'pending-deletion', step: { kind: 'await-deletion' } }
  }
  if (target.undone) {
    return as(
      refuse(`${target.label} timed out, and ${target.undone.reason}.`, target.undone.advice),
    )
  }
  if (observation.kind === 'unknown') {
    const isLost = operation === 'create' && !evidence.isHalfMade
    const danger =
      operation === 'update'
        ? 'a retry would pass whether or not it is ready'
        : isLost
          ? 'its object may exist'
          : 'a retry would destroy it and start again'
    const reason = `Whether it gets ready cannot be watched (${observation.reason}), and ${danger}.`
    const byHand = state === 'tainted' ? untaintByHand(address) : undefined
    return as(refuse(reason, isLost ? lookForIt(evidence) : byHand))
  }
  if (observation.kind !== 'present') {
    // The request itself ran out of time, before anything was made.
    const wasNeverMade =
      observation.kind === 'absent' && state === 'absent' && can(target, 'await-ready')
    if (wasNeverMade) return as(decidePassing(evidence, policy))
    if (observation.kind === 'deleting' && target.writesOver && evidence.justDestroyed) {
      return { class: 'pending-deletion', step: { kind: 'await-deletion' } }
    }
    return as(refuse(`${target.label} was deleted before it was seen to be ready.`))
  }
  const { object } = observation
  if (object.unusable) {
    const { reason, advice } = object.unusable
    return as(refuse(`${target.label} is not ready: ${reason}.`, advice))
  }
  if (!object.readiness) {
    const reason = `There is no telling what the provider waited for on ${target.label}.`
    if (operation !== 'create') return as(refuse(reason))
    const byHand = importIt('Once you have seen that it is yours and ready, import it:', evidence)
    return as(refuse(reason, state === 'tainted' ? untaintByHand(address) : byHand))
  }
  if (operation === 'update') return as({ kind: 'await-ready' })
  if (evidence.isHalfMade) return as(decideTainted(evidence, object))
  // An ID in `adopt` finds an older object, and not the one that this create has made beside it.
  return as(evidence.isNamedOnce ? decideAdoption(evidence, policy) : refuseDuplicate(evidence))
}

function decideFieldConflict(evidence: Evidence | undefined, policy: Policy): Step {
  if (!evidence || !can(evidence.target, 'force')) {
    return refuse('Another manager owns these fields, and they cannot be taken over from here.', {
      text: 'Leave those fields out of the configuration, or have the provider take them, as with `force = true`.',
    })
  }
  const { observation, address, target } = evidence
  if (observation.kind === 'absent') return { kind: 'backoff' }
  if (observation.kind === 'deleting') return refuse(`${target.label} is being deleted.`)
  if (observation.kind === 'unknown')
    return refuse(`${target.label} cannot be inspected: ${observation.reason}.`)
  const managers = observation.object.conflictingManagers ?? []
  const isOwnPatch =
    managers.length > 0 && managers.every((one) => observation.object.ownManagers?.includes(one))
  if (isOwnPatch || findAdoptEntry(policy.adopt, address)) {
    return refuseToSkipActions(evidence, 'Patching') ?? { kind: 'force-fields' }
  }
  const fields = listSome(observation.object.conflictingFields ?? [], 10) || 'fields'
  return refuse(
    `${listSome(managers) || 'Another manager'} owns ${fields} of ${target.label}.`,
    adoptLine(
      'Leave those fields out of the configuration or, to take them by force, add this input.',
      address,
    ),
  )
}

function decideIdentity({ command }: Policy): Step {
  if (command !== 'plan') return { kind: 'drop-identity' }
  return refuse(
    'An earlier timeout left a null identity in state, and a plan never writes state.',
    {
      text: 'Run tf-recover with "command: apply", which repairs it.',
    },
  )
}

/** Nothing is in the way any more. If that was said before and was wrong, give it time. */
function again({ repeated }: Symptom): Step {
  return { kind: repeated ? 'backoff' : 'retry' }
}
