// Cleans up when a run stops: imports the objects that it created, and reports how far it got.
import { advice } from '../../messages/advice.js'
import { lookForIt } from '../../policy/advice.js'
import type { ResourceStatus } from '../../policy/status.js'
import { isKeptUnasked, wouldBeKept } from '../../policy/tainted.js'
import { noteRecovered, openFailures } from '../../record/open-failures.js'
import { listSome } from '../../support/text.js'
import { listingOfPlan } from '../../terraform/plan/listing.js'
import { isChange, type ResourceChange } from '../../terraform/plan/plan.js'
import { completeRecords } from '../act/complete-records.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import { instanceAt, isCurrentManaged } from '../contract/contract.js'
import { describeChanges } from '../contract/describe.js'
import { Progress } from '../contract/progress.js'
import type { Failure } from '../failure.js'
import { warnOfStrandedActions } from '../failures/actions.js'
import { noteAdvice } from '../failures/enter.js'
import { noteRefusedDifferences } from '../observe/takeover.js'
import { latestFailures, type PlannedRun, type StackRun } from '../stack-run.js'
import { hasDied, noteAllInFlight, noteInFlight } from './in-flight.js'
import { importOrphans } from './orphans.js'

const MOST_LISTED = 50

export async function cleanUpAfterFailure(run: PlannedRun): Promise<void> {
  const { ledger, runtime } = run
  runtime.log.endGroup()
  const failures = [...latestFailures(run).values()]
  await importOrphans(run, failures)
  await warnOfReplacements(run, failures)
  warnOfUnfindable(run, failures)
  await noteRefusedDifferences(run, failures)
  const [contract] = await Promise.all([run.contract().catch(() => undefined), run.isRecorded])
  if (!contract) {
    noteAllInFlight(ledger)
    return
  }
  if (run.settings.stalePlan === 'resume') {
    // Complete the imports in state, or a resumed run would stop at an update that
    // was not reviewed.
    const recorded = ledger
      .all('object-recorded')
      .flatMap(({ address }) => contract.change(address) ?? [])
    await completeRecords(run, contract.plan, recorded).catch(() => undefined)
  }
  const progress = new Progress(contract, ledger.events)
  for (const failure of run.failures.values()) {
    if (progress.of(failure.address ?? '').hasUnappliedValues)
      ledger.about(failure, { type: 'rerun-forbidden' })
  }
  warnOfStrandedActions(run, progress)
  await noteHowFar(run, progress)
  if (runtime.cancel.aborted || hasDied(ledger)) await noteInFlight(run, progress)
}

/** Reports what is left in state when a destroy stops before it has a plan. */
export async function noteUnplannedDestroy({ ledger, settings, stack, runtime }: StackRun) {
  const isUnplanned = settings.command === 'destroy' && !ledger.has('contract-made')
  const isOfObjects = openFailures(ledger).some((one) => one.class !== 'state-lock')
  if (!isUnplanned || !isOfObjects || runtime.cancel.aborted) return
  const { instances = [] } = (await stack.state.read().catch(() => undefined)) ?? {}
  const left = instances.filter(isCurrentManaged).map(({ address }) => address)
  if (left.length > 0)
    ledger.notice('info', `Nothing was destroyed. State still has ${listSome(left, MOST_LISTED)}.`)
}

/** Says which slow objects the next run would destroy, and how to keep them. */
async function warnOfReplacements(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { ledger, stack, settings } = run
  const open = openFailures(ledger).map(({ id }) => id)
  // With a journal, the next run keeps the object on the same evidence, with no `keep` entry.
  const isKeptNext = (status?: ResourceStatus) =>
    run.journal?.reachesNextRun === true && !!status && isKeptUnasked(status)
  const slow = failures.filter(
    ({ id, status }) =>
      open.includes(id) &&
      status?.operation === 'create' &&
      !status.isKept &&
      (wouldBeKept(status) || isKeptNext(status)),
  )
  if (slow.length === 0 || isUnsaved(ledger) || !settings.recover.includes('untaint')) return
  const { instances = [] } = (await stack.state.read().catch(() => undefined)) ?? {}
  for (const failure of slow) {
    const { address, tainted } = instanceAt(instances, failure.address ?? '') ?? {}
    const code = isKeptNext(failure.status) ? 'kept-by-next-run' : 'keep'
    if (address && tainted) noteAdvice(run, failure, 'caution', advice(code, address))
  }
}

/** Warns of failed creates whose object may still appear, or that will stop the next run. */
function warnOfUnfindable(run: StackRun, failures: readonly Failure[]): void {
  const open = openFailures(run.ledger).map(({ id }) => id)
  for (const failure of failures) {
    const { id, status } = failure
    if (!open.includes(id) || status?.operation !== 'create' || status.inState !== 'absent')
      continue
    const mayExist = status.effect !== 'refused' && !status.isOnlyInState
    const isUnfindable = mayExist && !status.isNamedOnce && status.observation.kind === 'unknown'
    if (status.target.search?.kind === 'too-early')
      noteAdvice(run, failure, 'caution', lookForIt(status))
    else if (isUnfindable && run.journal?.reachesNextRun)
      noteAdvice(run, failure, 'caution', advice('next-run-will-stop', status.address))
  }
}

async function noteHowFar(run: PlannedRun, progress: Progress): Promise<void> {
  const { plan } = progress.contract
  const owed = progress.owedInvocations()
  const changes = plan.changes.filter(isChange)
  const recorded = await recordedAmong(run, changes)
  noteFoundGone(run, [...recorded])
  const done = [
    ...changes.map((change) => progress.isFinished(change) || recorded.has(change)),
    ...plan.invocations.map((invocation) => !owed.includes(invocation)),
  ]
  const listing = describeChanges(listingOfPlan(plan), (index) => done[index] === true)
  run.ledger.append({ type: 'plan-cut-short', listing })
}

/**
 * The changes that only state shows to be done: imports, moves and forgets, which have no events,
 * and failed deletes whose object a later plan found gone.
 */
async function recordedAmong({ stack, ledger }: PlannedRun, changes: readonly ResourceChange[]) {
  const failed = new Set(ledger.addressesIn('write-failed'))
  const silent = changes.filter(
    ({ action, address }) =>
      action === 'no-op' || action === 'forget' || (action === 'delete' && failed.has(address)),
  )
  const state = silent.length > 0 ? await stack.state.read().catch(() => undefined) : undefined
  const saved = new Set(state?.instances.map(({ address }) => address))
  const isDone = ({ action, address, previousAddress = address }: ResourceChange) =>
    action === 'no-op' ? saved.has(address) : !saved.has(address) && !saved.has(previousAddress)
  return new Set(state ? silent.filter(isDone) : [])
}

/** Marks a failed delete as recovered if it left state, unless it failed in the last apply. */
function noteFoundGone({ ledger }: PlannedRun, recorded: readonly ResourceChange[]): void {
  const { events } = ledger
  const lastApply = events.findLastIndex(
    (one) => one.type === 'command-started' && one.phase === 'apply',
  )
  const hasFailedSince = (id: number) =>
    events.slice(lastApply).some((one) => one.type === 'failure-seen' && one.id === id)
  const gone = recorded.flatMap(({ action, address }) => (action === 'delete' ? address : []))
  noteRecovered(ledger, ({ id, address }) => gone.includes(address ?? '') && !hasFailedSince(id))
}
