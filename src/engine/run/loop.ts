// The loop: apply, classify, observe, decide, act, plan, guard, until the contract is met.
import { uniqBy } from 'es-toolkit/array'
import type { Diagnostic } from '../../diagnose/types.js'
import { reason } from '../../messages/reasons.js'
import { step } from '../../messages/steps.js'
import { traitsOf } from '../../platforms/traits.js'
import type { LedgerEvent } from '../../record/events.js'
import { failureStop, runsIn } from '../../record/ledger.js'
import { noteRecovered } from '../../record/open-failures.js'
import { byStage } from '../../record/plans.js'
import { Halt } from '../../runtime/runtime.js'
import { isDeath } from '../../terraform/cli/death.js'
import type { Launch } from '../../terraform/cli/launch.js'
import type { Output } from '../../terraform/events/events.js'
import { isWorkEvent, workOf } from '../../terraform/events/operations.js'
import type { ApplyResult, SavedPlan } from '../../terraform/stack.js'
import { noteImported } from '../act/imports.js'
import { markOwnFailed } from '../act/pending.js'
import { splitterOf, whenToPutOff } from '../act/put-off.js'
import { Round } from '../act/round.js'
import { restoreUnappliedValues } from '../act/unapplied-values.js'
import { changeAt } from '../contract/contract.js'
import { decideOnErrors } from '../decide.js'
import type { Failure } from '../failure.js'
import { haltOnFailedActions } from '../failures/actions.js'
import { haltOnAny, refusedAmong } from '../failures/halt.js'
import { classOf, recalledErrors } from '../observe/classify.js'
import { learnStateSecrets } from '../observe/learn-secrets.js'
import { observerOf } from '../observe/observer.js'
import { latestFailures, progressOf, type PlannedRun, type StackRun } from '../stack-run.js'
import { withDoomedCreates } from './doomed.js'
import { yieldToNewerRun } from './earlier/newer-run.js'
import { howFarApplied } from './earlier/tries.js'
import { classifyFailed, examine } from './failed-apply.js'
import { finishLeftovers } from './leftovers.js'
import type { Standpoint } from './plan/check.js'
import { confirmDeleted } from './plan/confirm-gone.js'
import { planNext, planWithout, type NextPlan } from './plan/next-plan.js'
import { requireSameConfiguration } from './plan/same-configuration.js'
import { finishTargeted } from './plan/targeted.js'
import { verifyUpdates } from './plan/verify.js'
import { countDone, mustKeepFirst, noteAllDone, resume } from './resume/resume.js'
import { haltIfReverted } from './resume/sources.js'
import { watchState } from './same-state.js'
import { cleanUpAfterFailure } from './stopping.js'
import { requireWholeOutput } from './understood.js'
import { noteWarnings } from './warnings.js'

/** The most times that a run resumes when other runs keep writing state before it can apply. */
const MOST_RESUMES = 10

/** `done-before` if an earlier run has applied all of the reviewed plan, and any later stage. */
export type LoopEnding = 'done' | 'done-before' | 'overtaken'

type Outputs = Record<string, Output>
type Recovery = Pick<Standpoint, 'failures' | 'observer'>

export class ApplyLoop {
  private next: NextPlan
  /** The plan whose configuration every later plan must match. */
  private basis: SavedPlan
  private resumes = 0
  /** The recovery that is put off until after the next apply, and its failures still `awaited`. */
  private putOff: (Recovery & { awaited: Failure[] }) | undefined

  constructor(private readonly run: PlannedRun) {
    this.next = { saved: run.first, isTargeted: false }
    this.basis = run.first
  }

