// A plan that lacks an update which failed proves nothing: its object may still be at work on that
// update, or have failed at it. So before such a plan is applied, the object must be seen to be ready.
import { liveObject } from '../../platforms/observation.js'
import { can } from '../../platforms/target.js'
import { traitsOf } from '../../platforms/traits.js'
import { recordToPaste } from '../../policy/advice.js'
import { refuse, type Evidence, type Refusal } from '../../policy/model.js'
import { retryOf } from '../../policy/retry.js'
import { valueAt, type Path } from '../../support/json.js'
import { expressionsOf, type ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { latestOf, type Failure, type Refused } from '../failures/failure.js'
import { judgeAgain } from '../decide.js'
import { haltOnAny } from '../failures/halt.js'
import { Round } from '../act/round.js'
import type { StackRun } from '../stack-run.js'
import { after, at, before, differences } from '../contract/compare.js'
import { touches } from '../contract/guard.js'
import type { Progress } from '../contract/progress.js'
import { haltOnDepartures } from '../failures/departures.js'

const CHECK_IT = 'Check the object yourself: the next plan may not show its update.'

/** Halts unless each is seen to be done. Resolves to whether that took a wait, which outdates `next`. */
export async function proveUpdates(
  run: StackRun,
  progress: Progress,
  failures: readonly Failure[],
  next: SavedPlan | undefined,
): Promise<boolean> {
  const open = progress.contract.plan.changes.filter(({ address, deposed }) => {
    const { awaited, isUpdateProven } = progress.of(address)
    return !deposed && progress.hasFailedLast(address, 'update') && !awaited && !isUpdateProven
  })
  const { changes = [] } = (open.length > 0 ? await next?.details() : undefined) ?? {}
  const doubted: Failure[] = []
  for (const agreed of open) {
    const { address } = agreed
    const later = changes.find((one) => one.address === address && !one.deposed)
    if (isRepeated(progress, agreed, later)) continue
    const failure = latestOf(failures).find((one) => one.address === address)
    // The provider has seen an inconsistent one through.
    if (failure?.isInconsistent) continue
    if (failure?.evidence) doubted.push({ ...failure, isInDoubt: true })
    else {
      const facts = ['Its update failed, and the new plan no longer has it.']
      await haltOnDepartures(run, [{ address, facts, nextStep: { text: CHECK_IT } }])
    }
  }

  const seen = await judgeAgain(run, doubted)
  haltOnAny(
    run,
    seen.flatMap((failure): Refused[] => {
      const doubt = failure.evidence && doubtOn(failure.evidence, progress)
      return doubt ? [[failure, doubt]] : []
    }),
  )
  const waits = seen
    .filter(({ evidence }) => (liveObject(evidence?.observation)?.readiness ?? 'ready') !== 'ready')
    .map((one): Failure => ({
      ...one,
      decision: { ...one.decision, step: { kind: 'await-ready' } },
    }))
  if (waits.length > 0) await new Round(run, 0).act(waits)
  for (const { address } of seen) if (address) run.ledger.append({ type: 'update-proven', address })
  return waits.length > 0
}

/**
 * Whether a plan makes the update again, so that its provider waits for all of it. Of one whose last
 * request was refused, the part that is left will do.
 */
function isRepeated(progress: Progress, agreed: ResourceChange, later: ResourceChange | undefined) {
  const isRefused = progress.effectOf(agreed.address, 'update') === 'refused'
  if (later?.action !== 'update') return false
  if (isRefused || agreed.action !== 'update') return true
  if (traitsOf(later.type).isUnfinished?.(later.before)) return true
  const written = expressionsOf(progress.contract.plan, agreed.address)
  const isComputed = (path: Path) =>
    at(after(agreed), ...path).unknown === true && valueAt(written, path[0] ?? '') === undefined
  return differences(before(agreed), after(agreed), true)
    .filter((path) => path[0] !== 'timeouts' && !isComputed(path))
    .every((path) => touches(later, path))
}

function doubtOn(evidence: Evidence, progress: Progress): Refusal | undefined {
  const { address, type, target, observation, updateLanded, wasWaiting, mayTakeTime } = evidence
  const retry = retryOf(evidence)
  if (typeof retry !== 'string') return retry
  if (progress.of(address).isEchoed && !updateLanded) {
    return refuse('State has its new values, but nothing shows that the object has.', {
      text: CHECK_IT,
    })
  }
  if (observation.kind === 'absent' || observation.kind === 'deleting') {
    return refuse(`${target.label} was deleted meanwhile.`)
  }
  if (observation.kind === 'unknown' && can(target, 'observe')) {
    const reason = `Its update was saved, but whether it is ready cannot be seen: ${observation.reason}.`
    return refuse(reason, { text: CHECK_IT })
  }
  if (liveObject(observation)?.readiness || (!wasWaiting && !mayTakeTime)) return undefined

  const reason = `${target.label} shows the values of its update, but no status that says that the update has ended well.`
  const text = `${CHECK_IT} If an update of ${type} is done as soon as its API has answered, add this to the rules file.`
  return refuse(
    reason,
    wasWaiting ? { text: CHECK_IT } : recordToPaste(text, type, ['ready-at-once: true']),
  )
}
