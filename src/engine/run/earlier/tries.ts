// Tracks how much of the reviewed plan earlier runs applied. Terraform checks only the state's
// serial, so it would apply a plan twice if the first try never saved state.
import { advice } from '../../../messages/advice.js'
import { reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import { findAdoptEntry } from '../../../settings/adopt.js'
import { sha256 } from '../../../support/digest.js'
import { isChange } from '../../../terraform/plan/plan.js'
import { isSameVersion } from '../../../terraform/state/state.js'
import { haltOnFinding } from '../../failures/halt.js'
import { readState } from '../../failures/poll.js'
import { nameOf, tellOf } from '../../journal/tell.js'
import { isCurrent } from '../../observe/plans.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'

/** Records what the journal says about this plan. Call it before this run writes state. */
export async function recallTries(run: StackRun, content: Buffer): Promise<void> {
  const { journal, ledger, settings } = run
  if (!journal?.isOpen) return
  const digest = sha256(content).slice(0, 32)
  const entry = journal.earlier.plans.find((one) => one.digest === digest)
  const isCovered = entry?.state !== undefined && isSameVersion(entry.state, await readState(run))
  const done =
    entry?.done.filter((address) => !findAdoptEntry(settings.assumeAbsent, address)) ?? []
  ledger.append({ type: 'journal-plan', digest, isCovered, done })
}

/**
 * `all` if the plan was fully applied, and `some` if applying it again could repeat a change. Halts
 * in both cases, unless `stale-plan` is `resume` or Terraform will reject the plan as stale.
 */
export async function howFarApplied(run: PlannedRun): Promise<'all' | 'some' | 'none'> {
  const { journal, ledger, settings, first } = run
  const [given] = ledger.all('journal-plan')
  const { plans = [], runs = [] } = journal?.earlier ?? {}
  const entry = plans.find(({ digest }) => digest === given?.digest)
  const earlier = runs.find(({ id }) => id === entry?.run)
  if (!first.isReviewed || !given || !entry || !earlier) return 'none'

  const { changes } = (await run.contract()).plan
  // A replacement whose result is not known may have left an object that looks just like the old one.
  const mayRepeat = !given.isCovered && changes.some(({ action }) => action === 'replace')
  const isApplied = entry.isComplete && (changes.some(isChange) || settings.stalePlan === 'resume')
  if (!isApplied && given.done.length === 0 && !mayRepeat) return 'none'
  const left = isApplied ? 'plan-applied' : 'plan-begun'
  const isResumed = settings.stalePlan === 'resume'
  tellOf(run, earlier, null, left, isResumed ? 'skipped' : 'stopped')
  if (isResumed) return isApplied ? 'all' : 'some'
  if ((await first.archive()) && !(await isCurrent(run, first))) return 'none'

  const cause = `${isApplied ? 'All' : 'Some'} of this plan has been applied, by ${nameOf(run, earlier)}.`
  const finding = { class: 'stale-plan', rule: 'plan-tried-before', phase: 'apply' } as const
  const refusal = refuse(reason('would-repeat-plan'), advice('plan-again-or-resume'))
  return haltOnFinding(run, { ...finding, reason: cause }, refusal)
}
