// Checks what the next plan shows about earlier writes, before that plan is applied.
import { advice } from '../../../messages/advice.js'
import { traitsOf } from '../../../platforms/traits.js'
import { actionIn } from '../../../policy/model.js'
import { refuseDisagreement } from '../../../policy/verify.js'
import { formatPath, type Path } from '../../../support/json.js'
import type { Plan, ResourceChange } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { Round } from '../../act/round.js'
import { takeBack } from '../../act/take-back.js'
import { changedPaths, isLeftToProvider, touches } from '../../contract/changes.js'
import { after, at } from '../../contract/compare.js'
import { changeAt } from '../../contract/contract.js'
import type { Progress } from '../../contract/progress.js'
import { decideOn } from '../../decide.js'
import { errorOf, type Case, type Failure, type Refused } from '../../failure.js'
import { haltOnDepartures } from '../../failures/departures.js'
import { haltOnAny, refusedAmong } from '../../failures/halt.js'
import {
  latest,
  latestFailures,
  progressOf,
  type PlannedRun,
  type StackRun,
} from '../../stack-run.js'

/**
 * Halts unless each failed update that `next` lacks is seen to be done. Resolves to whether that
 * took a wait, which makes `next` out of date. Addresses in `behind` are left for a later plan.
 */
export async function verifyUpdates(
  run: PlannedRun,
  next?: SavedPlan,
  behind?: ReadonlySet<string>,
): Promise<boolean> {
  const progress = await progressOf(run)
  const doubted: Case[] = []
  for (const agreed of progress.contract.plan.changes) {
    const { address } = agreed
    if (behind?.has(address)) continue
    const { awaited, isUpdateProven, hasUnappliedValues = false } = progress.of(address)
    if (agreed.deposed || !progress.hasFailedLast(address, 'update') || awaited || isUpdateProven)
      continue
    if (isRepeated(progress, agreed, changeAt(await next?.details(), address))) continue
    const failure = latestFailures(run).get(address)
    const error = failure && errorOf(failure)
    // After an "inconsistent result" error, the provider did finish the update.
    if (error?.isInconsistent) continue
    if (error && failure.status)
      doubted.push({ ...failure, trigger: { kind: 'verify', error, hasUnappliedValues } })
    else {
      const facts = ['Its update failed, and the new plan no longer has it.']
      await haltOnDepartures(run, [{ address, facts, nextStep: advice('check-update') }])
    }
  }
  const decided = await decideOn(run, doubted)
  haltOnAny(run, refusedAmong(decided))
  const waits = decided.filter(({ decision }) => decision.actions.length > 0)
  await new Round(run, 0).act(waits)
  for (const { address } of decided)
    if (address) run.ledger.append({ type: 'update-proven', address })
  return waits.length > 0
}

/**
 * Whether the plan repeats the whole update, so that the provider waits for all of it. If the API
 * refused the failed update, any remaining part of it is enough.
 */
function isRepeated(progress: Progress, agreed: ResourceChange, later: ResourceChange | undefined) {
  if (later?.action !== 'update') return false
  if (progress.effectOf(agreed.address, 'update') === 'refused' || agreed.action !== 'update')
    return true
  if (traitsOf(later.type).isUnfinished?.(later.before)) return true
  const isOwed = (path: Path) =>
    path[0] !== 'timeouts' && !isLeftToProvider(progress.contract.plan, agreed, path)
  return changedPaths(agreed).every((path) => !isOwed(path) || touches(later, path))
}

/** Halts, and taints again, if the plan would change an object that was untainted on trial. */
export async function verifyTrials(run: StackRun, failures: readonly Failure[], plan: Plan) {
  const refused = failures.flatMap((failure): Refused[] => {
    const { status, decision } = latest(run, failure)
    const change =
      status && actionIn(decision, 'untaint')?.isOnTrial && changeAt(plan, status.address)
    if (!change || change.action === 'no-op') return []
    const paths = changedPaths(change).filter((path) => at(after(change), ...path).unknown !== true)
    return [[failure, refuseDisagreement(status, paths.map(formatPath))]]
  })
  const addresses = refused.map(([{ address }]) => address ?? '')
  await takeBack(run, addresses)
  haltOnAny(run, refused)
}
