// Records and shows a run's first plan, which becomes its contract.
import { DECLARES_PROGRAM } from '../../../diagnose/script.js'
import { mayShowCopies } from '../../../platforms/traits.js'
import type { PlanRecord } from '../../../record/record.js'
import { copiedOutputs, mayUseCopies } from '../../../secrets/copied-outputs.js'
import { hideCopies } from '../../../secrets/diff.js'
import { secretsOfState } from '../../../secrets/found.js'
import { publicNames } from '../../../secrets/public-names.js'
import { messageOf } from '../../../support/errors.js'
import { untilFulfilled } from '../../../support/lazy.js'
import { textEvent } from '../../../terraform/events/events.js'
import { sensitiveExpressions } from '../../../terraform/hcl/declared-secrets.js'
import { listingOfPlan } from '../../../terraform/plan/listing.js'
import type { SavedPlan, Stack } from '../../../terraform/stack.js'
import { Contract } from '../../contract/contract.js'
import { describeChanges } from '../../contract/describe.js'
import { driftOf } from '../../observe/drift.js'
import { learnPriorSecrets } from '../../observe/learn-secrets.js'
import { readPlan } from '../../observe/plans.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import { hasRefreshedAll } from './origins.js'

/** Whether to make the first plan without `-json`, so that it prints its own diff. */
export async function printsDiff({ settings, stack, runtime }: StackRun): Promise<boolean> {
  if (settings.planDetail !== 'full' || runtime.log.isRelayed) return false
  // A data source's program is classified by its last line of output, which wrapped text obscures.
  return stack.sources.configuration().then(
    (configuration) => !configuration.mentions(DECLARES_PROGRAM),
    () => false,
  )
}

/**
 * Records the plan that becomes the contract, and shows its diff. Later log output is held back
 * until then, so the caller can start the apply without waiting.
 */
export function adoptPlan(run: StackRun, saved: SavedPlan): PlannedRun {
  const { ledger } = run
  const { secrets, log } = run.runtime
  const planned = withPlan(run, saved)
  for (const { address } of saved.listing ?? []) secrets.addresses.add(address)
  const shown = Promise.all([describe(planned), driftOf(planned)]).then(
    ([record, drift]) => {
      const plan = drift.length > 0 ? { ...record, drift } : record
      ledger.append({ type: 'plan-adopted', plan })
      const list = record.changes.map(({ action, address }) => `  ${action} ${address}`)
      return [textEvent(`\n${record.diff ?? (list.join('\n') || 'No changes to resources.')}\n`)]
    },
    (error: unknown) => {
      ledger.notice('warning', `The plan cannot be shown: ${messageOf(error)}`)
      // With no plan in the record, the outputs would say that nothing changes.
      const { listing = [], hasChanges = true } = saved
      const file = run.settings.planFile ?? null
      const plan = { ...describeChanges(listing), hasChanges, diff: null, file }
      ledger.append({ type: 'plan-adopted', plan })
      return []
    },
  )
  log.after(shown.finally(() => secrets.releaseMasks()))
  return { ...planned, isRecorded: shown.then(() => undefined) }
}

/** Like `adoptPlan`, but skips what an earlier process of this run has already recorded. */
export function recallPlan(run: StackRun, saved: SavedPlan): PlannedRun {
  const { events } = run.ledger
  const last = events.findLast(({ type }) => type === 'contract-made' || type === 'plan-adopted')
  if (last?.type !== 'plan-adopted') return adoptPlan(run, saved)
  const planned = withPlan(run, saved)
  run.runtime.log.after(planned.contract().then(() => []))
  return planned
}

/** Returns the run with this plan as its contract, without recording or showing the plan. */
export function withPlan(run: StackRun, saved: SavedPlan): PlannedRun {
  const { secrets } = run.runtime
  const contract = untilFulfilled(async () => {
    const plan = await readPlan(run, saved)
    for (const { address, previousAddress = address } of [...plan.changes, ...plan.drift]) {
      secrets.addresses.add(address)
      secrets.addresses.add(previousAddress)
    }
    secrets.addCopies(copiedOutputs(await run.stack.sources.configuration(), plan))
    secrets.spareInAdvice(publicNames(plan))
    return new Contract(plan, saved.isReviewed && plan.complete !== true)
  })
  return { ...run, first: saved, contract, isRecorded: Promise.resolve() }
}

async function describe(run: PlannedRun): Promise<PlanRecord> {
  const { settings, stack, first, contract } = run
  const file = settings.planFile ?? null
  if (first.hasChanges === false) {
    // Outputs are shown even with no changes, so read the plan to learn the secrets in them.
    if (settings.command === 'apply' && (await usesCopiedSecrets(stack, first))) await contract()
    return { ...describeChanges([]), hasChanges: false, diff: null, file }
  }
  const diff = settings.planDetail === 'full' ? (first.diff ?? (await first.render())).trim() : null
  // Terraform hides what it knows to be sensitive, but not the copies that providers make of it.
  const isPlain =
    diff !== null &&
    !diff.includes('sensitive') &&
    !mayShowCopies(diff) &&
    sensitiveExpressions(await stack.sources.configuration()).length === 0 &&
    !(await usesCopiedSecrets(stack, first))
  // The diff and the apply may show a value that is sensitive in a resource which does not change.
  const isRefreshed = await hasRefreshedAll(run, first)
  const knowsSecrets =
    isPlain && (await learnPriorSecrets(run, first, isRefreshed).catch(() => false))
  if (first.listing && isPlain && (knowsSecrets || (isRefreshed && !first.isReviewed))) {
    const hasChanges =
      first.hasChanges ??
      (first.listing.length > 0 || (await first.archive())?.outline?.changesOutputs === true)
    return { ...describeChanges(first.listing), hasChanges, diff, file }
  }
  const { plan } = await contract()
  const listing = listingOfPlan(plan)
  const hasChanges =
    first.hasChanges ?? (listing.length > 0 || plan.outputs.some(({ isChanged }) => isChanged))
  return { ...describeChanges(listing), hasChanges, diff: diff && hideCopies(diff, plan), file }
}

/**
 * Whether a resource outside the diff may pass on a copy of a secret. Checks the state inside the
 * plan file, which needs no process.
 */
async function usesCopiedSecrets({ sources }: Stack, saved: SavedPlan): Promise<boolean> {
  if (!mayUseCopies(await sources.configuration())) return false
  // An encrypted plan's state cannot be read, so assume that it may.
  if (!(await saved.archive())) return true
  return secretsOfState(await saved.priorState()).length > 0
}
