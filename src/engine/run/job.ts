import { Halt } from '../../runtime/runtime.js'
import { HAS_CHANGES, HAS_DRIFT } from '../../runtime/stopping.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { finishRebuilds, type Rebuilds } from '../act/rebuilds.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import { unlockAsAsked } from '../backend/lock.js'
import { freeOwnLock } from '../backend/own-lock.js'
import { dropWorkspace, selectWorkspace } from '../backend/workspace.js'
import { NO_CHANGES } from '../contract/describe.js'
import { driftOf } from '../observe/drift.js'
import { learnDeclaredSecrets } from '../observe/learn-secrets.js'
import { mayHaveRevisions } from '../observe/revisions.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { requireApproval } from './approval.js'
import { begin, startInit, type Begun } from './begin.js'
import { catchUp, hasNewLeftovers } from './earlier/catch-up.js'
import { forecastLeftovers } from './earlier/forecast.js'
import { recallTries } from './earlier/tries.js'
import { requireReady } from './earlier/unready.js'
import { pushWaitingState } from './earlier/unsaved-state.js'
import { planKeeping } from './keep.js'
import { ApplyLoop, type LoopEnding } from './loop.js'
import { confirmDropped } from './plan/confirm-gone.js'
import { adoptPlan } from './plan/first-plan.js'
import { restoreMadeFiles } from './plan/made-files.js'
import { requireRemainder, spareOthersWork } from './plan/other-writers.js'
import { savePlanFile, writePlanJson } from './plan/plan-file.js'
import { requireUnprotected } from './plan/protect.js'
import { readRebuilds } from './plan/rebuild.js'
import { init } from './plan/retry.js'
import { openReviewed } from './plan/reviewed-plan.js'
import { noteSilentTakeovers, predictConflicts, predictKept, predictPending } from './predict.js'
import { warnOfRefusedDeletes } from './refused-deletes.js'
import { Stages } from './stages/stages.js'
import { noteUnplannedDestroy } from './stopping.js'

/** The most plans that a run makes when other runs keep writing state before it can apply. */
const MOST_PLANS = 10

/** Carries out `plan`, `apply` or `destroy`. It rejects with a `Halt` if the run is to fail. */
export async function runJob(run: StackRun, begun?: Begun): Promise<void> {
  await leavingInOrder(run, async () => carryOut(run, begun ?? (await begin(run))))
}

/** Runs `work`. However that ends, releases the lock and then closes the journal. */
export async function leavingInOrder(run: StackRun, work: () => Promise<void>): Promise<void> {
  try {
    await withLockFreed(run, work)
  } catch (error) {
    await run.journal?.close('red')
    throw error
  }
  await run.journal?.close('green')
}

/** Releases any lock that `work` left, unless the lock is protecting unsaved state. */
async function withLockFreed(run: StackRun, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } finally {
    if (!isUnsaved(run.ledger))
      await freeOwnLock(run, run.settings.command === 'plan' ? 'plan' : 'apply')
  }
}

async function carryOut(run: StackRun, begun: Begun): Promise<void> {
  const { settings } = run
  const { content, restored, loaded, firstInit } = begun
  if (!(await prepare(run, [], firstInit))) {
    run.ledger.append({ type: 'plan-adopted', plan: NO_CHANGES })
    return
  }
  // The reviewed plan selects the workspace, so open it before anything reads state.
  const reviewed = loaded && (await openReviewed(run, loaded))
  if (content) await restoreMadeFiles(run, content)
  await run.journal?.open(reviewed)
  await unlockAsAsked(run)
  if (content) await recallTries(run, content)
  await pushWaitingState(run, restored)
  if (settings.command !== 'plan') await catchUp(run, reviewed)
  if (reviewed) await confirmDropped(run, reviewed)
  await planAndApply(run, reviewed).catch(async (error: unknown) => {
    await noteUnplannedDestroy(run)
    throw error
  })
  await dropWorkspace(run, reviewed)
}

