// Reads plans and state, and makes plans that are never applied.
import type { Run } from '../../runtime/runtime.js'
import { secretsOfPlan } from '../../secrets/found.js'
import type { OthersChange } from '../../terraform/backend/witness.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { isSameVersion } from '../../terraform/state/state.js'
import { withRetry } from '../failures/poll.js'
import type { StackRun } from '../stack-run.js'

/** Reads a plan's details, and registers its secrets for redaction. */
export async function readPlan({ runtime }: Run, saved: SavedPlan): Promise<Plan> {
  const plan = await saved.details()
  runtime.secrets.add(secretsOfPlan(plan))
  return plan
}

/** Plans `targets` again to learn values that were unknown before. Undefined if that fails. */
export async function planQuietly(run: StackRun, targets: readonly string[]) {
  const { errors, plan } = await run.stack.plan({ targets, quiet: true })
  return errors.length > 0 ? undefined : readPlan(run, plan)
}

/** Whether state is unchanged since the plan was made. False if the plan is encrypted. */
export async function isCurrent({ stack }: StackRun, saved: SavedPlan): Promise<boolean> {
  if (!(await saved.archive())) return false
  stack.state.changed()
  return isSameVersion(await saved.priorState(), await stack.state.read())
}

/**
 * What other runs have changed in state since this run began, by address or `output.NAME`. With a
 * plan that was just `made`, the answer may be as of that plan, since a later write makes it stale.
 */
export async function othersWork(
  run: StackRun,
  made?: SavedPlan,
): Promise<ReadonlyMap<string, OthersChange>> {
  const { state } = run.stack
  if (made && (await made.archive())) state.changedUnless(await made.priorState())
  else state.changed()
  await withRetry(run, () => state.read())
  return state.othersWork
}

/** Returns the provider versions by source address, and records them for the report. */
export async function providersOf({ stack, ledger }: StackRun): Promise<Record<string, string>> {
  const providers = await stack.providerVersions()
  ledger.append({ type: 'providers-found', providers })
  return providers
}

/** Whether the configuration calls `plantimestamp()`, whose value differs in every plan. */
export async function usesPlanTime({ stack }: StackRun): Promise<boolean> {
  return (await stack.sources.configuration()).mentions('plantimestamp(')
}
