// Late steps are what a create does after its wait. An update can do some of them instead.
import type { LateStep } from '../platforms/records/record.js'
import { isRefusal, type Choice } from './model.js'
import type { ResourceStatus } from './status.js'

/**
 * Calls `decide` as if the next plan's update did those steps, and makes any untaint cause that
 * update. Only for a create that is known to have failed: a step may delete a default part of the
 * object, which is safe only while no dependent resource can have put its own part there.
 */
export function leavingStepsToUpdate(
  status: ResourceStatus,
  decide: (status: ResourceStatus) => Choice,
): Choice {
  const owed = status.lateSteps.flatMap((step) => switchOf(step) ?? [])
  if (owed.length === 0 || status.isCutOff || status.hasCreateEnded) return decide(status)
  const choice = decide({ ...status, lateSteps: status.lateSteps.filter((one) => !switchOf(one)) })
  // Only an untaint has to clear the arguments. An import leaves them unset anyway.
  return isRefusal(choice)
    ? choice
    : choice.map((action) => (action.kind === 'untaint' ? { ...action, unsets: owed } : action))
}

function switchOf({ isDoneByUpdate, argument }: LateStep): string | undefined {
  return isDoneByUpdate ? argument : undefined
}