  /**
   * With `mayYield`, resolves to `overtaken` if another run has written state since the first plan.
   * `repeats` are the addresses in that plan whose changes an earlier stage has already made.
   */
  async start(mayYield: boolean, repeats: readonly string[] = []): Promise<LoopEnding> {
    const { run } = this
    const applied = await howFarApplied(run)
    if (applied === 'all') {
      await noteAllDone(run)
      await noteOutputs(run, await run.stack.outputs())
      return 'done-before'
    }
    const requireSameState = await watchState(run)
    const mayResume = run.settings.stalePlan === 'resume' && run.first.isReviewed
    const needsNewPlan = mayResume && applied === 'none' && (await haltIfReverted(run))
    try {
      if (applied === 'some') await this.resume([], true)
      else if (needsNewPlan || (await mustKeepFirst(run))) await this.resume([], false)
      if (repeats.length > 0) this.next = await planWithout(run, repeats)
      await this.finishLeftovers()
      let outputs: Outputs | undefined
      for (let plan = this.next.saved; plan && !outputs; plan = this.next.saved) {
        const ended = await this.apply(plan)
        if (!ended) break
        const result = await withDoomedCreates(run, plan, ended)
        if (!isStarted(result) && !result.loss) this.note('apply-saved')
        if (mayYield && plan === run.first && isOvertaken(result)) {
          run.ledger.append({ type: 'plan-overtaken' })
          return 'overtaken'
        }
        if (await this.resumeIfStale(result)) continue
        await requireWholeOutput(run, result)
        await requireSameState(plan, result)
        if (this.attempts > 1 && result.errors.length === 0) await confirmDeleted(run, plan, result)
        if (result.errors.length > 0) await this.recover(plan, result)
        else if (this.putOff) await this.takeUp(plan, result, this.putOff)
        else outputs = await this.accept(plan, result)
      }
      const isPlain =
        this.attempts === 1 && this.resumes + latestFailures(run).size + repeats.length === 0
      await noteOutputs(run, outputs && isPlain ? outputs : await this.prove(outputs))
      return 'done'
    } catch (error) {
      await cleanUpAfterFailure(run)
      throw error
    }
  }

  /**
   * Follows an apply that another process of this run started, then cleans up as a cancelled run
   * would. That process may already have done any part of this.
   */
  async rejoin(plan: SavedPlan, launch: Launch): Promise<void> {
    const { run } = this
    const { stack, ledger, runtime } = run
    // The output is replayed from its first line, so skip the events that the ledger already has.
    const start = ledger.events.findLastIndex(
      (one) => 'pid' in one && 'at' in one && one.pid === launch.pid,
    )
    let known = ledger.events.slice(start).filter(isWorkEvent).length
    let isRepeat = false
    run.journal?.rejoins(plan)
    try {
      const result = await stack.apply(plan, {
        rejoins: launch,
        isSafeToCutOff,
        onWork(event) {
          isRepeat = known-- > 0
          if (!isRepeat) ledger.append(event)
        },
        isShown: (event) => known <= 0 && !(isRepeat && workOf(event)),
      })
      if (!result.loss) this.note('apply-ended')
      await requireWholeOutput(run, result)
      if (result.errors.length > 0) await this.takeStock(plan, result).then(() => this.recall(plan))
      else await this.accept(plan, result).finally(() => this.recall(plan))
      runtime.cancel.throwIfAborted()
    } finally {
      await cleanUpAfterFailure(run)
    }
  }

  /** Decides again on the open errors of earlier applies, whose resources `last` may omit. */
  private async recall(last: SavedPlan): Promise<void> {
    const { run } = this
    const errors = recalledErrors(run)
    if (errors.length === 0) return
    const [plan, contract] = [await last.details(), await run.contract()]
    const addresses = errors.flatMap(({ address }) => address ?? [])
    const lacking = addresses.flatMap((one) =>
      changeAt(plan, one) ? [] : (contract.change(one) ?? []),
    )
    const changes = [...plan.changes, ...lacking]
    const latest = [...run.failures.values()]
    await decideOnErrors(run, errors, await observerOf(run, { ...plan, changes }, addresses))
    // Re-insert the last apply's failures, so that each stays the latest for its address.
    for (const one of latest) if (run.failures.delete(one.id)) run.failures.set(one.id, one)
  }

