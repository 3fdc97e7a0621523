import { refuseToLeaveOut } from '../../../policy/merge.js'
import { listSome } from '../../../support/text.js'
import { listingOf } from '../../../terraform/plan/listing.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { checkPlan, type Standpoint } from './check.js'
import { judgeTrials } from '../on-trial.js'
import { Progress } from '../../contract/progress.js'
import { haltOnDepartures } from '../../failures/departures.js'
import { inspect } from '../failed-apply.js'
import type { Refused } from '../../failures/failure.js'
import { haltOnAny } from '../../failures/halt.js'
import {
  confirmImports,
  importEarly,
  unfitForBlocks,
  valuesLostOnImport,
  type PendingImport,
} from '../../act/imports.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import { spareOthersWork } from './other-writers.js'
import { noteHiddenTakeovers, noteTakeovers } from '../../observe/takeover.js'
import { plan } from './retry.js'

export interface NextPlan {
  /** Undefined if nothing is left. */
  saved: SavedPlan | undefined
  /** It leaves out a part of the stack. */
  isTargeted: boolean
}

/**
 * Plans what is left of the contract, with the pending imports. Halts if that would do more. `made`
 * is a plan that has just been made of the same.
 */
export async function planNext(
  run: StackRun,
  standpoint: Standpoint,
  made?: SavedPlan,
): Promise<NextPlan> {
  const { progress, imports } = standpoint
  const make = (targets?: string[]) => {
    const blocks = imports().flatMap(({ address, id, isEarly }) => (isEarly ? [] : { address, id }))
    // State has an awaited object as it was when its operation gave up, perhaps with no endpoint yet.
    const mustRefresh = run.ledger.all('readiness-awaited').length > 0
    const replace = progress.pendingReplacements()
    return plan(run, { replace, imports: blocks, targets, mustRefresh })
  }
  const importAtOnce = async (some: PendingImport[]) => {
    await confirmImports(run, imports())
    await noteHiddenTakeovers(run, some)
    await importEarly(run, some)
  }

  run.stack.state.changed()
  const early = run.stack.previewsImports ? await unfitForBlocks(run, imports()) : imports()
  if (early.length > 0) await importAtOnce(early)
  let saved: SavedPlan | undefined = made ?? (await make())
  await judgeTrials(run, standpoint.failures, saved)
  const needless = await needlessReplacements(saved, imports())
  if (needless.length > 0) {
    await importAtOnce(needless)
    saved = await make()
  }
  await confirmImports(run, imports())
  const { allowed, held } = await checkPlan(run, standpoint, saved)
  if (held.length > 0) {
    const targets = [...new Set(allowed)]
    saved = targets.length > 0 ? await make(targets) : undefined
    if (saved) await haltIfPulledIn(run, standpoint, saved, targets)
    if (saved) await haltIfItWouldCrash(run, saved, held)
  }
  if (saved) await spareOthersWork(run, await saved.details())
  await show(run, saved)
  if (saved) noteTakeovers(run, imports(), await saved.details())
  return { saved, isTargeted: held.length > 0 }
}

/** The first plan, without changes that are in every plan and have been made already. */
export async function planWithout(run: PlannedRun, done: readonly string[]): Promise<NextPlan> {
  const contract = await run.contract()
  for (const address of done) run.ledger.append({ type: 'found-done', address })
  const { inspection } = await inspect(run, contract, contract.plan, [])
  const progress = new Progress(contract, run.ledger.events)
  return planNext(run, { progress, inspection, failures: [], imports: () => [] }, run.first)
}

/**
 * The objects that the provider would replace only because an import forgets how they were
 * declared, as it does for a manifest whose kind has free-form fields.
 */
async function needlessReplacements(
  saved: SavedPlan,
  imports: PendingImport[],
): Promise<PendingImport[]> {
  const { changes } = await saved.details()
  const replaced = changes.filter((one) => one.action === 'replace' && one.importId !== undefined)
  return imports.filter(
    ({ address, failure }) =>
      valuesLostOnImport(failure) && replaced.some((change) => change.address === address),
  )
}

/** A target brings what it depends on into the plan, which may be what had to stay out. */
async function haltIfPulledIn(
  run: StackRun,
  standpoint: Standpoint,
  saved: SavedPlan,
  targets: string[],
): Promise<void> {
  const { held } = await checkPlan(run, standpoint, saved, targets)
  if (held.length === 0) return
  const refused = standpoint.failures.flatMap((failure): Refused[] => {
    const { evidence, decision } = failure
    if (decision.step.kind !== 'patch-only' || !evidence || !held.includes(evidence.address))
      return []
    run.ledger.about(failure, { type: 'caveat-found', lastingFix: decision.step.lastingFix })
    return [[failure, refuseToLeaveOut(evidence)]]
  })
  haltOnAny(run, refused)
  await haltOnHeld(run, held, `one of these depends on it: ${listSome(targets)}`)
}

/** OpenTofu panics half-way through such an apply, with its state unsaved. */
async function haltIfItWouldCrash(run: StackRun, saved: SavedPlan, held: string[]): Promise<void> {
  if (run.stack.tool.name !== 'tofu') return
  const omitted = (await saved.details()).conditions.find((one) => one.isOfOmittedOutput)
  if (!omitted) return
  const why = `OpenTofu crashes on a plan that leaves out the precondition of ${omitted.address}`
  await haltOnHeld(run, held, why)
}

function haltOnHeld(run: StackRun, held: string[], why: string): Promise<never> {
  const facts = [`The new plan would change it again, and cannot leave it out, because ${why}.`]
  return haltOnDepartures(
    run,
    [...new Set(held)].map((address) => ({ address, facts })),
  )
}

async function show({ runtime }: StackRun, saved: SavedPlan | undefined): Promise<void> {
  const changes = (await saved?.details())?.changes ?? []
  const lines = changes
    .filter(({ action, importId }) => action !== 'no-op' || importId !== undefined)
    .map((change) => `\n  ${listingOf(change).action} ${change.address}`)
  const intro = 'The new plan keeps to the first'
  runtime.log.info(
    lines.length > 0 ? `${intro}:${lines.join('')}` : `${intro}, and has nothing left to change.`,
  )
}
