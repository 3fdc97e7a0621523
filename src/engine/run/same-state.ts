import { advice } from '../../messages/advice.js'
import { input } from '../../messages/inputs.js'
import { reason, wordReason } from '../../messages/reasons.js'
import { CHECK_BACKEND } from '../../messages/state-advice.js'
import { refuse } from '../../policy/model.js'
import { UserError } from '../../support/errors.js'
import { scalarsOf } from '../../support/json.js'
import type { KnownResource } from '../../terraform/address.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { ApplyResult, SavedPlan } from '../../terraform/stack.js'
import type { State } from '../../terraform/state/state.js'
import { haltOnErrors } from '../decide.js'
import { classOf } from '../observe/classify.js'
import { showErrors } from '../observe/learn-secrets.js'
import type { PlannedRun } from '../stack-run.js'
import { isFinishedWrite } from './death.js'

const UNPROVEN = reason('state-may-be-another')

/**
 * An encrypted OpenTofu plan hides its backend and workspace, so only its apply can show whether
 * the directory uses the same state. Call this before the first apply. It resolves to a check that
 * halts, repairing nothing, if an apply leaves work to do on what may be a different state.
 */
export async function watchState(run: PlannedRun) {
  const { first, settings } = run
  const { state } = run.stack
  let isProven = !first.isReviewed || (await first.archive()) !== undefined
  const before = isProven ? undefined : await state.read().catch(() => undefined)

  async function isSame(saved: SavedPlan, { operations }: ApplyResult): Promise<boolean> {
    if (isProven || !before) return isProven
    const after = await state.read().catch(() => before)
    const wasWritten = after.lineage !== before.lineage || after.serial !== before.serial
    const hadToBe = state.unsavedFile === undefined && operations.some(isFinishedWrite)
    isProven = wasWritten || (!hadToBe && isPriorOf(await saved.details(), before))
    return isProven
  }

  return async (saved: SavedPlan, result: ApplyResult): Promise<void> => {
    if (result.errors.length === 0) {
      if (settings.taint.length === 0 || (await isSame(saved, result))) return
      throw new UserError(
        `The plan was applied, but ${input('taint')} was not. ${wordReason(UNPROVEN)} ${CHECK_BACKEND}`,
      )
    }
    // After a lock error the same plan file is applied again, so it still reaches its own state.
    const isLockedOut =
      result.operations.length === 0 &&
      result.errors.every((error) => classOf(run, error).class === 'state-lock')
    if (isLockedOut || (await isSame(saved, result))) return
    await showErrors(run, await saved.details().catch(() => undefined), result)
    const nextStep = advice('check-backend-inputs', state.unsavedFile)
    await haltOnErrors(run, result.errors, refuse(UNPROVEN, nextStep))
  }
}

/** Whether state has exactly the plan's prior objects. False if empty, as that proves nothing. */
function isPriorOf({ resources }: Plan, { instances }: State): boolean {
  const spell = (some: KnownResource[]) =>
    JSON.stringify(some.map(({ address, values }) => [address, scalarsOf(values).sort()]).sort())
  const managed = instances.filter(({ mode }) => mode === 'managed')
  return resources.length > 0 && spell(resources) === spell(managed)
}
