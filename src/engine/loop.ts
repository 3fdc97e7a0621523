// The loop: apply, classify, look, decide, act, plan, guard, until the contract is met.
import { traitsOf } from '../platforms/traits.js'
import type { LedgerEvent } from '../record/events.js'
import { noteRecovered } from '../record/standing.js'
import { Halt } from '../runtime/runtime.js'
import type { Output } from '../terraform/events/events.js'
import type { ApplyResult, SavedPlan } from '../terraform/stack.js'
import { Progress } from './contract/progress.js'
import { requireSameConfiguration } from './contract/same-configuration.js'
import { proveUpdates } from './contract/updates.js'
import { classifyErrors } from './evidence/classify.js'
import { examine, type FailedApply } from './evidence/failed-apply.js'
import type { Failure } from './evidence/failure.js'
import { judge } from './evidence/judge.js'
import { requireWholeOutput } from './evidence/understood.js'
import { learnStateSecrets } from './learn-secrets.js'
import { noteOutputs } from './outputs.js'
import { finishNarrowed } from './plan/narrowed.js'
import { planNext, type NextPlan } from './plan/next-plan.js'
import { haltOnFailedActions, warnOfStrandedActions } from './recovery/actions.js'
import { noteImported, pendingImports, undoEarlyImports } from './recovery/imports.js'
import { Round } from './recovery/round.js'
import { salvage } from './recovery/salvage.js'
import type { PlannedRun } from './stack-run.js'
import { takeBackEchoes } from './state/echoes.js'
import { SameState } from './state/same-state.js'

const OUT_OF_ATTEMPTS = {
  kind: 'failure',
  class: 'state-unsaved',
  message:
    'The state is saved now, but changes are left, and "max-attempts" allows no further apply. Run again.',
} as const

type Outputs = Record<string, Output>

export class ApplyLoop {
  /** Those of every apply so far. They keep the way to their objects, which the ledger cannot. */
  private readonly failures: Failure[] = []
  private next: NextPlan

  constructor(private readonly run: PlannedRun) {
    this.next = { saved: run.first, isNarrowed: false }
  }

  /** With `mayYield`, it does nothing if another run has written state since the first plan. */
  async start(mayYield: boolean): Promise<'done' | 'overtaken'> {
    const { run } = this
    const sameState = await SameState.watch(run, run.first)
    try {
      let outputs: Outputs | undefined
      for (let plan = this.next.saved; plan && !outputs; plan = this.next.saved) {
        const result = await this.apply(plan)
        if (!result) break
        if (mayYield && plan === run.first && isOvertaken(result)) {
          run.ledger.append({ type: 'plan-overtaken' })
          return 'overtaken'
        }
        await requireWholeOutput(run, result)
        await sameState.require(plan, result)
        if (result.errors.length > 0) await this.recover(plan, result)
        else outputs = await this.accept(plan, result)
      }
      await noteOutputs(run, outputs && this.attempts === 1 ? outputs : await this.prove(outputs))
      return 'done'
    } catch (error) {
      await this.leaveInOrder()
      throw error
    }
  }

  /** Undefined if the attempts are used up, and the plan has no changes. */
  private async apply(plan: SavedPlan): Promise<ApplyResult | undefined> {
    const { stack, ledger, settings, runtime } = this.run
    runtime.cancel.throwIfAborted()
    // Only an apply whose sole failure was state, since pushed, gets here with no attempt left.
    if (this.attempts >= settings.maxAttempts) {
      if (plan.hasChanges === false) return undefined
      throw new Halt(OUT_OF_ATTEMPTS)
    }
    ledger.append({ type: 'command-started', phase: 'apply' })
    return stack.apply(plan, {
      onWork: (event) => ledger.append(event),
      isSafeToCutOff: (type) => traitsOf(type).isSafeToCutOff,
    })
  }

