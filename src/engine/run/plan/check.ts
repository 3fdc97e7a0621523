// Gathers the guard's inputs, and ends the run if the guard finds a violation.
import { CHANGED_FILE } from '../../../diagnose/rules/terraform.js'
import { advice, type Advice } from '../../../messages/advice.js'
import { liveObject } from '../../../platforms/observation.js'
import { refuseReplacingImport } from '../../../policy/adoption.js'
import { lookForIt } from '../../../policy/advice.js'
import { refuse } from '../../../policy/model.js'
import { failureStop } from '../../../record/ledger.js'
import { Halt } from '../../../runtime/runtime.js'
import { appliesReviewed } from '../../../settings/settings.js'
import { expressionsOf, type Plan } from '../../../terraform/plan/plan.js'
import { isComputed } from '../../../terraform/plan/schema.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { pendingImports } from '../../act/imports.js'
import { takeBack } from '../../act/take-back.js'
import type { Split } from '../../contract/ahead.js'
import { describeInvocation, describeViolation } from '../../contract/describe.js'
import { droppedWork, guard } from '../../contract/guard.js'
import { guardInvocations, type InvocationViolation } from '../../contract/invocations.js'
import type { Progress } from '../../contract/progress.js'
import type { Allowances, Verdict, Violation } from '../../contract/verdict.js'
import { errorOf, type Failure, type Refused } from '../../failure.js'
import { nameActions } from '../../failures/actions.js'
import {
  haltOnChangedConfiguration,
  haltOnDepartures,
  type Departure,
} from '../../failures/departures.js'
import { haltOnAll, haltOnAny } from '../../failures/halt.js'
import { ignoredBy } from '../../observe/ignored.js'
import type { Observer } from '../../observe/observer.js'
import { readPlan, usesPlanTime } from '../../observe/plans.js'
import { latestFailures, type StackRun } from '../../stack-run.js'
import { refuseUnknowns } from '../understood.js'
import { requireUnprotected } from './protect.js'

/** Where a run stands when it plans again. */
export interface Standpoint {
  progress: Progress
  /** The last apply's failures, plus those of earlier applies whose waits were put off. */
  failures: readonly Failure[]
  observer: Observer
  /** Set while waits are put off. */
  split?: Split
}

/** Halts unless a later plan stays within the contract. Pass `targets` if it is targeted. */
export async function checkPlan(
  run: StackRun,
  standpoint: Standpoint,
  saved: SavedPlan,
  targets?: string[],
): Promise<Verdict> {
  const { progress, failures } = standpoint
  const plan = await readPlan(run, saved)
  const unknown = refuseUnknowns(plan.unknowns, saved.unknowns)
  if (unknown) {
    haltOnAll(run, failures, unknown)
    throw new Halt(failureStop('unknown', unknown.reason))
  }

  const isInScope = (address: string) => targets?.includes(address) ?? true
  const judge = (allowances: Allowances): Verdict => {
    const verdict = guard(progress, plan, allowances)
    const dropped = droppedWork(progress, plan, allowances)
    const inScope = dropped.filter(({ change }) => isInScope(change.address))
    return { ...verdict, violations: [...verdict.violations, ...inScope] }
  }
  const configuration = await run.stack.sources.configuration()
  const allowances: Allowances = {
    isComputed: () => false,
    imports: new Set(pendingImports(run).map(({ address }) => address)),
    recreatable: await recreatable(run, standpoint, plan),
    usesPlanTime: await usesPlanTime(run),
    isIgnored: (address, name) => ignoredBy(configuration.resource(address))(name),
    hasDestroyProvisioner: (address) => configuration.hasProvisioner(address, 'destroy'),
  }
  let verdict = judge(allowances)
  // Schemas are slow to load, so use them to excuse computed values only if there are violations.
  if (verdict.violations.length > 0) {
    const schemas = await run.stack.schemas()
    verdict = judge({
      ...allowances,
      isComputed: (change, path) =>
        isComputed(schemas, change, expressionsOf(plan, change.address), path),
    })
  }
  await haltOnViolations(run, verdict.violations)
  await requireUnprotected(run, saved)
  await requireReviewedFiles(run, failures)
  const actions = guardInvocations(progress, plan, verdict.excluded)
  const isForLater = ({ kind, invocation: { trigger } }: InvocationViolation) =>
    kind === 'dropped' && trigger !== undefined && !isInScope(trigger.address)
  await haltOnInvocations(
    run,
    actions.violations.filter((one) => !isForLater(one)),
  )
  return { ...verdict, excluded: [...verdict.excluded, ...actions.excluded] }
}

