import { refuse } from '../policy/model.js'
import { messageOf } from '../support/errors.js'
import { listSome } from '../support/text.js'
import type { Output } from '../terraform/events/events.js'
import type { Plan } from '../terraform/plan/plan.js'
import type { ApplyResult, SavedPlan } from '../terraform/real-stack.js'
import { refuseFailedActions, warnOfStrandedActions } from './recovery/actions.js'
import { haltOnErrors, openCases, type Case } from './evidence/classify.js'
import { Halt, type Context } from './stack-run.js'
import type { Contract } from './contract/contract.js'
import { takeBackEchoes } from './state/echoes.js'
import { Imports } from './recovery/imports.js'
import { learnStateSecrets } from './learn-secrets.js'
import { finishNarrowed, proveUpdates } from './plan/narrowed.js'
import { Replan } from './plan/next-plan.js'
import { Round } from './recovery/act.js'
import { salvage } from './recovery/salvage.js'
import { requireSameConfiguration } from './contract/same-configuration.js'
import { SameState } from './state/same-state.js'
import { examine, showErrors, type Examined } from './evidence/failed-apply.js'
import { refuseUnknowns, requireWholeOutput } from './evidence/understood.js'
import { causesAmong, withStateSaved } from './state/unsaved.js'

const OUT_OF_ATTEMPTS = {
  kind: 'failure',
  class: 'state-unsaved',
  message:
    'The state is saved now, but changes are left, and "max-attempts" allows no further apply. Run again.',
} as const

/** Applies a plan, recovers what fails, and applies what is left, until the contract is met. */
export class ApplyLoop {
  /** The latest case of each address. */
  private readonly latest = new Map<string, Case>()
  private readonly imports: Imports
  /** The last plan was limited to some of the stack. */
  private isNarrowed = false

  constructor(
    private readonly context: Context,
    private readonly first: SavedPlan,
    /** Reading a plan takes about as long as applying it, so a clean run does without. */
    private readonly contract: () => Promise<Contract>,
  ) {
    this.imports = new Imports(context)
  }

  /** With `mayYield`, it does nothing if another run has written state since the first plan. */
  async run(mayYield: boolean): Promise<'done' | 'overtaken'> {
    const { stack, journal, settings, cancel, log } = this.context
    const sameState = await SameState.watch(this.context, this.first)
    try {
      let plan: SavedPlan | undefined = this.first
      let outputs: Record<string, Output> | undefined
      while (plan && !outputs) {
        cancel.throwIfAborted()
        // Only an apply whose sole failure was state, since pushed, gets here with no attempt left.
        if (journal.runs.apply >= settings.maxAttempts) {
          if (plan.hasChanges === false) break
          throw new Halt(OUT_OF_ATTEMPTS)
        }
        journal.runs.apply++
        const result = await stack.apply(plan)
        if (mayYield && plan === this.first && this.isOvertaken(result)) {
          journal.runs.apply--
          return 'overtaken'
        }
        await requireWholeOutput(this.context, result)
        await sameState.require(plan, result)
        if (result.errors.length > 0) plan = await this.recover(plan, result)
        else outputs = await this.accept(plan, result)
      }
      if (!outputs || journal.runs.apply > 1) outputs = await this.prove(outputs)
      // The log waits for the plan's secrets, which the outputs are checked against.
      await log.flushed()
      journal.setOutputs(outputs)
      return 'done'
    } catch (error) {
      log.endGroup()
      await this.imports.undoEarly()
      await salvage(this.context, this.latest.values())
      const contract = await this.contract().catch(() => undefined)
      if (contract) warnOfStrandedActions(this.context, contract)
      throw error
    }
  }

  private isOvertaken({ operations, invoked, errors, loss }: ApplyResult): boolean {
    const isStale = errors.every(({ summary }) =>
      /^Saved plan (is stale|does not match)/.test(summary),
    )
    return isStale && errors.length > 0 && operations.length + invoked.length === 0 && !loss
  }

  private async accept(plan: SavedPlan, result: ApplyResult): Promise<Record<string, Output>> {
    const { stack, journal, cancel, log } = this.context
    if (result.withheld.length > 0) {
      // The apply has worked even if its plan cannot be read.
      await learnStateSecrets(this.context, await plan.details().catch(() => undefined))
    }
    for (const event of result.withheld) log.output(event)
    if (journal.runs.apply > 1 || cancel.aborted) {
      const contract = await this.contract()
      contract.tick(result.operations, result.invoked)
      this.imports.settle(contract, () => true)
      // An interrupted apply can end without an error, and with changes never started.
      const hasChanges = contract.unfinished().some(({ action }) => action !== 'no-op')
      if (hasChanges || contract.owedInvocations().length > 0) cancel.throwIfAborted()
    }
    return result.outputs ?? stack.outputs()
  }

