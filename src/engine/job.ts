import { UserError } from '../support/errors.js'
import { listSome } from '../support/text.js'
import { declaredSecrets } from '../terraform/hcl/declared-secrets.js'
import { listingOfPlan } from '../terraform/plan/listing.js'
import { isChange } from '../terraform/plan/plan.js'
import type { SavedPlan } from '../terraform/real-stack.js'
import { ApplyLoop } from './loop.js'
import { init, plan } from './plan/retry.js'
import { Halt, type Context } from './stack-run.js'
import { describeChanges } from './contract/describe.js'
import { adoptPlan, type FirstPlan } from './plan/first-plan.js'
import { readPlanFile, savePlanFile } from './plan/plan-file.js'
import { predictConflicts } from './plan/predict.js'
import { checkAddresses, finishRebuilds, readRebuilds, type Rebuilds } from './plan/rebuild.js'
import { openReviewed } from './plan/reviewed-plan.js'
import { settleEarlierState } from './state/unsaved.js'

/** How often a run plans anew because others keep getting in first. */
const MOST_PLANS = 10

/** Carries out `plan`, `apply` or `destroy`. It rejects with a `Halt` if the run is to fail. */
export async function runJob(context: Context): Promise<void> {
  const { settings, stack, log } = context
  const isReviewed = settings.command !== 'plan' && settings.planFile !== undefined
  const content = isReviewed ? await readPlanFile(settings) : undefined
  const loaded = content && stack.load(content)
  if (loaded) await stack.takeConstants(loaded)
  await prepare(context)
  // It settles which state is meant, so it comes before anything that reads one.
  const reviewed = loaded && (await openReviewed(context, loaded))
  await settleEarlierState(context)
  // Terraform's own `apply` holds the lock from its plan on. Between ours, another run can get in.
  for (let plans = 1; ; plans++) {
    if ((await planAndApply(context, reviewed, !reviewed && plans < MOST_PLANS)) === 'done') return
    log.info('Another run has changed the state since the plan. Planning again.')
  }
}

async function planAndApply(
  context: Context,
  reviewed: SavedPlan | undefined,
  mayYield: boolean,
): Promise<'done' | 'overtaken'> {
  const { settings, log } = context
  const rebuilds = await readRebuilds(context)
  log.group(settings.command === 'plan' ? 'Plan' : 'Attempt 1')
  const replace = [...rebuilds.sources.keys()]
  const saved = reviewed ?? (await plan(context, { replace }))
  const first = adoptPlan(context, saved)
  try {
    if (replace.length + settings.taint.length > 0) {
      await checkAddresses(context, rebuilds, (await first.contract()).plan)
    }
    if (settings.command !== 'plan') return await apply(context, first, rebuilds, mayYield)
    await finishPlan(context, first)
    return 'done'
  } finally {
    await first.recorded
  }
}

/** Runs `init`, selects the workspace, and starts to learn the declared secrets. */
export async function prepare(context: Context, initArgs: string[] = []): Promise<void> {
  const { settings, stack, journal, secrets, log } = context
  if (settings.init) {
    log.group('Init')
    await init(context, initArgs)
    log.endGroup()
  }
  if (stack.sources.usesHcp()) {
    journal.notice(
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

async function finishPlan(context: Context, { saved, contract }: FirstPlan): Promise<void> {
  const { settings, log } = context
  await savePlanFile(context, saved)
  log.endGroup()
  if (saved.hasChanges) await predictConflicts(context, contract)
  context.cancel.throwIfAborted()
  if (settings.failOnChanges && saved.hasChanges) {
    throw new Halt({
      kind: 'changes',
      message: 'The plan has changes, and "fail-on-changes" is set.',
    })
  }
}

async function apply(
  context: Context,
  first: FirstPlan,
  rebuilds: Rebuilds,
  mayYield: boolean,
): Promise<'done' | 'overtaken'> {
  if (first.saved.hasChanges !== false) await askFirst(context)
  try {
    const loop = new ApplyLoop(context, first.saved, first.contract)
    if ((await loop.run(mayYield)) === 'overtaken') return 'overtaken'
  } catch (error) {
    await recordProgress(context, first)
    throw error
  }
  await first.recorded
  for (const change of context.journal.facts.plan?.changes ?? []) change.done = true
  context.log.endGroup()
  await finishRebuilds(context, rebuilds)
  return 'done'
}

/** Notes which changes a run that has failed did carry out. */
async function recordProgress({ journal }: Context, first: FirstPlan): Promise<void> {
  const [contract] = await Promise.all([first.contract().catch(() => undefined), first.recorded])
  if (!contract || !journal.facts.plan) return
  const owed = contract.owedInvocations()
  const done = [
    ...contract.plan.changes.filter(isChange).map((change) => contract.isFinished(change)),
    ...contract.plan.invocations.map((invocation) => !owed.includes(invocation)),
  ]
  Object.assign(
    journal.facts.plan,
    describeChanges(listingOfPlan(contract.plan), (index) => done[index] === true),
  )
}

async function askFirst({ confirm, log, cancel, settings }: Context): Promise<void> {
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