  /** Undefined if the attempts are used up, and the plan has no changes. */
  private async apply(plan: SavedPlan): Promise<ApplyResult | undefined> {
    const { stack, ledger, settings, runtime } = this.run
    runtime.cancel.throwIfAborted()
    // Attempts run out here only if the last failure was of state or of Terraform,
    // not of a resource.
    if (this.attempts >= settings.maxAttempts) {
      if (plan.hasChanges === false) return undefined
      const found = ledger.all('failure-seen').at(-1)?.class ?? 'unknown'
      throw new Halt(failureStop(found, reason('no-attempt-left')))
    }
    await yieldToNewerRun(this.run, plan)
    await this.run.journal?.beforeApply(plan)
    if (runtime.cancel.aborted) this.note('apply-ended', 'apply-saved')
    runtime.cancel.throwIfAborted()
    ledger.append({ type: 'command-started', phase: 'apply', plan: plan.file })
    const result = await stack.apply(plan, {
      onWork: (event) => ledger.append(event),
      isSafeToCutOff,
    })
    if (!result.loss) this.note('apply-ended')
    return result
  }

  /** Tells the journal how far the last apply is known to have got. */
  private note(...types: ('apply-ended' | 'apply-saved')[]): void {
    if (this.run.journal?.isOpen) for (const type of types) this.run.ledger.append({ type })
  }

  /** If Terraform rejected the reviewed plan as stale, resumes it. Resolves to whether it did. */
  private async resumeIfStale({ errors, ...result }: ApplyResult): Promise<boolean> {
    const { run } = this
    const { ledger, settings } = run
    const isStale =
      errors.length > 0 && errors.every((one) => classOf(run, one).class === 'stale-plan')
    const isUntouched = !ledger.has('operation-begun') && !result.loss
    if (!run.first.isReviewed || !isStale || !isUntouched) return false
    if (settings.stalePlan === 'stop' || this.resumes >= MOST_RESUMES) {
      await countDone(run).catch(() => undefined)
      return false
    }
    await this.resume(errors, true)
    await this.finishLeftovers()
    return true
  }

  private async resume(errors: Diagnostic[], isStale: boolean): Promise<void> {
    this.resumes++
    const { next, basis } = await resume(this.run, errors, isStale)
    this.next = next
    this.basis = basis
  }

  private async finishLeftovers(): Promise<void> {
    const { run } = this
    const observer = this.next.saved && (await finishLeftovers(run, this.next.saved))
    if (!observer) return
    this.resumes++
    await requireSameConfiguration(run, this.basis)
    this.next = await planNext(run, { progress: await progressOf(run), failures: [], observer })
    await requireSameConfiguration(run, this.basis, this.next.saved)
  }

  /** Saves and repairs state, then classifies, observes and decides. */
  private async takeStock(saved: SavedPlan, result: ApplyResult) {
    const { run } = this
    const failed = await examine(run, saved, result).finally(() => this.noteWarnings(saved, result))
    const { instances, observer, repaired, stopping } = failed
    if (stopping.length === 0) this.note('apply-saved')
    const isSound = (at: string) => instances.some((one) => one.address === at && !one.tainted)
    noteImported(run.ledger, (one) => (one.isInState ? isStarted(result) : isSound(one.address)))
    const errors = await classifyFailed(run, failed)
    const failures = await markOwnFailed(run, await decideOnErrors(run, errors, observer))
    for (const failure of failures.filter(({ address }) => repaired.includes(address ?? ''))) {
      run.ledger.did(failure, step('dropped-identity'))
    }
    await restoreUnappliedValues(run, failed, failures)
    await this.noteFinished(result, failures)
    if (stopping.length > 0) haltOnAny(run, refusedAmong(failures), stopping)
    return { failures, observer }
  }

