// Says what an apply will decide. A prediction takes the same path as a failure, and is not carried out.
import { input } from '../../messages/inputs.js'
import { forecast, wordForecast, type Forecast } from '../../messages/predictions.js'
import { wordReason } from '../../messages/reasons.js'
import { liveObject } from '../../platforms/observation.js'
import { decide } from '../../policy/decide.js'
import {
  actionIn,
  intervenes,
  recoveryOf,
  type Decision,
  type Refusal,
  type Trigger,
} from '../../policy/model.js'
import { isUnready, type ResourceStatus } from '../../policy/status.js'
import { MOVED } from '../../policy/tainted.js'
import type { Prediction } from '../../record/record.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import type { Difference } from '../../support/difference.js'
import { messageOf } from '../../support/errors.js'
import { listSome, plural } from '../../support/text.js'
import { locate, wordFor } from '../failures/enter.js'
import { findConflicts, isPredicted, observeRecorded, takesOver } from '../observe/conflicts.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { forecastSlow } from './earlier/slow-creates.js'
import { stillTainted, toKeep, triggerToKeep } from './keep.js'
import { unfinishedIn } from './leftovers.js'

/** Reads the objects that a plan would create, and notes what apply will do about any that it finds. */
export async function predictConflicts(
  run: PlannedRun,
  only?: (address: string) => boolean,
): Promise<void> {
  const { ledger, settings } = run
  if (settings.predict === 'none' && !only) return
  // Check the listing first: reading the plan starts a process that loads every provider's schema.
  if (run.first.listing?.some(({ address }) => isPredicted(run, address)) === false) return
  try {
    const contract = await run.contract()
    const { found, differences, unseen } = await findConflicts(run, contract, only)
    if (unseen[0]) {
      const count = plural(unseen.length, 'object')
      ledger.notice('info', `${count} could not be checked for conflicts: ${unseen[0].reason}.`)
    }
    const addresses = unseen.map(({ address }) => address)
    const listed = addresses.filter((one) => findAdoptEntry(settings.adopt, one))
    if (listed.length > 0)
      ledger.notice(
        'warning',
        `If these exist, apply takes them over with changes that this plan cannot show: ${listSome(listed)}.`,
      )

    for (const [index, status] of found.entries()) {
      // When a resource is renamed, the same apply frees the name.
      const isFreed = contract.change(status.heldBy ?? '')?.action === 'delete'
      await predict(run, status, { kind: 'predict', isFreed }, differences[index])
    }
  } catch (error) {
    ledger.notice('info', `The plan could not be checked for conflicts: ${messageOf(error)}`)
  }
}

/** Predicts which updates will fail because an earlier operation is pending on their object. */
export async function predictPending(run: PlannedRun): Promise<void> {
  if (run.settings.predict === 'none') return
  const error = { class: 'write-conflict', phase: 'apply', repeated: false } as const
  try {
    for (const status of await observeRecorded(run, await unfinishedIn(run.first, false))) {
      const { stuck } = liveObject(status.observation) ?? {}
      if (!stuck) continue
      const decision = decide(status, { kind: 'error', error }, run.settings)
      const isMarked = actionIn(decision, 'mark-failed') !== undefined
      const expected = forecast(isMarked ? 'will-mark-failed' : 'will-await-operation')
      await enter(run, {
        ...{ address: status.address, object: status.target.label, found: 'pending' },
        response: recoveryOf(decision.actions),
        explanation: wordForecast(expected),
        explanationCode: expected.code,
        nextStep: isMarked ? null : wordFor(run, stuck.advice),
        ...(decision.refusal && refusing(run, decision.refusal)),
      })
    }
  } catch (error) {
    const why = messageOf(error)
    run.ledger.notice('warning', `The plan could not be checked for pending operations: ${why}`)
  }
}

