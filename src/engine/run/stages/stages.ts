// A stack that cannot be planned whole is applied in stages: what can be planned now, as targets,
// then a new plan, and so on until a full one. Each stage has a contract of its own.
import { advice, type Advice } from '../../../messages/advice.js'
import { input, term } from '../../../messages/inputs.js'
import { reason, type Reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import type { Deferred } from '../../../record/record.js'
import { UserError } from '../../../support/errors.js'
import { listSome } from '../../../support/text.js'
import { flagsNamed, type Flag } from '../../../terraform/arguments/flags.js'
import type { Plan } from '../../../terraform/plan/plan.js'
import type { PlanRequest, PlanResult, SavedPlan } from '../../../terraform/stack.js'
import type { Rebuilds } from '../../act/rebuilds.js'
import type { Split } from '../../contract/ahead.js'
import { changesIn, withMoves } from '../../contract/contract.js'
import { haltOnErrors } from '../../decide.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import { printsDiff } from '../plan/first-plan.js'
import { stagesOf } from '../plan/plan-file.js'
import { checkAddresses } from '../plan/rebuild.js'
import { plan } from '../plan/retry.js'
import { requireSameConfiguration } from '../plan/same-configuration.js'
import { noteWarnings } from '../warnings.js'
import { deferredBy, hazardOf, isAmong, isStageable } from './deferred.js'
import { checkLaterStage } from './later.js'

export class Stages {
  private number = 1
  /** What the current stage leaves for later. */
  private deferred: Deferred[] = []
  private reviewed: Deferred[] | undefined
  /** The user's own targets and excludes, as opposed to a stage's. */
  private scope: readonly Flag[]
  private first: SavedPlan | undefined
  private readonly done = new Set<string>()

  constructor(private readonly run: StackRun) {
    this.scope = run.stack.args.scope
  }

  get isFirst(): boolean {
    return this.number === 1
  }

  get isLast(): boolean {
    return this.deferred.length === 0
  }

  /** Rejects an address to replace that matches nothing, or that is deferred to a later stage. */
  async checkRebuilds(planned: PlannedRun, sources: Rebuilds['sources']): Promise<void> {
    const waiting = [...sources.keys()].filter((one) => isAmong(this.deferred, one))
    if (waiting.length > 0) {
      throw new UserError(
        `${listSome(waiting)} cannot be replaced yet: it is deferred to a later stage, and those ` +
          'replace nothing. Nothing was applied. Apply the stages first, and replace it in the next run.',
      )
    }
    const taint = this.isLast ? planned.settings.taint : []
    if (sources.size + taint.length > 0) await checkAddresses(planned, sources, taint)
  }

  /** The note of later stages for the plan file. Undefined if there are none. */
  get note(): string | undefined {
    const { deferred, scope } = this
    return this.isLast ? undefined : JSON.stringify({ version: 1, deferred, scope })
  }

  /** A reviewed plan is the first stage, if its file says that there are more. */
  async takeReviewed(saved: SavedPlan): Promise<void> {
    const { settings } = this.run
    const staged = stagesOf(await saved.archive(), settings.planFile)
    if (!staged) return
    if (settings.maxStages === 1) {
      throw new UserError(
        `${settings.planFile ?? ''} is only the first stage of its stack. Nothing was applied. ` +
          `Give this ${term('step')} the ${input('max-stages')} of the ${term('step')} that made the plan.`,
      )
    }
    this.deferred = this.reviewed = staged.deferred
    this.scope = staged.scope
  }

  /** Plans the whole stack or, if part of it must wait for an apply, the part that need not. */
  async plan(given: PlanRequest): Promise<SavedPlan> {
    const { run } = this
    const { stack, settings } = run
    const request = { ...given, printsDiff: await printsDiff(run) }

    this.deferred = []
    const onResult = (result: PlanResult) => noteWarnings(run, result, { isTargeted: !this.isLast })
    const mayStage = settings.maxStages > 1 && stack.args.mode === 'normal'
    const isAccepted = mayStage ? (result: PlanResult) => this.defer(result) : undefined
    const whole = await plan(run, { ...request, scope: this.scope }, { onResult, isAccepted })
    if (this.isLast) return whole
    const partial = await whole.details()
    const changed = changesIn(partial).map(({ address }) => address)
    const scope = flagsNamed('target', withMoves(partial, changed))
    const waiting = listSome(this.deferred.map(({ address }) => address))
    run.runtime.log.info(
      `Planning stage ${this.number}, without what must wait for it: ${waiting}.`,
    )
    return plan(run, { ...request, scope }, { onResult })
  }

  /**
   * Plans a first stage of the changes in `whole` that do not need the `awaited` objects, whatever
   * `max-stages` says. Undefined if two stages could not do everything that `whole` does.
   */
  async planAhead(whole: Plan, awaited: readonly string[], { ahead, behind }: Split) {
    const { run } = this
    const isBehind = ({ address }: { address: string }) => behind.has(address)
    const later = changesIn(whole).filter((one) => isBehind(one) && !awaited.includes(one.address))
    // A later stage may not destroy anything, so the changes left for it must be
    // creates or updates.
    const isMild = later.every(({ action }) => action === 'create' || action === 'update')
    if (!this.isFirst || !this.isLast || !isMild || ahead.length === 0) return undefined
    const scope = flagsNamed('target', withMoves(whole, ahead))
    const saved = await plan(run, { scope, refresh: 'always' })
    if (saved.hasChanges === false || (await saved.details()).changes.some(isBehind))
      return undefined
    const waiting = `It has to wait for ${listSome(awaited)}.`
    this.deferred = [...behind].map((address) => ({
      address,
      reason: awaited.includes(address) ? 'It is not ready yet.' : waiting,
    }))
    return saved
  }

  /** Records a stage's plan. Resolves to the addresses to leave out, as they are already done. */
  async begin(saved: SavedPlan): Promise<string[]> {
    const { run, number, deferred, done, reviewed } = this
    if (!this.isFirst || !this.isLast)
      run.ledger.append({ type: 'stage-planned', number, deferred })
    if (!this.first) return []
    await requireSameConfiguration(run, this.first, saved)
    return checkLaterStage(run, await saved.details(), { first: this.first, done, reviewed })
  }

  async end(saved: SavedPlan): Promise<void> {
    // Read state now, so later writes count as another run's. If this fails, the next read
    // reports it.
    await this.run.stack.state.read().catch(() => undefined)
    this.first ??= saved
    for (const { address } of changesIn(await saved.details())) this.done.add(address)
    this.run.ledger.append({ type: 'stage-ended' })
    this.number++
  }

  /** If a stage can fix the plan's errors, defers the failed blocks and resolves to true. */
  private async defer({ errors, plan: saved }: PlanResult): Promise<boolean> {
    const { run, done } = this
    if (!isStageable(run, errors)) return false
    const halt = (why: Reason, nextStep: Advice) =>
      haltOnErrors(run, errors, refuse(why, nextStep), { phase: 'plan', overrules: true })
    const partial = await saved.details().catch(() => undefined)
    if (!partial) return halt(reason('stage-needs-partial-plan'), advice('upgrade-terraform'))
    // Ignore changes that an earlier stage made, since applying them again fixes nothing.
    const changes = partial.changes.filter((it) => !done.has(it.address) || it.action === 'no-op')
    const deferred = await deferredBy(run, errors, { ...partial, changes })
    if (!deferred) return halt(reason('stage-is-no-cure'), advice('check-spelling'))
    const { maxStages } = run.settings
    if (this.number >= maxStages)
      return halt(reason('out-of-stages', maxStages), advice('raise-max-stages'))
    const hazard = await hazardOf(run, { ...partial, changes }, deferred)
    if (hazard) return halt(reason('stage-does-harm', hazard), advice('change-in-two-runs'))
    this.deferred = deferred
    return true
  }
}
