import type { SavedPlan } from '../../terraform/stack.js'
import { parseState } from '../../terraform/state/state.js'
import type { StackRun } from '../stack-run.js'

/** Whether state is as it was when the plan was made. An encrypted plan does not tell. */
export async function isCurrent({ stack }: StackRun, saved: SavedPlan): Promise<boolean> {
  if (!(await saved.archive())) return false
  stack.state.changed()
  const [then, now] = [parseState((await saved.priorState()) ?? ''), await stack.state.read()]
  return then.lineage === now.lineage && then.serial === now.serial
}