/** Predicts which tainted objects apply will keep, although the plan shows them as replaced. */
export async function predictKept(run: PlannedRun, requested: readonly string[]): Promise<void> {
  try {
    const changes = await toKeep(run, run.first, requested)
    if (changes.length === 0) return
    for (const { address } of changes.filter((one) => one.previousAddress !== undefined)) {
      await enter(run, { address, object: 'Its object', found: 'tainted', ...refusing(run, MOVED) })
    }
    const { observer, tainted } = await stillTainted(run, changes)
    for (const status of await observer.ofRecorded(tainted)) {
      const trigger = triggerToKeep(run, status.change)
      forecastSlow(run, status.change, decide(status, trigger, run.settings))
      await predict(run, status, trigger)
    }
  } catch (error) {
    run.ledger.notice(
      'warning',
      `The tainted objects in ${input('keep')} could not be checked: ${messageOf(error)}`,
    )
  }
}

/** Before an apply, records what creates will overwrite. They raise no error to reveal that. */
export async function noteSilentTakeovers(run: PlannedRun): Promise<void> {
  const { settings, first } = run
  if (settings.adopt.length === 0 || first.hasChanges === false) return
  const isSilent = (address: string) =>
    takesOver(run, address) && findAdoptEntry(settings.adopt, address) !== undefined
  const changes = first.listing ?? (await run.contract().catch(() => undefined))?.plan.changes
  if (changes?.some(({ action, address }) => action === 'create' && isSilent(address)))
    await predictConflicts(run, isSilent)
}

async function predict(
  run: StackRun,
  status: ResourceStatus,
  trigger: Trigger,
  previewed: Difference[] = [],
): Promise<void> {
  const { address, target, observation } = status
  const decision = decide(status, trigger, run.settings)
  const { actions, refusal } = decision
  if (!intervenes(decision)) return

  const leftOut = actionIn(decision, 'patch-only')
  const isPatched = leftOut ?? (previewed.length === 0 && actionIn(decision, 'patch'))
  const differences = isPatched ? status.overwrites : previewed
  const expected = forecastOf(status, decision, trigger)
  const existence = observation.kind === 'deleting' ? 'terminating' : 'exists'
  await enter(run, {
    address,
    object: target.label,
    found: trigger.kind === 'predict' ? existence : 'tainted',
    response: recoveryOf(actions),
    explanation: wordForecast(expected),
    explanationCode: expected.code,
    ...(differences.length > 0 && { differences }),
    nextStep: leftOut ? wordFor(run, leftOut.lastingFix) : null,
    ...(refusal && refusing(run, refusal)),
  })
}

function refusing(run: StackRun, { reason: why, nextStep }: Refusal) {
  return {
    response: 'refuse',
    explanation: wordReason(why),
    explanationCode: why.code,
    nextStep: nextStep ? wordFor(run, nextStep) : null,
  } as const
}

async function enter(run: StackRun, prediction: Omit<Prediction, 'location'>): Promise<void> {
  const location = await locate(run, prediction.address)
  run.ledger.append({ type: 'conflict-predicted', prediction: { ...prediction, location } })
}

function forecastOf(status: ResourceStatus, decision: Decision, trigger: Trigger): Forecast {
  const { target, observation, heldBy } = status
  const [first] = decision.actions
  const deleting = observation.kind === 'deleting' ? observation.label : 'it'
  if (actionIn(decision, 'untaint'))
    return forecast('will-keep', isUnready(status), trigger.kind === 'tainted')
  switch (first?.kind) {
    case 'allow-retry':
      return forecast('will-recreate', heldBy ?? '')
    case 'patch':
    case 'patch-only':
      return forecast(`will-${first.kind}`)
    case 'import':
      return forecast('will-import', first.warning)
    case 'write-over':
      return forecast('will-write-over', target.sparesOthersFields === true, heldBy)
    case 'mark-failed':
      return forecast('will-finish')
    case 'await-ready':
      return forecast('will-await-ready')
    default:
      return forecast('will-await-deletion', deleting)
  }
}