/** Plans and applies. Repeats for each later stage, and if another run writes state first. */
async function planAndApply(run: StackRun, reviewed: SavedPlan | undefined): Promise<void> {
  const { settings, ledger } = run
  const { log } = run.runtime
  const stages = new Stages(run)
  if (reviewed) await stages.takeReviewed(reviewed)
  let rebuilds: Rebuilds | undefined
  /** The plan that another run made stale. The new plan may only do what is left of it. */
  let overtaken: SavedPlan | undefined
  for (let plans = 1; ; plans++) {
    if (stages.isFirst || !rebuilds) rebuilds = await readRebuilds(run)
    log.group(settings.command === 'plan' ? 'Plan' : stages.isFirst ? 'Attempt 1' : 'Next stage')
    const given = stages.isFirst ? reviewed : undefined
    const sources = stages.isFirst ? rebuilds.sources : new Map<string, string>()
    const saved = given ?? (await planKeeping(run, stages, sources))
    // A run that held the lock while this run waited may have left unfinished work.
    const mayPlanAgain = !given && plans < MOST_PLANS && settings.command !== 'plan'
    if (mayPlanAgain && (await hasNewLeftovers(run))) {
      await catchUp(run)
      continue
    }
    ledger.append({ type: 'contract-made', file: saved.file, isReviewed: saved.isReviewed })
    const planned = adoptPlan(run, saved)
    let ending: LoopEnding
    try {
      // Checking revisions for drift reads live objects, so finish that before the apply
      // changes them.
      if (await mayHaveRevisions(saved)) await planned.isRecorded
      await stages.checkRebuilds(planned, sources)
      const repeats = await stages.begin(saved)
      if (stages.isFirst) await writePlanJson(run, saved)
      await requireUnprotected(run, saved)
      await warnOfRefusedDeletes(planned)
      if (settings.command === 'plan') {
        await finishPlan(planned, [...sources.keys()], stages.note)
        return
      }
      if (overtaken) await requireRemainder(run, await overtaken.details(), await saved.details())
      if (!stages.isFirst) await spareOthersWork(run, saved, repeats)
      await noteSilentTakeovers(planned)
      if (saved.hasChanges !== false) await approve(run, saved)
      // `terraform apply` holds the lock from plan to apply. We do not, so another run can get in.
      ending = await new ApplyLoop(planned).start(mayPlanAgain, repeats)
      overtaken = ending === 'overtaken' ? saved : undefined
    } finally {
      await planned.isRecorded
    }
    if (overtaken) {
      log.info('Another run has changed the state since the plan. Planning again.')
      continue
    }
    ledger.append({ type: 'plan-completed' })
    log.endGroup()
    if (stages.isLast || ending === 'done-before') {
      await requireReady(planned)
      break
    }
    await stages.end(saved)
  }
  // If an earlier run applied the plan, it set the taints too, and they may have been
  // rebuilt since.
  if (ledger.runsOf('apply') > 0) await finishRebuilds(run, rebuilds)
}

/** Runs `init` and selects the workspace. Resolves to false if the one to destroy is gone. */
export async function prepare(
  run: StackRun,
  initArgs: string[] = [],
  firstInit = startInit(run, initArgs),
): Promise<boolean> {
  const { stack, ledger } = run
  const { log } = run.runtime
  if (firstInit) {
    const initialising = init(run, initArgs, firstInit)
    await (run.journal?.readDuring(initialising) ?? initialising)
    log.endGroup()
  }
  if (stack.sources.usesHcp()) {
    ledger.notice(
      'warning',
      'This stack uses HCP Terraform. With local execution everything works. Remote runs are not ' +
        'supported: they give no errors in JSON, so nothing in them can be recovered.',
    )
  }
  if (!(await selectWorkspace(run))) return false
  // Read the sources while Terraform plans. The log holds back output until the secrets are known.
  log.after(new Promise(setImmediate).then(() => learnDeclaredSecrets(run)).then(() => []))
  return true
}

async function finishPlan(run: PlannedRun, replace: string[], note?: string): Promise<void> {
  const { settings, first, runtime } = run
  await savePlanFile(run, replace, note)
  runtime.log.endGroup()
  await forecastLeftovers(run)
  if (first.hasChanges) {
    await predictConflicts(run)
    await predictPending(run)
    await predictKept(run, replace)
  }
  runtime.cancel.throwIfAborted()
  // Failing a unit would make Terragrunt skip its dependents, so that run fails after all
  // have planned.
  if (settings.failOnDrift && !settings.stack && (await driftOf(run)).length > 0)
    throw new Halt(HAS_DRIFT)
  if (settings.failOnChanges && first.hasChanges) throw new Halt(HAS_CHANGES)
}

async function approve(run: StackRun, saved: SavedPlan): Promise<void> {
  const { settings, runtime, checkPlan } = run
  if (checkPlan) await runtime.log.flushed().then(() => checkPlan(saved))
  const question = settings.command === 'destroy' ? 'Destroy these resources?' : 'Apply this plan?'
  await requireApproval(run, question, 'The plan was not approved, so nothing was applied.')
}
