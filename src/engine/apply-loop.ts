import type { Output } from '../terraform/events.js'
import type { ApplyResult, SavedPlan } from '../terraform/stack.js'
import { reopen, type Case } from './cases.js'
import { Halt, type Context } from './context.js'
import type { Contract } from './contract/contract.js'
import { learnStateSecrets } from './learn-secrets.js'
import { Replan } from './replan.js'
import { Round } from './round.js'
import { salvage } from './salvage.js'
import { requireSameConfiguration } from './same-configuration.js'
import { SameState } from './same-state.js'
import { triage } from './triage.js'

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
  /** The last plan was limited to some of the stack. */
  private isNarrowed = false

  constructor(
    private readonly context: Context,
    private readonly first: SavedPlan,
    /** Reading a plan takes about as long as applying it, so a clean run does without. */
    private readonly contract: () => Promise<Contract>,
  ) {}

  async run(): Promise<void> {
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
        await sameState.require(plan, result)
        if (result.errors.length > 0) plan = await this.recover(plan, result)
        else outputs = await this.accept(plan, result)
      }
      await this.awaitUnseenUpdates()
      // The log waits for the plan's secrets, which the outputs are checked against.
      await log.flushed()
      journal.setOutputs(outputs && !this.isNarrowed ? outputs : await this.settleOutputs())
    } catch (error) {
      log.endGroup()
      await salvage(this.context, this.latest.values())
      throw error
    }
  }

  private async accept(plan: SavedPlan, result: ApplyResult): Promise<Record<string, Output>> {
    const { journal, cancel, log } = this.context
    if (result.withheld.length > 0) {
      // The apply has worked even if its plan cannot be read.
      await learnStateSecrets(this.context, await plan.details().catch(() => undefined))
    }
    for (const event of result.withheld) log.output(event)
    if (journal.runs.apply > 1 || cancel.aborted) {
      const contract = await this.contract()
      contract.tick(result.operations)
      // An interrupted apply can end without an error, and with changes never started.
      if (contract.unfinished().some(({ action }) => action !== 'no-op')) cancel.throwIfAborted()
    }
    return result.outputs
  }

  /** Returns the next plan to apply, or undefined if nothing is left. */
  private async recover(saved: SavedPlan, result: ApplyResult): Promise<SavedPlan | undefined> {
    const { context } = this
    const { stack, journal, log } = context
    const [contract, plan] = await Promise.all([this.contract(), saved.details()])
    contract.tick(result.operations)
    const { cases, inspection } = await triage(context, contract, plan, result)
    for (const one of cases) if (one.entry.address) this.latest.set(one.entry.address, one)
    const recurring = new Set(cases.map(({ entry }) => entry))
    journal.recovered((entry) => {
      if (entry.phase !== 'apply' || recurring.has(entry)) return false
      const change = contract.change(entry.address ?? '')
      return !change || contract.isFinished(change)
    })

    // A reviewed plan that never started must still be found stale if it is.
    const isUntouched = result.operations.length === 0 && saved.hasChanges === undefined
    const isRepeated = isUntouched && cases.every(({ entry }) => entry.class === 'state-lock')
    const isRefused = cases.some(({ decision }) => decision.step.kind === 'refuse')
    if (!isRepeated && !isRefused && !context.cancel.aborted) {
      await requireSameConfiguration(context, this.first)
    }

    const round = new Round(context, cases, journal.runs.apply, contract)
    return round.recover(async () => {
      log.group(`Attempt ${journal.runs.apply + 1}`)
      if (isRepeated) return saved
      stack.state.changed()
      const { plan: next, isNarrowed } = await new Replan(
        context,
        contract,
        round,
        inspection,
      ).make()
      // Files may have changed during a wait.
      await requireSameConfiguration(context, this.first, next)
      this.isNarrowed = isNarrowed
      return next
    })
  }

  /**
   * An update whose wait was cut off is saved, so no later plan has it. If its object could not be
   * seen then, nobody has yet seen it get ready.
   */
  private async awaitUnseenUpdates(): Promise<void> {
    const unseen = [...this.latest.values()].filter(
      ({ evidence }) => evidence?.operation === 'update' && evidence.sighting.kind === 'blind',
    )
    if (unseen.length === 0) return
    const contract = await this.contract()
    const skipped = unseen.filter(
      ({ entry }) => !contract.has(entry.address ?? '', 'update', 'complete'),
    )
    const cases = await Promise.all(skipped.map((one) => reopen(this.context, one)))
    for (const { entry, evidence } of cases) {
      if (evidence?.sighting.kind !== 'blind') continue
      entry.warning = 'Its update was saved, but it could not be seen whether it is ready.'
    }
    const waits = cases.filter(({ decision }) => decision.step.kind === 'await-ready')
    if (waits.length > 0) await new Round(this.context, waits, 0, contract).recover()
  }

  /** A narrowed plan leaves out each output that also depends on something outside it. */
  private async settleOutputs(): Promise<Record<string, Output>> {
    const { stack, journal, cancel } = this.context
    const { plan } = await this.contract()
    if (plan.changesOutputs && !plan.destroysEverything) {
      const [error] = (await stack.refreshOutputs()).errors
      cancel.throwIfAborted()
      if (error) journal.notice('warning', `Some outputs may be out of date: ${error.summary}`)
    }
    return stack.outputs()
  }
}