  /** Recovers the failures of one apply, and sets the plan that is next. */
  private async recover(saved: SavedPlan, result: ApplyResult): Promise<void> {
    const { run } = this
    const failed = await examine(run, saved, result)
    const { errors, inspection } = failed
    this.settleImports(failed, result)

    // Classify, then look and decide.
    const failures = await judge(run, await classifyErrors(run, 'apply', errors), inspection)
    this.failures.push(...failures)
    await this.mendState(failed, failures)
    await this.noteFinished(result, failures)
    haltOnFailedActions(run, await this.progress(), result, failures)

    // A reviewed plan that never started must still be found stale if it is.
    const isUntouched = !isStarted(result) && saved.hasChanges === undefined
    const isRepeated = isUntouched && failures.every((one) => one.decision.class === 'state-lock')
    const isRefused = failures.some(({ decision }) => decision.step.kind === 'refuse')
    if (!isRepeated && !isRefused && !run.runtime.cancel.aborted)
      await requireSameConfiguration(run)

    const round = new Round(run, this.attempts)
    let open = failures
    do {
      // Act.
      const leftOut = await round.act(open)
      run.runtime.log.group(`Attempt ${this.attempts + 1}`)
      if (isRepeated) return

      // Plan and guard, as if those were left out already. Files may have changed during a wait.
      const progress = await this.progress(
        leftOut.map(({ address }) => ({ type: 'left-out', address: address ?? '' })),
      )
      this.next = await planNext(run, { progress, failures, inspection, imports: this.imports })
      await requireSameConfiguration(run, this.next.saved)
      open = await round.leaveOut(leftOut)
    } while (open.length > 0)
  }

  private settleImports({ instances }: FailedApply, result: ApplyResult): void {
    const made = this.imports().filter(({ address, isEarly }) =>
      isEarly
        ? isStarted(result)
        : instances.some((one) => one.address === address && !one.tainted),
    )
    noteImported(this.run.ledger, made)
  }

  private async mendState({ plan, instances, repaired }: FailedApply, failures: Failure[]) {
    for (const failure of failures.filter(({ address }) => repaired.includes(address ?? ''))) {
      this.run.ledger.did(failure, 'Removed the null identity that the provider left in state.')
    }
    await takeBackEchoes(this.run, plan, instances, failures)
  }

  /** Notes as recovered the earlier failures that this apply has got past. */
  private async noteFinished(result: ApplyResult, recurring: readonly Failure[]): Promise<void> {
    const progress = await this.progress()
    noteRecovered(this.run.ledger, ({ id, address, phase, class: found }) => {
      if (phase !== 'apply' || recurring.some((one) => one.id === id)) return false
      const change = progress.contract.change(address ?? '')
      return change ? progress.isFinished(change) : found === 'state-lock' && isStarted(result)
    })
  }

  private async accept(plan: SavedPlan, result: ApplyResult): Promise<Outputs> {
    const { run } = this
    const { cancel, log } = run.runtime
    if (result.withheld.length > 0) {
      // The apply has worked even if its plan cannot be read.
      await learnStateSecrets(run, await plan.details().catch(() => undefined))
    }
    for (const event of result.withheld) log.output(event)
    if (this.attempts > 1 || cancel.aborted) {
      noteImported(run.ledger, this.imports())
      await this.noteFinished(result, [])
      // An interrupted apply can end without an error, and with changes never started.
      const progress = await this.progress()
      const hasChanges = progress.unfinished().some(({ action }) => action !== 'no-op')
      if (hasChanges || progress.owedInvocations().length > 0) cancel.throwIfAborted()
    }
    return result.outputs ?? run.stack.outputs()
  }

  /** Resolves to the outputs, once what no apply has shown to be done is seen to be. */
  private async prove(outputs?: Outputs): Promise<Outputs> {
    const { run } = this
    const { saved, isNarrowed } = this.next
    noteImported(
      run.ledger,
      this.imports().filter(({ isEarly }) => isEarly),
    )
    await proveUpdates(run, await this.progress(), this.failures)
    if (isNarrowed) await finishNarrowed(run, await this.progress(), outputs && saved)
    return outputs && !isNarrowed ? outputs : run.stack.outputs()
  }

  /** For a run that stops: state is to have what is ours, and nothing else. */
  private async leaveInOrder(): Promise<void> {
    const { run } = this
    run.runtime.log.endGroup()
    await undoEarlyImports(run, this.imports())
    await salvage(run, this.failures)
    const progress = await this.progress().catch(() => undefined)
    if (progress) warnOfStrandedActions(run, progress)
  }

  private async progress(supposed: LedgerEvent[] = []): Promise<Progress> {
    return new Progress(await this.run.contract(), [...this.run.ledger.events, ...supposed])
  }

  private readonly imports = () => pendingImports(this.run.ledger, this.failures)

  private get attempts(): number {
    return this.run.ledger.runsOf('apply')
  }
}

function isStarted({ operations, invoked }: ApplyResult): boolean {
  return operations.length + invoked.length > 0
}

function isOvertaken(result: ApplyResult): boolean {
  const { errors, loss } = result
  const isStale = errors.every(({ summary }) =>
    /^Saved plan (is stale|does not match)/.test(summary),
  )
  return isStale && errors.length > 0 && !isStarted(result) && !loss
}
