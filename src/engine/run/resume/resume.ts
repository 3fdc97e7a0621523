// `stale-plan: resume`. The reviewed plan stays the contract. A new plan shows how much of it is
// done, and the rest is applied under the guard, as after any recovery.
import { isDeepStrictEqual } from 'node:util'
import { compact } from 'es-toolkit/array'
import type { Diagnostic } from '../../../diagnose/types.js'
import { advice } from '../../../messages/advice.js'
import { input, term } from '../../../messages/inputs.js'
import { reason } from '../../../messages/reasons.js'
import { step, wordStep } from '../../../messages/steps.js'
import { refuse, type Refusal } from '../../../policy/model.js'
import { UserError } from '../../../support/errors.js'
import { listSome } from '../../../support/text.js'
import { configurationDifferences } from '../../../terraform/hcl/differences.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import { expressionsOf, isChange, type Plan } from '../../../terraform/plan/plan.js'
import { isComputed, isLeftOut } from '../../../terraform/plan/schema.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { describeOtherValues } from '../../contract/describe.js'
import { doubtsOnDefaults, survey, type Doubt, type Survey } from '../../contract/survey.js'
import { haltOnErrors } from '../../decide.js'
import { nameActions } from '../../failures/actions.js'
import { haltOnChangedConfiguration, haltOnDepartures } from '../../failures/departures.js'
import { classifyErrors } from '../../observe/classify.js'
import { observerOf } from '../../observe/observer.js'
import { isCurrent, readPlan, usesPlanTime } from '../../observe/plans.js'
import { progressOf, type PlannedRun } from '../../stack-run.js'
import { keep, toKeep } from '../keep.js'
import { awaitEarlierWork } from '../leftovers.js'
import { departureOf, departureOfAction } from '../plan/check.js'
import { planNext } from '../plan/next-plan.js'
import { plan } from '../plan/retry.js'
import { refuseUnknowns } from '../understood.js'
import { differencesUnder, unshownVariablesUnder } from './sources.js'
import { otherValues } from './variables.js'

/**
 * Whether a current reviewed plan would replace an object that is to be kept. Untainting the object
 * makes the plan stale, so the run resumes the plan instead of applying it directly.
 */
export async function mustKeepFirst(run: PlannedRun): Promise<boolean> {
  const { first } = run
  if (!first.isReviewed || (await toKeep(run, first, [])).length === 0) return false
  if (!(await first.archive())) {
    throw new UserError(
      `${input('keep')} cannot change a plan that OpenTofu has encrypted. Nothing was applied. Untaint its objects, and plan again.`,
    )
  }
  return isCurrent(run, first)
}

/**
 * Plans again, and halts unless every change was reviewed. `isStale`: another apply has run since
 * the plan. `errors` are Terraform's stale-plan errors, if any. Later plans must have the
 * configuration and variables of the returned `basis`.
 */
export async function resume(run: PlannedRun, errors: Diagnostic[], isStale: boolean) {
  const { ledger, runtime } = run
  const contract = await run.contract()
  const archive = await run.first.archive()
  const halt = (refusal: Refusal) => haltOnErrors(run, errors, refusal, { overrules: true })
  const obstacle = await obstacleTo(run, archive)
  if (!archive || obstacle)
    return halt(refuse(reason('cannot-resume', obstacle ?? ''), advice('plan-again')))
  const unknown = refuseUnknowns(contract.plan.unknowns)
  if (unknown) return halt(unknown)

  await keep(run, await toKeep(run, run.first, []))

  const news = errors.length > 0 ? 'State has changed since the plan was made. ' : ''
  runtime.log.info(`${news}Planning again, to see what is left.`)
  const { basis, found } = await surveyEitherWay(run, archive, isStale)
  noteDone(run, found)
  await haltIfItDeparts(run, found, isStale)
  const facts = await differencesUnder(run, archive, leftIn(found), isStale)
  await haltOnChangedConfiguration(run, facts)
  for (const { address } of found.tainted) ledger.append({ type: 'found-tainted', address })
  for (const { address, isSpared } of found.kept)
    ledger.append({ type: 'found-kept', address, isSpared })

  const observer = await observerOf(run, await basis.details())
  const hasWaited = await awaitEarlierWork(run, observer, found)
  const progress = await progressOf(run)
  const isFresh = !hasWaited && progress.pendingReplacements().length === 0
  const standpoint = { progress, observer, failures: [] }
  const next =
    found.drifted.length > 0
      ? { saved: undefined, isTargeted: false }
      : await planNext(run, standpoint, isFresh ? basis : undefined)
  const undoing = next.saved?.hasChanges ? doubtsOnDefaults(found, await next.saved.details()) : []
  await haltOnDepartures(run, departuresOf(run, undoing))
  if (errors.length > 0) ledger.append({ type: 'plan-overtaken' })
  const isIdle = !next.saved?.hasChanges || onlyRenewsOutputs(await next.saved.details())
  if (isStale) await tell(run, found, isIdle ? undefined : errors)
  // Apply even an empty plan if state still has objects that an earlier try destroyed.
  const { drift } = await basis.details()
  const { instances } = await run.stack.state.read()
  const isUnsaved =
    drift.some(
      ({ address, action }) => action === 'delete' && contract.change(address)?.action === 'delete',
    ) || instances.some(({ address, deposed }) => deposed && contract.change(address)?.createsFirst)
  return { basis, next: isIdle && !isUnsaved ? { ...next, saved: undefined } : next }
}

