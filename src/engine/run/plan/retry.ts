import { noteRecovered } from '../../../record/open-failures.js'
import type { Result } from '../../../terraform/cli/cli.js'
import type { PlanRequest, PlanResult, SavedPlan } from '../../../terraform/stack.js'
import { Round } from '../../act/round.js'
import { freeOwnLock } from '../../backend/own-lock.js'
import { decideOnErrors } from '../../decide.js'
import { classifyErrors } from '../../observe/classify.js'
import { wronglyDropped } from '../../observe/dropped.js'
import { learnPlanSecrets, learnSourceSecrets } from '../../observe/learn-secrets.js'
import type { StackRun } from '../../stack-run.js'
import { noteWarnings } from '../warnings.js'
import { noteDamagedCache } from './plugin-cache.js'

// `init` and `plan` change nothing, so recovering them only takes running them again.

export async function init(run: StackRun, args: readonly string[]): Promise<void> {
  await untilItPasses(run, 'init', async () => {
    const result = await run.stack.init(args)
    if (result.errors.length > 0) await learnSourceSecrets(run, result)
    await noteWarnings(run, result)
    return result
  })
}

interface PlanOptions {
  /** Hears of each try, once its secrets are being learnt. */
  onResult?: (result: PlanResult) => Promise<void>
  /** A plan with errors that this takes is returned as far as it got. */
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
    const dropped = result.errors.length === 0 ? await wronglyDropped(run, result.plan) : []
    if (dropped.length > 0) return { ...result, errors: dropped }
    const mayAccept = result.errors.length > 0 && !run.runtime.cancel.aborted
    if (!mayAccept || !isAccepted) return result
    const show = () => result.withheld.splice(0).forEach((event) => run.runtime.log.output(event))
    const accepted = await isAccepted(result).catch((error: unknown) => {
      show()
      throw error
    })
    return accepted ? { ...result, errors: [], withheld: [] } : result
  }
  return (await untilItPasses(run, 'plan', command)).plan
}

export async function untilItPasses<R extends Result>(
  run: StackRun,
  phase: 'init' | 'plan',
  command: () => Promise<R>,
): Promise<R> {
  const { ledger } = run
  const { cancel } = run.runtime
  for (let attempt = 1; ; attempt++) {
    cancel.throwIfAborted()
    ledger.append({ type: 'command-started', phase })
    const result = await command()
    for (const event of result.withheld) run.runtime.log.output(event)
    const errors = await freeOwnLock(run, phase, result.errors)
    cancel.throwIfAborted()
    if (result.errors.length === 0) {
      noteRecovered(ledger, (failure) => failure.phase === phase)
      return result
    }
    // Its only fault was to leave its lock.
    if (errors.length === 0 && attempt < run.settings.maxAttempts) continue
    const causes = errors.length > 0 ? errors : result.errors
    const mayRetry = run.settings.recover.includes('wait') && attempt < run.settings.maxAttempts
    if (mayRetry && run.stack.leavePluginCache(causes)) {
      await noteDamagedCache(run, phase, causes)
      // If that fails, the plan says so in its own words.
      if (phase === 'plan') await run.stack.installProviders()
      continue
    }
    const failures = await decideOnErrors(run, await classifyErrors(run, phase, causes))
    await new Round(run, attempt).act(failures)
  }
}
