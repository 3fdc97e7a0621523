// Gives the pure guard what it needs to know, and ends the run on what it finds.
import { CHANGED_FILE } from '../../../diagnose/rules/terraform.js'
import { liveObject } from '../../../platforms/observation.js'
import { refuseReplacingImport } from '../../../policy/adoption.js'
import { lookForIt, untaintByHand } from '../../../policy/advice.js'
import { refuse } from '../../../policy/model.js'
import { Halt } from '../../../runtime/runtime.js'
import { secretsOfPlan } from '../../../secrets/found.js'
import { appliesReviewed } from '../../../settings/settings.js'
import type { Advice } from '../../../support/advice.js'
import { messageOf } from '../../../support/errors.js'
import { expressionsOf, type Plan } from '../../../terraform/plan/plan.js'
import { isComputed } from '../../../terraform/plan/schema.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import type { Failure, Refused } from '../../failures/failure.js'
import type { Inspection } from '../../observe/observer.js'
import { refuseUnknowns } from '../understood.js'
import { haltOnAny } from '../../failures/halt.js'
import { invokeByHand } from '../actions.js'
import type { PendingImport } from '../../act/imports.js'
import type { StackRun } from '../../stack-run.js'
import { ignoredBy } from '../../observe/ignored.js'
import { describeInvocation, describeViolation } from '../../contract/describe.js'
import { droppedWork, guard } from '../../contract/guard.js'
import { guardInvocations, type InvocationViolation } from '../../contract/invocations.js'
import type { Progress } from '../../contract/progress.js'
import { haltOnChangedConfiguration, haltOnDepartures } from '../../failures/departures.js'
import type { Allowances, Verdict, Violation } from '../../contract/verdict.js'

/** Where a run stands when it plans again. */
export interface Standpoint {
  progress: Progress
  /** Those of the last apply. */
  failures: readonly Failure[]
  inspection: Inspection
  imports: () => PendingImport[]
}

/** Halts unless a later plan keeps to the contract. It has only `targets`, if they are given. */
export async function checkPlan(
  run: StackRun,
  standpoint: Standpoint,
  saved: SavedPlan,
  targets?: string[],
): Promise<Verdict> {
  const { progress, failures } = standpoint
  const plan = await saved.details()
  run.runtime.secrets.add(secretsOfPlan(plan))
  const unknown = refuseUnknowns(plan.unknowns, saved.unknowns)
  if (unknown) {
    haltOnAny(
      run,
      failures.map((one) => [one, unknown]),
    )
    throw new Halt({ kind: 'failure', class: 'unknown', message: unknown.reason })
  }
  const judge = (allowances: Allowances): Verdict => {
    const verdict = guard(progress, plan, allowances)
    const dropped = droppedWork(progress, plan, allowances)
    verdict.violations.push(
      ...dropped.filter(({ change }) => targets?.includes(change.address) ?? true),
    )
    return verdict
  }
  const imports = standpoint.imports()
  const configuration = await run.stack.sources.configuration()
  const allowances: Allowances = {
    isComputed: () => false,
    imports: new Set(imports.map(({ address }) => address)),
    recreatable: await recreatable(run, standpoint, plan),
    usesPlanTime: configuration.mentions('plantimestamp('),
    isIgnored: (address, name) => ignoredBy(configuration.resource(address))(name),
    hasDestroyProvisioner: (address) => configuration.hasProvisioner(address, 'destroy'),
  }
  let verdict = judge(allowances)
  // The schemas are slow to get, and most plans pass without any value being excused.
  if (verdict.violations.length > 0) {
    const schemas = await run.stack.schemas()
    verdict = judge({
      ...allowances,
      isComputed: (change, path) =>
        isComputed(schemas, change, expressionsOf(plan, change.address), path),
    })
  }
  if (verdict.violations.length > 0) await haltOnViolations(run, verdict.violations, standpoint)
  requireReviewedFiles(run, failures)
  const actions = guardInvocations(progress, plan, verdict.held)
  if (actions.violations.length > 0) await haltOnInvocations(run, actions.violations)
  return { ...verdict, held: [...verdict.held, ...actions.held] }
}

