import { differenceBy, uniq } from 'es-toolkit/array'
import { attribute } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { advice } from '../../messages/advice.js'
import { reason } from '../../messages/reasons.js'
import { namePathsOf } from '../../platforms/traits.js'
import { refuse } from '../../policy/model.js'
import { Halt } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { textAt } from '../../support/json.js'
import { isDeath } from '../../terraform/cli/death.js'
import { failedIn } from '../../terraform/events/operations.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { ApplyResult, SavedPlan } from '../../terraform/stack.js'
import { repairIdentities } from '../act/unapplied-values.js'
import { causesAmong, withStateSaved } from '../backend/unsaved.js'
import type { Contract } from '../contract/contract.js'
import { decideOnErrors, haltOnErrors } from '../decide.js'
import { countFailedWrites } from '../failures/failed-tries.js'
import type { Stopping } from '../failures/halt.js'
import { readState } from '../failures/poll.js'
import { classifyErrors } from '../observe/classify.js'
import { noteEffects, type Applied } from '../observe/effects.js'
import { withHolders } from '../observe/holders.js'
import { showErrors } from '../observe/learn-secrets.js'
import { observerOf, type Observer } from '../observe/observer.js'
import { withVanished } from '../observe/vanished.js'
import type { PlannedRun } from '../stack-run.js'
import { errorsOfUnfinished, recoverFromDeath } from './death.js'
import { refuseUnknowns } from './understood.js'

/** What a recovery needs to know after a failed apply. */
interface FailedApply extends Applied {
  /** The errors, each with its resource's address where that can be worked out. */
  errors: Diagnostic[]
  observer: Observer
  /** The addresses whose null identities were removed. */
  repaired: string[]
  /** What keeps the run from going on, apart from `errors`. */
  stopping: Stopping[]
}

/** Saves state, then reads what a recovery needs. Reports the apply's errors even if that fails. */
export async function examine(run: PlannedRun, saved: SavedPlan, result: ApplyResult) {
  const read = () => Promise.all([run.contract(), saved.details()])
  const saving = withStateSaved(run, result.errors)
  await saving.catch(() => undefined)
  const reading = read().catch(read)
  const applied = await reading.then(([, plan]) => plan).catch(() => undefined)
  await showErrors(run, applied, result)
  const errors = causesAmong(run, result.errors)
  const unknown = refuseUnknowns(applied?.unknowns, saved.unknowns, result.unknowns)
  try {
    await saving
    const [, plan] = await reading
    if (!unknown) return await takeStock(run, plan, { ...result, errors })
  } catch (error) {
    if (error instanceof Halt || run.runtime.cancel.aborted || errors.length === 0) {
      await decideOnErrors(run, await classifyErrors(run, 'apply', errors))
      throw error
    }
    const why = reason('plan-or-state-unreadable', messageOf(error))
    const nextStep = advice('run-again-once-checked', failedIn(result.operations))
    return haltOnErrors(run, errors, refuse(why, nextStep))
  }
  return haltOnErrors(run, errors, unknown)
}

/** Classifies the apply's errors, explains failed deletes, and charges repeats to the budget. */
export async function classifyFailed(run: PlannedRun, { errors, plan, operations }: FailedApply) {
  const classified = await classifyErrors(run, 'apply', errors, plan)
  const explained = await Promise.all(classified.map((one) => withVanished(run, one)))
  return countFailedWrites(run, await withHolders(run, explained), operations)
}

async function takeStock(run: PlannedRun, plan: Plan, result: ApplyResult): Promise<FailedApply> {
  const contract = await run.contract()
  const { ledger } = run
  const { cancel, clock } = run.runtime
  const { operations } = result
  const failed = failedIn(operations)
  const death = result.errors.find(isDeath)
  const reported = result.errors.filter((error) => error !== death)
  const named = attribute(reported, failed, (address) => namesOf(contract, address)).filter(
    ({ address }) => address !== undefined || !cancel.aborted,
  )
  const unexplained = differenceBy(operations, named, ({ address }) => address)
  // An interrupted provider call may give only this error, which has no address.
  const cutOff = reported.find(({ summary }) => /^Request cancell?ed$/.test(summary))
  const cause = death ?? (cancel.aborted ? cutOff : undefined)
  const errors = [...named, ...(cause ? errorsOfUnfinished(cause, unexplained) : [])]
  for (const { address, action, outcome, ended } of operations) {
    // End the operation now: its provider has exited, so it cannot have made any later object.
    // Terraform also prints no end for the failed delete of a deposed object.
    if ((death ?? !cancel.aborted) && ended === Infinity) {
      ledger.append({ type: 'operation-ended', address, action, outcome, at: clock.now() })
    }
  }
  const { instances = [] } = failed.length > 0 ? await readState(run) : {}
  noteEffects(run, { plan, operations, instances }, errors)
  const stopping = death
    ? await recoverFromDeath(run, death, { plan, operations }, await observerOf(run, plan, failed))
    : []
  const repaired = await repairIdentities(run, failed)
  const observer = await observerOf(run, plan, failed)
  const { facts } = observer
  return { plan, operations, instances: facts.instances, errors, repaired, stopping, observer }
}

/** The names by which an error with no address may refer to the resource's object. */
function namesOf(contract: Contract, address: string): string[] {
  const { before, type = '' } = contract.change(address) ?? {}
  const paths = [['id'], ['name'], ...namePathsOf(type)]
  return uniq(paths.flatMap((path) => textAt(before, ...path) ?? []))
}
