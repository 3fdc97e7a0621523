import type { Result } from '../../terraform/cli/cli.js'
import type { PlanRequest, SavedPlan } from '../../terraform/real-stack.js'
import { openCases } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import { learnPlanSecrets, learnSourceSecrets } from '../learn-secrets.js'
import { Round } from '../recovery/act.js'

// `init` and `plan` change nothing, so recovering them only takes running them again.

export async function init(context: Context, args: readonly string[]): Promise<void> {
  await untilItPasses(context, 'init', async () => {
    const result = await context.stack.init(args)
    if (result.errors.length > 0) await learnSourceSecrets(context, result)
    return result
  })
}

export async function plan(context: Context, request: PlanRequest): Promise<SavedPlan> {
  const command = async () => {
    const result = await context.stack.plan(request)
    await learnPlanSecrets(context, result)
    return result
  }
  return (await untilItPasses(context, 'plan', command)).plan
}

export async function untilItPasses<R extends Result>(
  context: Context,
  phase: 'init' | 'plan',
  command: () => Promise<R>,
): Promise<R> {
  const { journal, cancel } = context
  for (let attempt = 1; ; attempt++) {
    cancel.throwIfAborted()
    journal.runs[phase]++
    const result = await command()
    for (const event of result.withheld) context.log.output(event)
    cancel.throwIfAborted()
    if (result.errors.length === 0) {
      journal.recovered((entry) => entry.phase === phase)
      return result
    }
    await new Round(context, await openCases(context, phase, result.errors), attempt).recover()
  }
}