/** Halts if a file changed since the review, which the guard cannot see in an unknown value. */
async function requireReviewedFiles(run: StackRun, failures: readonly Failure[]): Promise<void> {
  if (!appliesReviewed(run.settings)) return
  const changed = failures.filter((one) => errorOf(one)?.rule === CHANGED_FILE)
  const facts = changed.map(
    ({ address }) => `A file or a function gives ${address ?? 'it'} another value than it did.`,
  )
  await haltOnChangedConfiguration(run, facts)
}

async function recreatable(
  { platforms, runtime }: StackRun,
  { progress, observer }: Standpoint,
  plan: Plan,
): Promise<Set<string>> {
  const addresses = new Set<string>()
  for (const { address, action } of progress.hasAwaitedDeletions ? plan.changes : []) {
    const agreed = progress.contract.change(address)
    if (action !== 'create' || !agreed) continue
    const wasToBeMade = agreed.action === 'create' || agreed.action === 'replace'
    if (wasToBeMade && !progress.isFinished(agreed)) continue
    const target = await observer.targetOf(agreed, agreed.before ?? agreed.after)
    // If this run created the object, an awaited deletion under its name was of the
    // previous object.
    for (const name of [wasToBeMade ? undefined : target.name, target.within]) {
      const object = name && (await platforms.identify(target, runtime.cancel, name))
      if (object && progress.hasAwaitedDeletion(object)) addresses.add(address)
    }
  }
  return addresses
}

async function haltOnViolations(run: StackRun, violations: Violation[]): Promise<void> {
  const failures = latestFailures(run)
  const refused = violations.flatMap((violation): Refused[] => {
    const failure = failures.get(violation.change.address)
    if (failure && 'reason' in violation)
      return [[failure, refuse(violation.reason, wayOn(failure))]]
    return failure?.status && violation.kind === 'import-replaces'
      ? [[failure, refuseReplacingImport(failure.status)]]
      : []
  })
  // Undo the untaint or import of an object that no update can complete.
  const unfinished = violations.flatMap(({ kind, change }) =>
    kind === 'unsent' || change.action === 'replace' ? change.address : [],
  )
  await takeBack(run, unfinished)
  haltOnAny(run, refused)
  const departures = violations.map((violation) => {
    const object = liveObject(failures.get(violation.change.address)?.status?.observation)
    return { ...departureOf(run, violation), nextStep: object?.rewritten?.advice }
  })
  await haltOnDepartures(run, departures)
}

function wayOn({ status }: Failure): Advice | undefined {
  if (status?.operation !== 'create') return undefined
  return status.isHalfMade ? advice('untaint', status.address) : lookForIt(status)
}

function haltOnInvocations(run: StackRun, violations: InvocationViolation[]): Promise<void> {
  const dropped = violations.flatMap((one) => (one.kind === 'dropped' ? one.invocation : []))
  const nextStep =
    dropped.length > 0 ? advice('invoke-by-hand', nameActions(run, dropped)) : undefined
  const departures = violations.map((one) => ({ ...departureOfAction(one), nextStep }))
  return haltOnDepartures(run, departures)
}

export function departureOf({ settings }: StackRun, violation: Violation): Departure {
  const facts = describeViolation(violation, settings.planDetail === 'full')
  return { address: violation.change.address, facts }
}

export function departureOfAction(violation: InvocationViolation): Departure {
  const { trigger, address } = violation.invocation
  return { address: trigger?.address ?? address, facts: [describeInvocation(violation)] }
}