  /** Recovers the failures of one apply, and sets the plan that is next. */
  private async recover(saved: SavedPlan, result: ApplyResult): Promise<void> {
    const { run } = this
    const { failures, observer } = await this.takeStock(saved, result)
    await confirmDeleted(run, saved, result)
    haltOnFailedActions(run, await progressOf(run), result, failures)

    // After a lock error, retry the reviewed plan file itself, so Terraform still checks it
    // is not stale.
    const isRepeated =
      saved.isReviewed &&
      !isStarted(result) &&
      !result.errors.some(isDeath) &&
      failures.length > 0 &&
      failures.every((one) => one.decision.class === 'state-lock')
    const isRefused = refusedAmong(failures).length > 0
    if (!isRepeated && !isRefused && !run.runtime.cancel.aborted)
      await requireSameConfiguration(run, this.basis)

    await this.actAndPlan({ failures, observer }, isRepeated)
    if (!isRepeated) await this.noteReplacements(failures)
  }

  /** Returns to the waits that were put off, once the apply of the other changes has succeeded. */
  private async takeUp(saved: SavedPlan, result: ApplyResult, { observer }: Recovery) {
    await this.accept(saved, result)
    await requireSameConfiguration(this.run, this.basis)
    await this.actAndPlan({ failures: [], observer })
  }

  /** Recovers these failures and any that were put off, then plans again unless `keepsPlan`. */
  private async actAndPlan({ failures: recent, observer }: Recovery, keepsPlan = false) {
    const { run, putOff } = this
    this.putOff = undefined
    const failures = uniqBy([...recent, ...(putOff?.failures ?? [])], ({ id }) => id)
    const round = new Round(run, this.attempts)
    let open = [...recent, ...(putOff?.awaited ?? [])]
    // Putting off takes two attempts: one for the changes that go ahead, and one after the wait.
    const mayPutOff = this.attempts + 2 <= run.settings.maxAttempts
    let putsOff = mayPutOff ? await whenToPutOff(run, open, !putOff) : undefined
    do {
      const leftOut = await round.act(open, putsOff)
      const awaited = round.putOff
      run.runtime.log.group(`Attempt ${this.attempts + 1}`)
      if (keepsPlan) return
      putsOff = undefined
      if (awaited.length > 0) {
        // Only a plan of the whole stack can show that a `patch-only` object may stay out of state.
        if (leftOut.length === 0 && (await this.planAhead({ failures, observer }, awaited))) return
        open = [...awaited, ...leftOut]
        continue
      }

      // Plan as if the `patch-only` objects were already left out, and patch them only if
      // that passes. This also checks the configuration again, since files may have changed
      // during a wait.
      const supposed = leftOut.map(
        ({ address }) => ({ type: 'left-out', address: address ?? '' }) as const,
      )
      await this.plan({ failures, observer }, supposed)
      open = await round.leaveOut(leftOut)
    } while (open.length > 0)
  }

  /** Plans the changes that do not need the `awaited` objects. Resolves to whether it could. */
  private async planAhead(recovery: Recovery, awaited: Failure[]): Promise<boolean> {
    const { run } = this
    await this.plan({ ...recovery, split: (await splitterOf(run))(awaited) })
    if (!this.next.saved) return false
    for (const failure of awaited) run.ledger.did(failure, step('put-off'))
    this.putOff = { ...recovery, awaited }
    return true
  }

  private async plan(standpoint: Omit<Standpoint, 'progress'>, supposed: LedgerEvent[] = []) {
    const { run } = this
    const { split } = standpoint
    do {
      this.next = await planNext(run, { ...standpoint, progress: await progressOf(run, supposed) })
      await requireSameConfiguration(run, this.basis, this.next.saved)
      if (split && !this.next.saved) return
    } while (await verifyUpdates(run, this.next.saved, split?.behind))
  }

  /** Reports the tainted objects that a retry replaces, which the first plan's counts omit. */
  private async noteReplacements(failures: readonly Failure[]): Promise<void> {
    for (const failure of failures) {
      const { status } = failure
      if (status?.inState !== 'tainted' || status.isOnlyInState) continue
      const change = changeAt(await this.next.saved?.details(), status.address)
      if (change?.action === 'replace') this.run.ledger.did(failure, step('planned-replacement'))
    }
  }

