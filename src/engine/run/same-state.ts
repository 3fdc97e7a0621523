import { advice } from '../../messages/advice.js'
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
import type { StackRun } from '../stack-run.js'

const UNPROVEN = reason('state-may-be-another')

/**
 * A reviewed plan that OpenTofu has encrypted hides its backend and workspace. This tells, from what
 * applying it does, whether the directory's state is the plan's.
 */
export class SameState {
  private isProven: boolean

  private constructor(
    private readonly run: StackRun,
    private readonly before: State | 'known' | undefined,
  ) {
    this.isProven = before === 'known'
  }

  /** To be called before the first apply. */
  static async watch(run: StackRun, first: SavedPlan): Promise<SameState> {
    const isKnown = !first.isReviewed || (await first.archive()) !== undefined
    const before = isKnown ? 'known' : await run.stack.state.read().catch(() => undefined)
    return new SameState(run, before)
  }

  private async holds(saved: SavedPlan, { operations }: ApplyResult): Promise<boolean> {
    const { before } = this
    if (this.isProven || typeof before !== 'object') return this.isProven
    const { state } = this.run.stack
    const after = await state.read().catch(() => before)
    const wasWritten = after.lineage !== before.lineage || after.serial !== before.serial
    const hadToBe =
      state.unsavedFile === undefined &&
      operations.some(({ action, outcome }) => outcome === 'complete' && action !== 'read')
    this.isProven = wasWritten || (!hadToBe && isPriorOf(await saved.details(), before))
    return this.isProven
  }

  /** Halts, with nothing repaired, if an apply leaves work to do on a state that may be another. */
  async require(saved: SavedPlan, result: ApplyResult): Promise<void> {
    const { run } = this
    const { settings, stack } = run
    if (result.errors.length === 0) {
      if (settings.taint.length === 0 || (await this.holds(saved, result))) return
      throw new UserError(
        `The plan was applied, but "taint" was not. ${wordReason(UNPROVEN)} ${CHECK_BACKEND}`,
      )
    }
    // The same file is applied again then, to its own state.
    const isLockedOut =
      result.operations.length === 0 &&
      result.errors.every((error) => classOf(run, error).class === 'state-lock')
    if (isLockedOut || (await this.holds(saved, result))) return
    await showErrors(run, await saved.details().catch(() => undefined), result)
    await haltOnErrors(
      run,
      result.errors,
      refuse(UNPROVEN, advice('check-backend-inputs', stack.state.unsavedFile)),
    )
  }
}

/** Whether a state has exactly the objects that a plan started from. Empty states are all alike. */
function isPriorOf({ resources }: Plan, { instances }: State): boolean {
  const spell = (some: KnownResource[]) =>
    JSON.stringify(some.map(({ address, values }) => [address, scalarsOf(values).sort()]).sort())
  const managed = instances.filter(({ mode }) => mode === 'managed')
  return resources.length > 0 && spell(resources) === spell(managed)
}
