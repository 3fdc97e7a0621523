// A narrowed plan leaves out each read, condition and output that also depends on something outside
// it. This does those, with a plan that cannot change any resource, and halts on any that it cannot.
import { isDeepStrictEqual } from 'node:util'
import type { Diagnostic } from '../../diagnose/types.js'
import { refuse } from '../../policy/model.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { blockOf } from '../../terraform/address.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { OutputChange, Plan } from '../../terraform/plan/plan.js'
import type { ApplyResult, SavedPlan } from '../../terraform/stack.js'
import type { Progress } from '../contract/progress.js'
import { haltOnDepartures } from '../contract/stale.js'
import { haltOnErrors } from '../halt.js'
import { learnPlanSecrets } from '../learn-secrets.js'
import type { PlannedRun } from '../stack-run.js'
import { withStateSaved } from '../state/unsaved.js'
import { untilItPasses } from './retry.js'

/** What no apply of this run has done. */
interface Owed {
  reads: string[]
  outputs: OutputChange[]
  hasCondition: (address: string) => boolean
}

/** `narrowed` is the plan that was applied last, if there was anything left for one. */
export async function finishNarrowed(
  run: PlannedRun,
  progress: Progress,
  narrowed: SavedPlan | undefined,
): Promise<void> {
  const { stack, first } = run
  if (stack.args.mode === 'destroy') return
  const owed = owedAfter(progress, await narrowed?.details())
  const { conditions } = progress.contract.plan
  const configuration = await stack.sources.configuration()
  // The plans of Terraform 1.2 do not list its conditions.
  const hasConditions =
    conditions.length > 0
      ? conditions.some(({ address }) => owed.hasCondition(address))
      : ['precondition', 'postcondition'].some((word) => configuration.mentions(word))
  const hasReads = progress.unfinished().some(({ action }) => action === 'read')
  if (owed.outputs.length === 0 && !hasReads && !hasConditions) return
  const reviewed = first.hasChanges === undefined ? (await first.archive())?.targets : undefined
  const targets = reviewed?.length ? reviewed : undefined

  await untilItPasses(run, 'plan', async (): Promise<Result> => {
    const planned = await stack.plan({ refreshOnly: true, targets, quiet: true })
    await learnPlanSecrets(run, planned)
    if (planned.errors.length > 0) return planned
    const plan = await planned.plan.details()
    run.runtime.secrets.add(secretsOfPlan(plan))
    await haltOnFailedConditions(run, planned)
    const unmet = plan.conditions.filter((one) => !one.isMet && owed.hasCondition(one.address))
    await haltOnUndone(
      run,
      unmet.map(({ address }) => address),
      'show that its conditions hold',
    )
    const applied = planned.plan.hasChanges
      ? await stack.apply(planned.plan, { quiet: true })
      : undefined
    // Terraform says this when nothing that it can know yet differs from state.
    const errors = applied?.errors.filter(({ summary }) => !summary.includes('non-applyable plan'))
    if (applied && errors?.length) {
      return { ...applied, errors: await withStateSaved(run, errors), withheld: [] }
    }
    await requireDone(run, owed, plan, applied?.errors.length === 0 ? applied : undefined)
    return { exit: 0, errors: [], withheld: [] }
  })
}

function owedAfter(progress: Progress, narrowed: Plan | undefined): Owed {
  const { changes, outputs } = progress.contract.plan
  const evaluated = new Set(narrowed?.outputs.map(({ name }) => name))
  // Terraform checks an instance's conditions when it carries out its change.
  const isChecked = new Map([...evaluated].map((name) => [`output.${name}`, true]))
  for (const { address, action } of changes) {
    const isDone = progress.has(address, action === 'replace' ? 'create' : action, 'complete')
    const block = blockOf(address)
    isChecked.set(block, isDone && isChecked.get(block) !== false)
  }
  return {
    // What a `check` block reads can only warn.
    reads: progress
      .unfinished()
      .filter(({ action, reason }) => action === 'read' && !reason?.includes('check'))
      .map(({ address }) => address),
    outputs: outputs.filter(({ name, isChanged }) => isChanged && !evaluated.has(name)),
    hasCondition: (address) => !isChecked.get(address),
  }
}

/** In a plan that only refreshes, a condition that fails is a mere warning. */
async function haltOnFailedConditions(run: PlannedRun, { withheld }: Result): Promise<void> {
  const failed = withheld.flatMap((event) => {
    if (event.type !== 'diagnostic' || !/condition failed$/.test(event.diagnostic.summary))
      return []
    const diagnostic: Diagnostic = { ...event.diagnostic, severity: 'error' }
    run.runtime.log.output({ ...event, diagnostic })
    return diagnostic
  })
  if (failed.length > 0) await haltOnErrors(run, failed, refuse('A condition does not hold.'))
}

/** What rests on a value such as `timestamp()` is put off by every plan, and done only by an apply. */
async function requireDone(run: PlannedRun, owed: Owed, plan: Plan, applied?: ApplyResult) {
  const has = (some: readonly { address: string }[], address: string) =>
    some.some((one) => one.address === address)
  const putOff = plan.changes.filter(({ action }) => action === 'read')
  const done = applied?.operations.filter(({ outcome }) => outcome === 'complete') ?? []
  const isRead = (address: string) =>
    has(done, address) || (has(plan.dataSources, address) && !has(putOff, address))
  await haltOnUndone(
    run,
    owed.reads.filter((address) => !isRead(address)),
    'read it',
  )
  if (applied) return
  const stale = owed.outputs.filter(({ name, before }) => {
    const now = plan.outputs.find((one) => one.name === name)
    return now && !now.isKnown && isDeepStrictEqual(now.before, before)
  })
  await haltOnUndone(
    run,
    stale.map(({ name }) => `output.${name}`),
    'give it its new value',
  )
}

async function haltOnUndone(run: PlannedRun, addresses: string[], deed: string): Promise<void> {
  const facts = [`Only a plan that repeats finished work could ${deed}.`]
  if (addresses.length > 0)
    await haltOnDepartures(
      run,
      addresses.map((address) => ({ address, facts })),
    )
}
