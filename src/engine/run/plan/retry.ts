// `init` and `plan` change nothing, so recovering them only takes running them again.
import type { Diagnostic } from '../../../diagnose/types.js'
import { advice } from '../../../messages/advice.js'
import { step } from '../../../messages/steps.js'
import type { Phase } from '../../../record/events.js'
import { noteRecovered } from '../../../record/open-failures.js'
import { describeDiagnostic, type Result } from '../../../terraform/cli/cli.js'
import type { PlanRequest, PlanResult, SavedPlan } from '../../../terraform/stack.js'
import { Round } from '../../act/round.js'
import { freeOwnLock } from '../../backend/own-lock.js'
import { decideOnErrors } from '../../decide.js'
import { enterFinding, noteAdvice } from '../../failures/enter.js'
import { countFailedCommand } from '../../failures/failed-tries.js'
import { classifyErrors } from '../../observe/classify.js'
import { droppedBy, wronglyDropped } from '../../observe/dropped.js'
import { learnPlanSecrets, learnSourceSecrets } from '../../observe/learn-secrets.js'
import { withVanished } from '../../observe/vanished.js'
import type { StackRun } from '../../stack-run.js'
import { noteWarnings } from '../warnings.js'
import { awaitRemains } from './remains.js'

/** Runs `init` until it passes. The `first` try has already started. */
export async function init(run: StackRun, args: readonly string[], first: Promise<Result>) {
  const started = [first]
  const command = async () => {
    const result = await (started.pop() ?? run.stack.init(args))
    if (result.errors.length > 0) await learnSourceSecrets(run, result)
    await noteWarnings(run, result)
    return result
  }
  await untilItPasses(run, 'init', command, { isStarted: true })
}

interface PlanOptions {
  /** Called with the result of each try, after its secrets are queued for redaction. */
  onResult?: (result: PlanResult) => Promise<void>
  /** If this accepts a failed plan, the partial plan is returned instead of being retried. */
  isAccepted?: (failed: PlanResult) => Promise<boolean>
}

export async function plan(
  run: StackRun,
  request: PlanRequest,
  { onResult, isAccepted }: PlanOptions = {},
): Promise<SavedPlan> {
  const command = async () => {
    const result = await run.stack.plan(request)
    await learnPlanSecrets(run, result)
    await onResult?.(result)
    const dropped = result.errors.length === 0 ? await checkDropped(run, result.plan) : []
    if (dropped.length > 0) return { ...result, errors: dropped }
    const mayAccept = result.errors.length > 0 && !run.runtime.cancel.aborted
    if (!mayAccept || !isAccepted) return result
    const accepted = await isAccepted(result).catch((error: unknown) => {
      for (const event of result.withheld.splice(0)) run.runtime.log.output(event)
      throw error
    })
    return accepted ? { ...result, errors: [], withheld: [] } : result
  }
  return (await untilItPasses(run, 'plan', command)).plan
}

/** An error for each object that the plan treats as gone, unless a read confirms that. */
async function checkDropped(run: StackRun, saved: SavedPlan): Promise<Diagnostic[]> {
  const dropped = await droppedBy(run, saved)
  const errors = await wronglyDropped(run, dropped)
  return errors.length > 0 ? errors : awaitRemains(run, saved, dropped.composite, dropped.known)
}

export async function untilItPasses<R extends Result>(
  run: StackRun,
  phase: 'init' | 'plan',
  command: () => Promise<R>,
  { isStarted = false } = {},
): Promise<R> {
  const { budget, ledger, settings } = run
  const { cancel, clock, log } = run.runtime
  for (let attempt = 1; ; attempt++) {
    // Even a cancelled run must outlast a try that has started, and show its errors.
    if (attempt > 1 || !isStarted) cancel.throwIfAborted()
    ledger.append({ type: 'command-started', phase })
    const [started, leftMs] = [clock.now(), budget.remainingMs]
    const result = await command()
    const [ms, countedMs] = [clock.now() - started, leftMs - budget.remainingMs]
    for (const event of result.withheld) log.output(event)
    const errors = await freeOwnLock(run, phase, result.errors)
    cancel.throwIfAborted()
    if (result.errors.length === 0) {
      noteRecovered(ledger, (failure) => failure.phase === phase)
      return result
    }
    const hasTriesLeft = attempt < settings.maxAttempts
    // The command's only error was failing to release its lock, which is now free.
    if (errors.length === 0 && hasTriesLeft) continue
    const causes = errors.length > 0 ? errors : result.errors
    if (hasTriesLeft && settings.recover.includes('wait') && run.stack.leavePluginCache(causes)) {
      await noteDamagedCache(run, phase, causes)
      // If the install fails, the next plan reports the problem itself.
      if (phase === 'plan') await run.stack.installProviders()
      continue
    }
    const classified = await classifyErrors(run, phase, causes)
    const explained = await Promise.all(classified.map((one) => withVanished(run, one)))
    const failures = await decideOnErrors(run, countFailedCommand(run, explained, ms, countedMs))
    await new Round(run, attempt).act(failures)
  }
}

/** Records a damaged plugin cache as a failure, which switching to a private cache recovers. */
async function noteDamagedCache(run: StackRun, phase: Phase, errors: readonly Diagnostic[]) {
  const failure = await enterFinding(run, {
    ...{ class: 'transient', rule: 'damaged-plugin-cache', phase },
    reason: "A provider's copy in the shared plugin cache may be damaged.",
    message: errors.map(describeDiagnostic).join('\n\n'),
  })
  noteAdvice(run, failure, 'lastingFix', advice('clear-plugin-cache'))
  run.ledger.about(failure, { type: 'recovery-begun', recovery: 'wait' })
  run.ledger.did(failure, step('reinstalled-providers'))
}