const APPLIED_ALREADY = 'The reviewed plan has been applied already, so nothing was changed.'

/** Records every change as done, when the journal shows that the plan was fully applied. */
export async function noteAllDone(run: PlannedRun): Promise<void> {
  noteDone(run, { done: (await run.contract()).plan.changes.filter(isChange) })
  run.ledger.notice('info', APPLIED_ALREADY)
}

/** `errors` is undefined if there is nothing left to apply, and so nothing to recover from. */
async function tell(run: PlannedRun, found: Survey, errors?: Diagnostic[]): Promise<void> {
  const { ledger } = run
  const [failure] = await classifyErrors(run, 'apply', errors?.slice(0, 1) ?? [])
  const count = (changes: Plan['changes']) => changes.filter(({ mode }) => mode !== 'data').length
  const total = count((await run.contract()).plan.changes.filter(isChange))
  const resumed = step('resumed', total, count(found.done))
  if (failure) {
    ledger.about(failure, { type: 'recovery-begun', recovery: 'replan' })
    ledger.did(failure, resumed)
  } else ledger.notice('info', errors ? wordStep(resumed) : APPLIED_ALREADY)

  const warn = (text: string, addresses: string[]) => {
    if (addresses.length > 0) ledger.notice('warning', `${text}: ${listSome(addresses)}.`)
  }
  warn(
    'These resources change in every plan, and have been applied since the review, so they are skipped',
    found.volatile,
  )
  warn('These have been changed outside Terraform, and are left for a new plan', found.drifted)
}

/** Counts how much of a stale plan is done, for the report, when it will not be resumed. */
export async function countDone(run: PlannedRun): Promise<void> {
  const archive = await run.first.archive()
  if (!archive || (await obstacleTo(run, archive))) return
  const planned = await run.stack.plan({ scope: run.first.scope, quiet: true })
  if (planned.errors.length === 0) noteDone(run, await surveyBy(run, archive, planned.plan, true))
}

/** Completes "It cannot be resumed:". */
async function obstacleTo({ first, stack }: PlannedRun, archive: PlanArchive | undefined) {
  if (!archive) return 'OpenTofu has encrypted it, which hides its state and its configuration'
  if (archive.mode === 'refresh-only') return 'it only refreshes'
  const then = await first.priorState()
  stack.state.changed()
  const now = await stack.state.read()
  // A plan made before any state existed has no lineage, and so matches any state.
  if (then.lineage && then.lineage !== now.lineage)
    return 'the state now has a different lineage, so it is not the one that was planned'
  return now.serial < then.serial ? 'the state has been rolled back to an older version' : undefined
}

/**
 * Surveys with the reviewed plan's variables first. If work is left and this checkout has other
 * values, as after a revert or another merge, surveys again with those. The guard then checks that
 * each open change still comes out as reviewed.
 */
