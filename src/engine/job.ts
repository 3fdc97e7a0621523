import { UserError } from '../support/errors.js'
import { listSome } from '../support/text.js'
import type { SavedPlan } from '../terraform/stack.js'
import { ApplyLoop } from './loop.js'
import { init, plan } from './plan/retry.js'
import { Halt } from '../runtime/runtime.js'
import type { PlannedRun, StackRun } from './stack-run.js'
import { learnDeclaredSecrets } from './learn-secrets.js'
import { keep, toKeep } from './keep/keep.js'
import { predictKept } from './keep/predict.js'
import { adoptPlan, contractOf } from './plan/first-plan.js'
import { readPlanFile, savePlanFile } from './plan/plan-file.js'
import { predictConflicts } from './plan/predict.js'
import { checkAddresses, finishRebuilds, readRebuilds, type Rebuilds } from './plan/rebuild.js'
import { openReviewed } from './plan/reviewed-plan.js'
import { settleEarlierState } from './state/earlier-state.js'
import { freeOwnLock } from './state/own-lock.js'
import { isUnsaved, readRestored } from './state/rescue.js'
import { unlockAsAsked } from './state/unlock.js'

/** How often a run plans anew because others keep getting in first. */
const MOST_PLANS = 10

/** Carries out `plan`, `apply` or `destroy`. It rejects with a `Halt` if the run is to fail. */
export async function runJob(run: StackRun): Promise<void> {
  await withLockFreed(run, () => carryOut(run))
}

/** Any command may leave its lock, and the run must not. It stays only to guard unsaved state. */
export async function withLockFreed(run: StackRun, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } finally {
    if (!isUnsaved(run.ledger))
      await freeOwnLock(run, run.settings.command === 'plan' ? 'plan' : 'apply')
  }
}

async function carryOut(run: StackRun): Promise<void> {
  const { settings, stack } = run
  const { log } = run.runtime
  const isReviewed = settings.command !== 'plan' && settings.planFile !== undefined
  const content = isReviewed ? await readPlanFile(settings) : undefined
  const restored = await readRestored(run)
  const loaded = content && stack.load(content)
  if (loaded) await stack.takeConstants(loaded)
  await prepare(run)
  // It settles which state is meant, so it comes before anything that reads one.
  const reviewed = loaded && (await openReviewed(run, loaded))
  await unlockAsAsked(run)
  await settleEarlierState(run, restored)
  // Terraform's own `apply` holds the lock from its plan on. Between ours, another run can get in.
  for (let plans = 1; ; plans++) {
    if ((await planAndApply(run, reviewed, !reviewed && plans < MOST_PLANS)) === 'done') return
    log.info('Another run has changed the state since the plan. Planning again.')
  }
}

async function planAndApply(
  run: StackRun,
  reviewed: SavedPlan | undefined,
  mayYield: boolean,
): Promise<'done' | 'overtaken'> {
  const { settings } = run
  const { log } = run.runtime
  const rebuilds = await readRebuilds(run)
  log.group(settings.command === 'plan' ? 'Plan' : 'Attempt 1')
  const replace = [...rebuilds.sources.keys()]
  const { saved, kept } = reviewed
    ? { saved: reviewed, kept: [] }
    : await planKeeping(run, rebuilds)
  run.ledger.append({ type: 'contract-made', file: saved.file, isReviewed: saved === reviewed })
  const planned = adoptPlan(run, saved)
  try {
    if (replace.length + settings.taint.length > 0) {
      await checkAddresses(run, rebuilds, (await planned.contract()).plan)
    }
    if (settings.command !== 'plan')
      return await apply(new ApplyLoop(planned, kept), planned, rebuilds, mayYield)
    await finishPlan(planned, replace)
    return 'done'
  } finally {
    await planned.isRecorded
  }
}

/** The first plan or, if `keep` has untainted some of what that would replace, a second. */
async function planKeeping(run: StackRun, rebuilds: Rebuilds) {
  const replace = [...rebuilds.sources.keys()]
  const saved = await plan(run, { replace })
  const changes = run.settings.command === 'plan' ? [] : await toKeep(run, saved, replace)
  if (changes.length === 0) return { saved, kept: [] }
  const contract = await contractOf(run, saved)()
  // A misspelt address must not be kept for want of its replacement.
  await checkAddresses(run, rebuilds, contract.plan)
  const kept = await keep(run, contract, changes)
  if (kept.length === 0) return { saved, kept }
  run.runtime.log.group('Attempt 1')
  return { saved: await plan(run, { replace, mustRefresh: true }), kept }
}

/** Runs `init`, selects the workspace, and starts to learn the declared secrets. */
export async function prepare(run: StackRun, initArgs: string[] = []): Promise<void> {
  const { settings, stack, ledger } = run
  const { log } = run.runtime
  if (settings.init) {
    log.group('Init')
    await init(run, initArgs)
    log.endGroup()
  }
  if (stack.sources.usesHcp()) {
    ledger.notice(
      'warning',
      'This stack uses HCP Terraform. With local execution everything works. Remote runs are not ' +
        'supported: they give no errors in JSON, so nothing in them can be recovered.',
    )
  }
  if (settings.workspace !== undefined) {
    const workspaces = await stack.workspaces()
    if (!workspaces.includes(settings.workspace)) {
      throw new UserError(
        `"workspace" is ${settings.workspace}, which does not exist. ` +
          `The workspaces are: ${listSome(workspaces, 20)}.`,
      )
    }
    stack.useWorkspace(settings.workspace)
  }
  // Reading the sources overlaps with the plan, whose output waits for it.
  log.after(new Promise(setImmediate).then(() => learnDeclaredSecrets(run)).then(() => []))
}

async function finishPlan(run: PlannedRun, replace: string[]): Promise<void> {
  const { settings, first: saved } = run
  const { log } = run.runtime
  await savePlanFile(run, saved, replace)
  log.endGroup()
  if (saved.hasChanges) {
    await predictConflicts(run)
    await predictKept(run, replace)
  }
  run.runtime.cancel.throwIfAborted()
  if (settings.failOnChanges && saved.hasChanges) {
    throw new Halt({
      kind: 'changes',
      message: 'The plan has changes, and "fail-on-changes" is set.',
    })
  }
}

async function apply(
  loop: ApplyLoop,
  run: PlannedRun,
  rebuilds: Rebuilds,
  mayYield: boolean,
): Promise<'done' | 'overtaken'> {
  if (run.first.hasChanges !== false) await askFirst(run)
  if ((await loop.start(mayYield)) === 'overtaken') return 'overtaken'
  await run.isRecorded
  run.ledger.append({ type: 'plan-completed' })
  run.runtime.log.endGroup()
  // Whoever applied the plan has marked them, and they may have been rebuilt since.
  if (run.ledger.runsOf('apply') > 0) await finishRebuilds(run, rebuilds)
  return 'done'
}

async function askFirst({ settings, runtime: { confirm, log, cancel } }: StackRun): Promise<void> {
  if (!confirm) return
  await log.flushed()
  const question = settings.command === 'destroy' ? 'Destroy these resources?' : 'Apply this plan?'
  if (await confirm(question, cancel)) return
  cancel.throwIfAborted()
  throw new Halt({
    kind: 'cancelled',
    message: 'The plan was not approved, so nothing was applied.',
  })
}
