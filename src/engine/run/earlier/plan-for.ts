import { uniq } from 'es-toolkit/array'
import { messageOf } from '../../../support/errors.js'
import { oneLine } from '../../../support/text.js'
import { describeDiagnostic } from '../../../terraform/cli/cli.js'
import { withRetry } from '../../failures/poll.js'
import { droppedBy, wronglyDropped } from '../../observe/dropped.js'
import { learnPlanSecrets } from '../../observe/learn-secrets.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import { withPlan } from '../plan/first-plan.js'

/** Plans these addresses in normal mode, even in a destroy. Resolves to the error on failure. */
export async function planFor(
  run: StackRun,
  operations: readonly { address: string }[],
): Promise<PlannedRun | string> {
  const targets = uniq(operations.map(({ address }) => address))
  const { cancel } = run.runtime
  const attempt = async () => {
    cancel.throwIfAborted()
    const result = await run.reader.planChanges(targets, cancel)
    await learnPlanSecrets(run, result)
    const [error] = result.errors[0]
      ? result.errors
      : await wronglyDropped(run, await droppedBy(run, result.plan))
    if (error) throw new Error(describeDiagnostic(error))
    return withPlan(run, result.plan)
  }
  const planned = await withRetry(run, attempt).catch((error: unknown) => oneLine(messageOf(error)))
  cancel.throwIfAborted()
  return planned
}
