// Reads plans and state, and makes the plans that are only to be read.
import type { Run } from '../../runtime/runtime.js'
import { secretsOfPlan } from '../../secrets/found.js'
import type { OthersChange } from '../../terraform/backend/witness.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { isSameVersion, parseState, type State } from '../../terraform/state/state.js'
import { withRetry } from '../failures/poll.js'
import type { StackRun } from '../stack-run.js'

/** A plan's details, once its secrets are known. */
export async function readPlan({ runtime }: Run, saved: SavedPlan): Promise<Plan> {
  const plan = await saved.details()
  runtime.secrets.add(secretsOfPlan(plan))
  return plan
}

/** What these addresses would be given now, with the values that an earlier plan did not know. Undefined if that fails. */
export async function planQuietly(run: StackRun, targets: readonly string[]) {
  const { errors, plan } = await run.stack.plan({ targets, quiet: true })
  return errors.length > 0 ? undefined : readPlan(run, plan)
}

/** The state that a plan starts from. It needs an `archive`. */
export async function priorStateOf(saved: SavedPlan): Promise<State> {
  return parseState((await saved.priorState()) ?? '')
}

/** Whether state is as it was when the plan was made. An encrypted plan does not tell. */
export async function isCurrent({ stack }: StackRun, saved: SavedPlan): Promise<boolean> {
  if (!(await saved.archive())) return false
  stack.state.changed()
  return isSameVersion(await priorStateOf(saved), await stack.state.read())
}

/**
 * By address or `output.NAME`, what other runs have changed in state since this one began. For a plan
 * that has just been `made`, it is enough to know that as of the plan: a later write makes it stale.
 */
export async function othersWork(
  run: StackRun,
  made?: SavedPlan,
): Promise<ReadonlyMap<string, OthersChange>> {
  const { state } = run.stack
  if (made && (await made.archive())) state.changedUnless(await priorStateOf(made))
  else state.changed()
  await withRetry(run, () => state.read())
  return state.othersWork
}

/** The providers' versions by source. They are entered for the report. */
export async function providersOf({ stack, ledger }: StackRun): Promise<Record<string, string>> {
  const providers = await stack.providerVersions()
  ledger.append({ type: 'providers-found', providers })
  return providers
}

/** Whether the configuration calls `plantimestamp()`, which is known in each plan and never the same. */
export async function usesPlanTime({ stack }: StackRun): Promise<boolean> {
  return (await stack.sources.configuration()).mentions('plantimestamp(')
}
