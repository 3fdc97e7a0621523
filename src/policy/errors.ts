// Which recovery fits an error, by its class.
import { WORKLOAD_FAILED } from '../diagnose/rules/kubernetes.js'
import { curedByWaiting, isFinal } from '../diagnose/types.js'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { explanationOf } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { decideAdoption, willBeTainted } from './adoption.js'
import { importable } from './advice.js'
import {
  decisionOf,
  isRefusal,
  refuse,
  type Choice,
  type Decision,
  type Policy,
  type Symptom,
} from './model.js'
import { decidePassing } from './passing.js'
import { limitOn } from './patience.js'
import { decidePending, refuseUninstall } from './pending.js'
import { decideReplan, decideVanished } from './replan.js'
import { isBesideOld, refuseBesideOld, refuseDuplicate, refuseToRunScriptAgain } from './retry.js'
import { liveOf, type ResourceStatus } from './status.js'
import { decideOwnTainted } from './tainted.js'
import { refuseToSkipActions } from './whole.js'

export function decideError(
  error: Symptom,
  status: ResourceStatus | undefined,
  policy: Policy,
): Decision {
  const { class: byText } = error
  const as = (choice: Choice) => decisionOf(byText, choice)

  if (error.nullIdentity) return decisionOf('wait-timeout', decideIdentity(policy))
  const pending = status && decidePending(error, status, policy)
  if (pending) return as(pending)
  if (error.isVanished && status?.operation === 'create') {
    const choice = decideVanished(status, policy)
    return decisionOf(isRefusal(choice) ? byText : 'needs-replan', choice)
  }
  const stuck = status && refuseUninstall(status)
  if (stuck) return as(stuck)
  const twice = status && !isFinal(byText) && refuseToRunScriptAgain(status)
  if (twice) return as(twice)
  // A provisioner's output says nothing about the resource's own object.
  if (status?.hasProvisionerFailed && !isFinal(byText)) {
    return as(
      curedByWaiting(byText) ? decidePassing(status, policy) : refuse(reason('waiting-is-no-cure')),
    )
  }

  switch (byText) {
    case 'pending-deletion':
    case 'already-exists':
      if (status && !status.target.aboutAnotherObject) return decideConflict(error, status, policy)
      if (byText === 'pending-deletion') return as(decidePassing(status, policy))
      return as(refuse(reason('not-a-resource')))
    case 'wait-timeout':
      if (status) return decideTimeout(error, status, policy)
      // Before an apply, only a read can have run out of time.
      return as(error.phase === 'apply' ? refuse(reason('object-unknown')) : BACKOFF)
    case 'field-conflict':
      return as(decideFieldConflict(status, policy))
    case 'write-conflict':
    case 'not-ready':
    case 'throttled':
    case 'transient':
      return as(decidePassing(status, policy, limitOn(error, status)))
    case 'needs-replan': {
      const decision = as(decideReplan(error, status) ?? decidePassing(status, policy))
      const { kind } = decision.actions.at(-1) ?? {}
      // A delete need not wait for the namespace or kind that its error says is missing.
      const isPause = kind === 'backoff' || (kind === 'probe' && status?.operation === 'delete')
      return isPause ? as([{ kind: 'replan' }]) : decision
    }
    case 'state-lock':
      return as([{ kind: 'await-lock' }])
    case 'state-unsaved':
      return as([{ kind: 'push-state' }])
    case 'stale-plan':
      return as(refuse(reason('plan-is-stale')))
    case 'permanent': {
      const pods = error.rule === WORKLOAD_FAILED ? explanationOf(status?.observation) : undefined
      const why = reason('permanent', mayBeLost(status), error.isCertain === true)
      return as(refuse(why, pods?.advice))
    }
    case 'unknown':
      return as(refuse(reason('unknown-error', mayBeLost(status))))
  }
}

const BACKOFF = [{ kind: 'backoff' }] as const
const AWAIT_DELETION = [{ kind: 'await-deletion' }] as const

const deleting = (choice: Choice) => decisionOf('pending-deletion', choice)

function mayBeLost(status: ResourceStatus | undefined): boolean {
  if (status?.operation !== 'create' || status.effect === 'refused') return false
  return status.inState === 'absent' && liveOf(status) !== 'absent' && !status.isOurs
}

/** The error says only that the name is taken. The object shows whether it will be freed. */
function decideConflict(error: Symptom, status: ResourceStatus, policy: Policy): Decision {
  const { observation, target, justDestroyed, operation } = status
  const as = (choice: Choice) => decisionOf(error.class, choice)
  const isSaidToBeLeaving = error.class === 'pending-deletion'
  const watch = can(target, 'observe') ? AWAIT_DELETION : BACKOFF

  switch (observation.kind) {
    case 'deleting':
      return deleting(watch)
    case 'absent':
      if (justDestroyed) return deleting(again(error))
      // The name may be taken somewhere that the provider cannot read, such as another account.
      return error.repeated && !isSaidToBeLeaving && target.isReadById
        ? as(
            refuse(
              reason('name-taken-elsewhere', target.label),
              advice('import-by-real-id', importable(status)),
            ),
          )
        : as(again(error))
    case 'unknown':
      if (justDestroyed || isSaidToBeLeaving) return deleting(BACKOFF)
      break
    case 'present': {
      if (justDestroyed) return deleting(watch)
      // Read through its provider, an object that is being deleted may look like any other.
      const mayBeLeaving = observation.object.isProvidersView && !observation.object.readiness
      if (isSaidToBeLeaving && (operation !== 'create' || mayBeLeaving)) return deleting(BACKOFF)
    }
  }
  if (operation !== 'create') return as(refuse(reason('not-a-create')))
  return decisionOf('already-exists', decideAdoption(status, policy))
}