async function surveyEitherWay(run: PlannedRun, archive: PlanArchive, isStale: boolean) {
  const { plan: reviewed } = await run.contract()
  const attempt = async (values: Record<string, unknown>) => {
    await run.stack.planLike({ variables: { ...reviewed.variables, ...values } }, archive.mode)
    const basis = await plan(run, { scope: run.first.scope })
    return { basis, found: await surveyBy(run, archive, basis, isStale) }
  }

  const other = await otherValues(run, archive, isStale)
  const first = await attempt({})
  const { violations, doubts } = first.found
  const { outputs } = await first.basis.details()
  const isFinished =
    violations.length + doubts.length + leftIn(first.found).length === 0 &&
    outputs.every(({ isChanged, isKnown }) => !isChanged || !isKnown)
  if (isFinished || Object.keys(other).length === 0) return first
  const names = listSome(Object.keys(other).map((name) => `var.${name}`))
  run.ledger.notice(
    'info',
    `This ${term('step')} has other values than the reviewed plan for ${names}, so it planned with those. ` +
      "If the plan's step was given variables that this one lacks, give them to this one too.",
  )
  const second = await attempt(other)
  const open = [...leftIn(first.found), ...leftIn(second.found)]
  await haltOnChangedConfiguration(run, await unshownVariablesUnder(run, open, other))
  return second
}

async function surveyBy(run: PlannedRun, archive: PlanArchive, saved: SavedPlan, isStale: boolean) {
  const { stack, settings } = run
  const [{ plan: reviewed }, now] = await Promise.all([run.contract(), readPlan(run, saved)])
  const [schemas, { instances }] = await Promise.all([stack.schemas(), stack.state.read()])
  const [tried] = run.ledger.all('journal-plan')
  return survey(reviewed, now, {
    instances,
    counts: (change, path) =>
      !isComputed(schemas, change, expressionsOf(now, change.address), path),
    isLeftOut: (change, path) =>
      isLeftOut(schemas, change, expressionsOf(now, change.address), path),
    isSameConfiguration:
      isDeepStrictEqual(reviewed.variables, now.variables) &&
      configurationDifferences(archive.modules, await stack.sources.filesNow()).length === 0,
    usesPlanTime: await usesPlanTime(run),
    isSameState: !isStale || tried?.isCovered,
    done: new Set(tried?.done),
    taints: settings.taint,
    keeps: [
      ...(await toKeep(run, run.first, [])).map(({ address }) => address),
      // The journal no longer has a slow create once this run has untainted its object.
      ...compact(run.ledger.addressesIn('untainted')),
    ],
  })
}

const leftIn = ({ open, tainted }: Survey) => [...open, ...tainted]

function noteDone({ ledger }: PlannedRun, { done }: Pick<Survey, 'done'>): void {
  for (const { address, deposed } of done) ledger.append({ type: 'found-done', address, deposed })
}

function departuresOf({ settings }: PlannedRun, doubts: readonly Doubt[]) {
  return doubts.map(({ address, fact, values = [] }) => ({
    address,
    facts: [fact, ...describeOtherValues(values, settings.planDetail === 'full')],
  }))
}

async function haltIfItDeparts(run: PlannedRun, found: Survey, isStale: boolean): Promise<void> {
  // Terraform keeps no record of actions, so no plan shows whether an earlier try skipped one.
  const owed = (await progressOf(run)).owedInvocations()
  const unproven = owed.filter(
    ({ trigger }) => !trigger || found.done.some(({ address }) => address === trigger.address),
  )
  // An open change does not show whether its `before_*` action has already been invoked.
  const repeatable = owed.filter(
    (one) => isStale && one.trigger?.event.startsWith('Before') && !unproven.includes(one),
  )
  const departures = [
    ...found.violations.map((violation) => departureOf(run, violation)),
    ...departuresOf(run, found.doubts),
    ...unproven.map((invocation) => ({
      ...departureOfAction({ kind: 'unproven', invocation }),
      nextStep: advice('invoke-unless-logged', nameActions(run, unproven)),
    })),
    ...repeatable.map(({ address, trigger }) => ({
      address: trigger?.address ?? address,
      facts: [
        `An earlier run may have invoked ${address}, and applying the rest of the plan would invoke it again.`,
      ],
    })),
  ]
  await haltOnDepartures(run, departures)
}

/** Whether the plan would only give new values to outputs that use `timestamp()` or the like. */
function onlyRenewsOutputs({ changes, outputs, invocations }: Plan): boolean {
  const isRenewed = outputs.every((one) => !one.isChanged || (!one.isKnown && one.before !== null))
  return isRenewed && invocations.length === 0 && !changes.some(isChange)
}