/** The guard cannot see what a file gives to a value that the review had as unknown. */
function requireReviewedFiles(run: StackRun, failures: readonly Failure[]): void {
  const changed = failures.filter(({ rule }) => rule === CHANGED_FILE)
  if (changed.length === 0 || !appliesReviewed(run.settings)) return
  const facts = changed.map(
    ({ address }) => `A file or a function gives ${address ?? 'it'} another value than it did.`,
  )
  throw haltOnChangedConfiguration(run, facts)
}

async function recreatable(
  { platforms, runtime }: StackRun,
  { progress, inspection }: Standpoint,
  plan: Plan,
): Promise<Set<string>> {
  const addresses = new Set<string>()
  for (const { address, action } of progress.hasAwaitedDeletions ? plan.changes : []) {
    const agreed = progress.contract.change(address)
    if (action !== 'create' || !agreed) continue
    const wasToBeMade = agreed.action === 'create' || agreed.action === 'replace'
    if (wasToBeMade && !progress.isFinished(agreed)) continue
    const target = await inspection.targetOf(agreed, agreed.before ?? agreed.after)
    // If this run made it, the deletion that was waited out under its name was the old object's.
    for (const name of [wasToBeMade ? undefined : target.name, target.within]) {
      const object = name && (await platforms.identify(target, runtime.cancel, name))
      if (object && progress.hasAwaitedDeletion(object)) addresses.add(address)
    }
  }
  return addresses
}

async function haltOnViolations(
  run: StackRun,
  violations: Violation[],
  { failures, imports: pending }: Standpoint,
): Promise<never> {
  const imports = pending()
  const refused = violations.flatMap((violation): Refused[] => {
    const { kind, change } = violation
    if (kind === 'unproven' || kind === 'unsent') {
      const failure = failures.findLast(({ address }) => address === change.address)
      const reason = describeViolation(violation, false).join(' ')
      return failure ? [[failure, refuse(reason, wayOn(failure))]] : []
    }
    const { failure } = imports.find(({ address }) => address === change.address) ?? {}
    if (kind !== 'import-replaces' || !failure?.evidence) return []
    return [[failure, refuseReplacingImport(failure.evidence)]]
  })
  await taintAgain(run, violations)
  haltOnAny(run, refused)
  const departures = violations.map((violation) => ({
    address: violation.change.address,
    facts: describeViolation(violation, run.settings.planDetail === 'full'),
    nextStep: liveObject(
      failures.find(({ address }) => address === violation.change.address)?.evidence?.observation,
    )?.rewritten?.advice,
  }))
  return haltOnDepartures(run, departures)
}

function wayOn({ evidence }: Failure): Advice | undefined {
  if (evidence?.operation !== 'create') return undefined
  return evidence.isHalfMade ? untaintByHand(evidence.address) : lookForIt(evidence)
}

/** An object that was kept, and that no update could finish, is half made after all. */
async function taintAgain({ stack, ledger }: StackRun, violations: Violation[]): Promise<void> {
  const untainted = ledger.all('untainted').map(({ address }) => address)
  for (const { kind, change } of violations) {
    const isHalfMade = kind === 'unsent' || change.action === 'replace'
    if (isHalfMade && untainted.includes(change.address)) {
      await stack.state.taint(change.address).catch((error: unknown) => {
        ledger.notice(
          'warning',
          `${change.address} is half made, and could not be tainted again: ${messageOf(error)}`,
        )
      })
    }
  }
}

function haltOnInvocations(run: StackRun, violations: InvocationViolation[]): Promise<never> {
  const dropped = violations.flatMap((one) => (one.kind === 'dropped' ? one.invocation : []))
  const departures = violations.map((violation) => ({
    address: violation.invocation.trigger?.address ?? violation.invocation.address,
    facts: [describeInvocation(violation)],
    nextStep: dropped.length > 0 ? invokeByHand(dropped) : undefined,
  }))
  return haltOnDepartures(run, departures)
}
