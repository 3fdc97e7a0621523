import { uniq } from 'es-toolkit/array'
import { refuseToLeaveOut } from '../../../policy/merge.js'
import { actionIn } from '../../../policy/model.js'
import { listSome } from '../../../support/text.js'
import { listingOf } from '../../../terraform/plan/listing.js'
import type { Plan } from '../../../terraform/plan/plan.js'
import type { PlanRequest, SavedPlan } from '../../../terraform/stack.js'
import {
  confirmImports,
  importAhead,
  isReplacedNeedlessly,
  isUnfitForBlock,
  pendingImports,
} from '../../act/imports.js'
import type { Refused } from '../../failure.js'
import { haltOnDepartures } from '../../failures/departures.js'
import { noteAdvice } from '../../failures/enter.js'
import { haltOnAny } from '../../failures/halt.js'
import { observerOf } from '../../observe/observer.js'
import { readPlan } from '../../observe/plans.js'
import { noteTakeovers } from '../../observe/takeover.js'
import { latest, progressOf, type PlannedRun, type StackRun } from '../../stack-run.js'
import { checkPlan, type Standpoint } from './check.js'
import { planInPlay } from './in-play.js'
import { spareOthersWork } from './other-writers.js'
import { plan } from './retry.js'
import { verifyTrials } from './verify.js'

export interface NextPlan {
  /** Undefined if nothing is left. */
  saved: SavedPlan | undefined
  /** The plan leaves out part of the stack. */
  isTargeted: boolean
}

const NO_PLAN = { saved: undefined, isTargeted: true }

/**
 * Plans the rest of the contract, with the pending imports, and halts if the plan would do more.
 * `made` is a fresh plan to reuse. With a `split`, plans only the changes that can go ahead, and
 * returns no plan if they cannot be applied alone.
 */
export async function planNext(
  run: PlannedRun,
  standpoint: Standpoint,
  made?: SavedPlan,
): Promise<NextPlan> {
  const { split } = standpoint
  const request = (targets = split?.ahead): PlanRequest => {
    const imports = pendingImports(run).flatMap(({ address, id, isInState }) =>
      isInState ? [] : { address, id },
    )
    // State has an awaited object as it was when its operation failed, perhaps with no
    // endpoint yet.
    const refresh = run.ledger.has('readiness-awaited') ? 'always' : undefined
    const replace = standpoint.progress.pendingReplacements()
    return { replace, imports, scope: run.first.scope, targets, refresh }
  }
  const make = (targets?: string[]) => plan(run, request(targets))

  const isBehind = ({ address }: { address: string }) => split?.behind.has(address)
  if (split && (split.ahead.length === 0 || pendingImports(run).some(isBehind))) return NO_PLAN
  run.stack.state.changed()
  await importAhead(run, (one) => isUnfitForBlock(run, one))
  const isRetry = !made && !split && standpoint.failures.length > 0
  const quick = isRetry ? await planInPlay(run, standpoint.progress, request()) : undefined
  let saved: SavedPlan | undefined = made ?? quick ?? (await make())
  const details = await readPlan(run, saved)
  // Terraform's own graph may pull in an awaited resource that our split did not expect.
  if (split && (details.changes.some(isBehind) || crashesOn(run, details))) return NO_PLAN
  await verifyTrials(run, standpoint.failures, details)
  if (await importAhead(run, (one) => isReplacedNeedlessly(details, one))) saved = await make()
  await confirmImports(run)

  const { allowed, excluded } = await checkPlan(run, standpoint, saved, split?.ahead)
  if (split && allowed.length === 0) return NO_PLAN
  if (excluded.length > 0) {
    const targets = uniq(allowed)
    saved = targets.length > 0 ? await make(targets) : undefined
    if (saved) await haltIfPulledIn(run, standpoint, saved, targets)
    if (saved) await haltIfItWouldCrash(run, saved, excluded)
  }
  const next = await saved?.details()
  if (saved) await spareOthersWork(run, saved)
  show(run, next)
  const imported = pendingImports(run).map(({ failure }) => failure)
  if (next) await noteTakeovers(run, imported, next)
  return { saved, isTargeted: excluded.length > 0 || split !== undefined }
}

/** Plans the first plan's work without `done`: finished changes that every plan repeats. */
export async function planWithout(run: PlannedRun, done: readonly string[]): Promise<NextPlan> {
  for (const address of done) run.ledger.append({ type: 'found-done', address })
  const observer = await observerOf(run, (await run.contract()).plan)
  return planNext(run, { progress: await progressOf(run), observer, failures: [] }, run.first)
}

/** Halts if a target's dependencies bring an excluded resource back into the plan. */
async function haltIfPulledIn(
  run: StackRun,
  standpoint: Standpoint,
  saved: SavedPlan,
  targets: string[],
): Promise<void> {
  const { excluded } = await checkPlan(run, standpoint, saved, targets)
  if (excluded.length === 0) return
  const refused = standpoint.failures.flatMap((failure): Refused[] => {
    const { status, decision } = latest(run, failure)
    const leftOut = actionIn(decision, 'patch-only')
    if (!leftOut || !status || !excluded.includes(status.address)) return []
    noteAdvice(run, failure, 'lastingFix', leftOut.lastingFix)
    return [[failure, refuseToLeaveOut(status)]]
  })
  haltOnAny(run, refused)
  await haltOnExcluded(run, excluded, `one of these depends on it: ${listSome(targets)}`)
}

/** Finds an omitted output's precondition, on which OpenTofu panics with its state unsaved. */
function crashesOn({ stack }: StackRun, { conditions }: Plan) {
  return stack.tool.name === 'tofu' ? conditions.find((one) => one.isOfOmittedOutput) : undefined
}

async function haltIfItWouldCrash(run: StackRun, saved: SavedPlan, excluded: string[]) {
  const omitted = crashesOn(run, await saved.details())
  if (!omitted) return
  const why = `OpenTofu crashes on a plan that leaves out the precondition of ${omitted.address}`
  await haltOnExcluded(run, excluded, why)
}

function haltOnExcluded(run: StackRun, excluded: string[], why: string): Promise<void> {
  const facts = [`The new plan would change it again, and cannot leave it out, because ${why}.`]
  const departures = uniq(excluded).map((address) => ({ address, facts }))
  return haltOnDepartures(run, departures)
}

function show({ runtime }: StackRun, next: Plan | undefined): void {
  const lines = (next?.changes ?? [])
    .filter(({ action, importId }) => action !== 'no-op' || importId !== undefined)
    .map((change) => `\n  ${listingOf(change).action} ${change.address}`)
  const rest = lines.length > 0 ? `:${lines.join('')}` : ', and has nothing left to change.'
  runtime.log.info(`The new plan stays within the first${rest}`)
}