  /** Returns the next plan to apply, or undefined if nothing is left. */
  private async recover(saved: SavedPlan, result: ApplyResult): Promise<SavedPlan | undefined> {
    const { context } = this
    const { stack, journal, log } = context
    const { contract, plan, errors, instances, inspection, repaired } = await this.secure(
      saved,
      result,
    )
    const isStarted = result.operations.length + result.invoked.length > 0
    this.imports.settle(contract, (address, isEarly) =>
      isEarly ? isStarted : instances.some((one) => one.address === address && !one.tainted),
    )
    const cases = await openCases(context, 'apply', errors, (error, found) =>
      inspection.ofFailure(error, found),
    )
    for (const one of cases) {
      const { address } = one.entry
      if (address) this.latest.set(address, one)
      if (!repaired.includes(address ?? '')) continue
      journal.did(one.entry, 'Removed the null identity that the provider left in state.')
    }
    await takeBackEchoes(context, contract, plan, instances, cases)
    const recurring = new Set(cases.map(({ entry }) => entry))
    journal.recovered((entry) => {
      if (entry.phase !== 'apply' || recurring.has(entry)) return false
      const change = contract.change(entry.address ?? '')
      return change ? contract.isFinished(change) : entry.class === 'state-lock' && isStarted
    })

    const round = new Round(context, cases, journal.runs.apply, contract, this.imports)
    const ofAction = refuseFailedActions(contract, result)
    if (ofAction) {
      const unowned = cases.filter(({ entry }) => entry.address === null)
      round.haltOnAny((unowned.length > 0 ? unowned : cases).map((one) => [one, ofAction]))
    }
    // A reviewed plan that never started must still be found stale if it is.
    const isUntouched = !isStarted && saved.hasChanges === undefined
    const isRepeated = isUntouched && cases.every(({ entry }) => entry.class === 'state-lock')
    const isRefused = cases.some(({ decision }) => decision.step.kind === 'refuse')
    if (!isRepeated && !isRefused && !context.cancel.aborted) {
      await requireSameConfiguration(context, this.first)
    }

    return round.recover(async () => {
      log.group(`Attempt ${journal.runs.apply + 1}`)
      if (isRepeated) return saved
      stack.state.changed()
      const replan = new Replan(context, contract, round, inspection)
      const { plan: next, isNarrowed } = await replan.make()
      // Files may have changed during a wait.
      await requireSameConfiguration(context, this.first, next)
      this.isNarrowed = isNarrowed
      return next
    })
  }

  /** Saves state first, then reads what a recovery needs. Whatever fails here, the errors are kept. */
  private async secure(
    saved: SavedPlan,
    result: ApplyResult,
  ): Promise<Examined & { contract: Contract; plan: Plan }> {
    const { context } = this
    const read = () => Promise.all([this.contract(), saved.details()])
    const saving = withStateSaved(context, result.errors)
    await saving.catch(() => undefined)
    const reading = read().catch(read)
    const [agreed, applied] = await reading.catch(() => [])
    agreed?.tick(result.operations, result.invoked)
    await showErrors(context, applied, result)
    const errors = causesAmong(context, result.errors)
    const unknown = refuseUnknowns(applied?.unknowns, saved.unknowns, result.unknowns)
    try {
      await saving
      const [contract, plan] = await reading
      if (!unknown)
        return { contract, plan, ...(await examine(context, contract, plan, errors, result)) }
    } catch (error) {
      if (error instanceof Halt || context.cancel.aborted || errors.length === 0) {
        await openCases(context, 'apply', errors)
        throw error
      }
      const failed = listSome(
        result.operations.flatMap((one) => (one.outcome === 'errored' ? one.address : [])),
      )
      const why = `Nothing can be recovered without the plan and the state: ${messageOf(error)}`
      const text = `Run again${failed && `, once you have checked what became of ${failed}`}.`
      return haltOnErrors(context, errors, refuse(why, { text }))
    }
    return haltOnErrors(context, errors, unknown)
  }

  /** Resolves to the outputs, once what no apply has shown to be done is seen to be. */
  private async prove(outputs?: Record<string, Output>): Promise<Record<string, Output>> {
    const { context } = this
    const contract = await this.contract()
    this.imports.settle(contract, (_, isEarly) => isEarly)
    await proveUpdates(context, contract, this.latest.values())
    if (this.isNarrowed) await finishNarrowed(context, contract, this.first)
    return outputs && !this.isNarrowed ? outputs : context.stack.outputs()
  }
}
