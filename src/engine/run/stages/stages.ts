// A stack that cannot be planned whole is applied in stages: what can be planned now, as targets,
// then a new plan, and so on until a full one. Each stage has a contract of its own.
import { advice, type Advice } from '../../../messages/advice.js'
import { reason, type Reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import type { Deferred } from '../../../record/record.js'
import { UserError } from '../../../support/errors.js'
import { listSome } from '../../../support/text.js'
import { flagsNamed, type Flag } from '../../../terraform/arguments/flags.js'
import type { PlanRequest, PlanResult, SavedPlan } from '../../../terraform/stack.js'
import { changesIn, withMoves } from '../../contract/contract.js'
import { haltOnErrors } from '../../decide.js'
import type { StackRun } from '../../stack-run.js'
import { plan } from '../plan/retry.js'
import { requireSameConfiguration } from '../plan/same-configuration.js'
import { stagesOf } from '../plan/staged-plan.js'
import { noteWarnings } from '../warnings.js'
import { deferredBy, isAmong, isStageable } from './deferred.js'
import { hazardOf } from './hazards.js'
import { checkLaterStage } from './later.js'

export class Stages {
  private number = 1
  /** What the current stage leaves for later. */
  private deferred: Deferred[] = []
  private reviewed: Deferred[] | undefined
  /** The user's own. */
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

  /** Refuses to rebuild what only a later stage can plan, since none replaces. */
  checkRebuilds(addresses: readonly string[]): void {
    const waiting = addresses.filter((one) => isAmong(this.deferred, one))
    if (waiting.length === 0) return
    throw new UserError(
      `${listSome(waiting)} cannot be replaced yet: it is deferred to a later stage, and those ` +
        'replace nothing. Nothing was applied. Apply the stages first, and replace it in the next run.',
    )
  }

  /** For the plan file. Undefined if the plan is whole. */
  get note(): string | undefined {
    const { deferred, scope } = this
    return this.isLast ? undefined : JSON.stringify({ version: 1, deferred, scope })
  }

  /** A reviewed plan is the first stage, if its file says that there are more. */
  async takeReviewed(saved: SavedPlan): Promise<void> {
    const { settings } = this.run
    const archive = await saved.archive()
    const staged = stagesOf(archive, settings.planFile)
    if (!archive || !staged) return
    if (settings.maxStages === 1) {
      throw new UserError(
        `${settings.planFile ?? ''} is only the first stage of its stack. Nothing was applied. ` +
          'Give this step the "max-stages" of the step that made the plan.',
      )
    }
    this.deferred = this.reviewed = staged.deferred
    this.scope = staged.scope
  }

  /** The plan of the whole stack or, if that has to wait for an apply, of what can be done now. */
  async plan(request: PlanRequest): Promise<SavedPlan> {
    const { run } = this
    const { stack, settings } = run

    this.deferred = []
    const onResult = (result: PlanResult) => noteWarnings(run, result, { isTargeted: !this.isLast })
    const mayStage = settings.maxStages > 1 && stack.args.mode === 'normal'
    const isAccepted = mayStage ? (result: PlanResult) => this.defer(result) : undefined
    const whole = await plan(run, { ...request, scope: this.scope }, { onResult, isAccepted })
    if (this.isLast) return whole
    const partial = await whole.details()
    const scope = flagsNamed(
      'target',
      withMoves(
        partial,
        changesIn(partial).map(({ address }) => address),
      ),
    )
    const waiting = listSome(this.deferred.map(({ address }) => address))
    run.runtime.log.info(
      `Planning stage ${this.number}, without what must wait for it: ${waiting}.`,
    )
    return plan(run, { ...request, scope }, { onResult })
  }

  /** Enters a stage's plan. Resolves to the addresses that it has to leave out, as done already. */
  async begin(saved: SavedPlan): Promise<string[]> {
    const { run, number, deferred, done, reviewed } = this
    if (!this.isFirst || !this.isLast)
      run.ledger.append({ type: 'stage-planned', number, deferred })
    if (!this.first) return []
    await requireSameConfiguration(run, this.first, saved)
    return checkLaterStage(run, await saved.details(), { first: this.first, done, reviewed })
  }

  async end(saved: SavedPlan): Promise<void> {
    this.first ??= saved
    for (const { address } of changesIn(await saved.details())) this.done.add(address)
    this.run.ledger.append({ type: 'stage-ended' })
    this.number++
  }

  /** Resolves to whether a stage can cure the errors of a plan. */
  private async defer({ errors, plan: saved }: PlanResult): Promise<boolean> {
    const { run, done } = this
    if (!isStageable(run, errors)) return false
    const partial = await saved.details().catch(() => undefined)
    const changes = partial?.changes.filter(
      ({ address, action }) => !done.has(address) || action === 'no-op',
    )
    // What an earlier stage has applied cures nothing by being applied again.
    const deferred = partial && changes && (await deferredBy(run, errors, { ...partial, changes }))
    const halt = (why: Reason, nextStep: Advice) =>
      haltOnErrors(run, errors, refuse(why, nextStep), { phase: 'plan', overrules: true })
    if (!partial || !changes)
      return halt(reason('stage-needs-partial-plan'), advice('upgrade-terraform'))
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