  /** Notes as recovered the earlier failures that this apply has got past. */
  private async noteFinished(result: ApplyResult, recurring: readonly Failure[]): Promise<void> {
    const progress = await progressOf(this.run)
    noteRecovered(this.run.ledger, ({ id, address, phase, class: found }) => {
      if (phase !== 'apply' || recurring.some((one) => one.id === id)) return false
      const change = progress.contract.change(address ?? '')
      return change ? progress.isFinished(change) : found === 'state-lock' && isStarted(result)
    })
  }

  private async accept(plan: SavedPlan, result: ApplyResult): Promise<Outputs> {
    const { run } = this
    const { cancel, log } = run.runtime
    this.note('apply-saved')
    if (result.withheld.length > 0) {
      // Ignore an unreadable plan: the apply has succeeded anyway.
      await learnStateSecrets(run, await plan.details().catch(() => undefined))
    }
    for (const event of result.withheld) log.output(event)
    await this.noteWarnings(plan, result)
    if (this.attempts > 1 || cancel.aborted) {
      noteImported(run.ledger)
      await this.noteFinished(result, [])
      // An interrupted apply can end without an error, and with changes never started.
      const progress = await progressOf(this.run)
      const hasChanges = progress.unfinished().some(({ action }) => action !== 'no-op')
      if (hasChanges || progress.owedInvocations().length > 0) cancel.throwIfAborted()
    }
    return result.outputs ?? run.stack.outputs()
  }

  private noteWarnings(plan: SavedPlan, result: ApplyResult): Promise<void> {
    const { run, next } = this
    const isWhole = plan.file === run.first.file || (plan === next.saved && !next.isTargeted)
    const isStage = Boolean(run.ledger.all('stage-planned').at(-1)?.deferred.length)
    const isTargeted = isStage || !isWhole
    const hasEnded = result.errors.length === 0 && !run.runtime.cancel.aborted
    return noteWarnings(run, result, { isTargeted, ranAllChecks: hasEnded && !isTargeted })
  }

  /** Finishes the reads, conditions and outputs that a targeted plan skipped. Gives the outputs. */
  private async prove(outputs?: Outputs): Promise<Outputs> {
    const { run } = this
    const { saved, isTargeted } = this.next
    noteImported(run.ledger, ({ isInState }) => isInState)
    if (isTargeted) await finishTargeted(run, outputs && saved)
    return outputs && !isTargeted ? outputs : run.stack.outputs()
  }

  private get attempts(): number {
    return runsIn(byStage(this.run.ledger.events).at(-1) ?? [], 'apply')
  }
}

/** Records the non-sensitive outputs, but withholds any that contains a known secret. */
async function noteOutputs({ ledger, runtime }: StackRun, outputs: Outputs): Promise<void> {
  const { log, secrets } = runtime
  // Once the log is flushed, the plan's secrets are known, and outputs can be checked for them.
  await log.flushed()
  for (const [name, { sensitive, value }] of Object.entries(outputs)) {
    if (sensitive) continue
    // Withhold the whole output, since a partly redacted value could be mistaken for the real one.
    const isSecret = secrets.holdsCredential(value) || secrets.holdsCopy(name, value)
    if (isSecret) ledger.append({ type: 'output-withheld', name })
    else ledger.append({ type: 'output-found', name, value: value ?? null })
  }
}

const isSafeToCutOff = (type: string) => traitsOf(type).isSafeToCutOff

function isStarted({ operations, invoked }: ApplyResult): boolean {
  return operations.length + invoked.length > 0
}

function isOvertaken(result: ApplyResult): boolean {
  const { errors, loss } = result
  const isStale = errors.every((one) => /^Saved plan (is stale|does not match)/.test(one.summary))
  return isStale && errors.length > 0 && !isStarted(result) && !loss
}