function decideTimeout(error: Symptom, status: ResourceStatus, policy: Policy): Decision {
  const { observation, target, operation, inState, address } = status
  const { label } = target
  const as = (choice: Choice) => decisionOf('wait-timeout', choice)
  const isTainted = inState === 'tainted' || willBeTainted(status, policy)
  const untaint = isTainted ? advice('untaint', address) : undefined

  if (operation === 'delete') {
    if (observation.kind === 'absent') return deleting(again(error))
    return observation.kind === 'deleting' ? deleting(AWAIT_DELETION) : as(BACKOFF)
  }
  if (target.undone) {
    const nextStep = explanationOf(observation)?.advice ?? target.undone.advice
    return as(refuse(reason('undone-by-provider', label, target.undone.reason), nextStep))
  }
  if (target.search && !status.isOurs) return as(decidePassing(status, policy))
  if (observation.kind === 'unknown') {
    if (isBesideOld(status)) return as(refuseBesideOld(status))
    if (isNamedByNextCreate(status)) return as(decidePassing(status, policy))
    const left = operation === 'update' ? operation : status.isHalfMade ? 'tainted' : 'lost'
    const nextStep = left === 'lost' ? advice('import-if-there', importable(status)) : untaint
    return as(refuse(reason('cannot-be-watched', observation.reason, left), nextStep))
  }
  if (observation.kind !== 'present') {
    // The request itself ran out of time, before anything was made.
    if (observation.kind === 'absent' && inState === 'absent' && can(target, 'await-ready')) {
      return as(decidePassing(status, policy))
    }
    const isOldObject = observation.kind === 'deleting' && target.writesOver && status.justDestroyed
    return isOldObject ? deleting(AWAIT_DELETION) : as(refuse(reason('deleted-meanwhile', label)))
  }

  const { unusable, readiness } = observation.object
  if (unusable) return as(refuse(reason('not-ready', label, unusable.reason), unusable.advice))
  if (!readiness) {
    const nextStep = untaint ?? advice('import-once-ready', importable(status))
    return as(refuse(reason('wait-unknown', label), operation === 'create' ? nextStep : undefined))
  }
  if (operation === 'update') return as([{ kind: 'await-ready' }])
  if (status.isHalfMade) return as(decideOwnTainted(status))
  // The ID in `adopt` may lead to an older object, not the duplicate that this create made.
  const isItsOwn = status.isNamedOnce || target.search !== undefined
  return as(isItsOwn ? decideAdoption(status, policy) : refuseDuplicate(status))
}

/** Whether a second create would fail with an error that reveals the missing import ID. */
function isNamedByNextCreate({ target, inState, record, isNamedOnce }: ResourceStatus): boolean {
  const lacksId = inState === 'absent' && target.importId === undefined && !can(target, 'observe')
  return lacksId && target.isNamedByError === true && record.naming === 'unique' && isNamedOnce
}

function decideFieldConflict(status: ResourceStatus | undefined, policy: Policy): Choice {
  if (!status || !can(status.target, 'force')) {
    return refuse(reason('fields-cannot-be-taken'), advice('leave-fields-out'))
  }
  const { observation, address } = status
  const { label } = status.target
  if (observation.kind === 'absent') return BACKOFF
  if (observation.kind === 'deleting') return refuse(reason('being-deleted', label))
  if (observation.kind === 'unknown') return refuse(reason('unreadable', label, observation.reason))

  const {
    conflictingManagers: managers = [],
    conflictingFields = [],
    ownManagers,
  } = observation.object
  const isOwnPatch = managers.length > 0 && managers.every((one) => ownManagers?.includes(one))
  if (isOwnPatch || findAdoptEntry(policy.adopt, address)) {
    return refuseToSkipActions(status, 'patch') ?? [{ kind: 'force-fields' }]
  }
  return refuse(
    reason('fields-owned', label, managers, conflictingFields),
    advice('adopt-to-force', address),
  )
}

function decideIdentity({ command }: Policy): Choice {
  if (command !== 'plan') return [{ kind: 'drop-identity' }]
  return refuse(reason('null-identity-in-plan'), advice('run-apply'))
}

/** The obstacle is gone, so retry at once. If that already failed once, pause first. */
function again({ repeated }: Symptom): Choice {
  return repeated ? BACKOFF : [{ kind: 'retry' }]
}
