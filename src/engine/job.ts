import { UserError } from '../support/errors.js'
import { listSome } from '../support/text.js'
import { declaredSecrets } from '../terraform/hcl/declared-secrets.js'
import { listingOfPlan } from '../terraform/plan/listing.js'
import { isChange } from '../terraform/plan/plan.js'
import type { SavedPlan } from '../terraform/stack.js'
import { ApplyLoop } from './loop.js'
import { init, plan } from './plan/retry.js'
import { Halt } from '../runtime/runtime.js'
import type { PlannedRun, StackRun } from './stack-run.js'
import { describeChanges } from './contract/describe.js'
import { Progress } from './contract/progress.js'
import { adoptPlan } from './plan/first-plan.js'
import { readPlanFile, savePlanFile } from './plan/plan-file.js'
import { predictConflicts } from './plan/predict.js'
import { checkAddresses, finishRebuilds, readRebuilds, type Rebuilds } from './plan/rebuild.js'
import { openReviewed } from './plan/reviewed-plan.js'
import { settleEarlierState } from './state/unsaved.js'

/** How often a run plans anew because others keep getting in first. */
const MOST_PLANS = 10

/** Carries out `plan`, `apply` or `destroy`. It rejects with a `Halt` if the run is to fail. */
export async function runJob(run: StackRun): Promise<void> {
  const { settings, stack } = run
  const { log } = run.runtime
  const isReviewed = settings.command !== 'plan' && settings.planFile !== undefined
  const content = isReviewed ? await readPlanFile(settings) : undefined
  const loaded = content && stack.load(content)
  if (loaded) await stack.takeConstants(loaded)
  await prepare(run)
  // It settles which state is meant, so it comes before anything that reads one.
  const reviewed = loaded && (await openReviewed(run, loaded))
  await settleEarlierState(run)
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
  const saved = reviewed ?? (await plan(run, { replace }))
  const planned = adoptPlan(run, saved)
  try {
    if (replace.length + settings.taint.length > 0) {
      await checkAddresses(run, rebuilds, (await planned.contract()).plan)
    }
    if (settings.command !== 'plan') return await apply(planned, rebuilds, mayYield)
    await finishPlan(planned)
    return 'done'
  } finally {
    await planned.isRecorded
  }
}

/** Runs `init`, selects the workspace, and starts to learn the declared secrets. */
export async function prepare(run: StackRun, initArgs: string[] = []): Promise<void> {
  const { settings, stack, ledger } = run
  const { secrets, log } = run.runtime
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
  const learn = async () => {
    await new Promise(setImmediate)
    secrets.addCredentials(declaredSecrets(await stack.sources.configuration()))
    return undefined
  }
  log.after(learn())
}

async function finishPlan(run: PlannedRun): Promise<void> {
  const { settings, first: saved } = run
  const { log } = run.runtime
  await savePlanFile(run, saved)
  log.endGroup()
  if (saved.hasChanges) await predictConflicts(run)
  run.runtime.cancel.throwIfAborted()
  if (settings.failOnChanges && saved.hasChanges) {
    throw new Halt({
      kind: 'changes',
      message: 'The plan has changes, and "fail-on-changes" is set.',
    })
  }
}

async function apply(
  run: PlannedRun,
  rebuilds: Rebuilds,
  mayYield: boolean,
): Promise<'done' | 'overtaken'> {
  if (run.first.hasChanges !== false) await askFirst(run)
  try {
    if ((await new ApplyLoop(run).start(mayYield)) === 'overtaken') return 'overtaken'
  } catch (error) {
    await noteHowFar(run)
    throw error
  }
  await run.isRecorded
  run.ledger.append({ type: 'plan-completed' })
  run.runtime.log.endGroup()
  await finishRebuilds(run, rebuilds)
  return 'done'
}

/** Notes which changes a run that has failed did carry out. */
async function noteHowFar(run: PlannedRun): Promise<void> {
  const [contract] = await Promise.all([run.contract().catch(() => undefined), run.isRecorded])
  if (!contract) return
  const progress = new Progress(contract, run.ledger.events)
  const owed = progress.owedInvocations()
  const done = [
    ...contract.plan.changes.filter(isChange).map((change) => progress.isFinished(change)),
    ...contract.plan.invocations.map((invocation) => !owed.includes(invocation)),
  ]
  const listing = describeChanges(listingOfPlan(contract.plan), (index) => done[index] === true)
  run.ledger.append({ type: 'plan-cut-short', listing })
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
