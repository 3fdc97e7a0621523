// For a run that stops: state is to have what is ours and nothing else, and the report how far it got.
import { listingOfPlan } from '../../terraform/plan/listing.js'
import { isChange, type ResourceChange } from '../../terraform/plan/plan.js'
import { describeChanges } from '../contract/describe.js'
import { Progress } from '../contract/progress.js'
import { hasDied, noteAllInFlight, noteInFlight } from './in-flight.js'
import { latestOf, type Failure } from '../failures/failure.js'
import { warnOfReplacements } from './caution.js'
import { warnOfStrandedActions } from './actions.js'
import { undoEarlyImports } from '../act/imports.js'
import { salvage } from './salvage.js'
import type { PlannedRun } from '../stack-run.js'
import { completeRecords } from '../act/complete-records.js'
import { noteRefusedDifferences } from '../observe/takeover.js'

export async function leaveInOrder(run: PlannedRun, failures: readonly Failure[]): Promise<void> {
  const { ledger, runtime } = run
  runtime.log.endGroup()
  await undoEarlyImports(run)
  await salvage(run, failures)
  await warnOfReplacements(run, failures)
  await noteRefusedDifferences(run, latestOf(failures))
  const [contract] = await Promise.all([run.contract().catch(() => undefined), run.isRecorded])
  if (!contract) {
    noteAllInFlight(ledger)
    return
  }
  if (run.settings.stalePlan === 'resume') {
    // The update that follows an import was not reviewed, so a re-run would stop at it.
    const recorded = ledger
      .all('object-recorded')
      .flatMap(({ address }) => contract.change(address) ?? [])
    await completeRecords(run, contract.plan, recorded).catch(() => undefined)
  }
  const progress = new Progress(contract, ledger.events)
  for (const failure of failures) {
    if (progress.of(failure.address ?? '').isEchoed)
      ledger.about(failure, { type: 'rerun-forbidden' })
  }
  warnOfStrandedActions(run, progress)
  await noteHowFar(run, progress)
  if (runtime.cancel.aborted || hasDied(ledger)) await noteInFlight(run, progress)
}

async function noteHowFar(run: PlannedRun, progress: Progress): Promise<void> {
  const { plan } = progress.contract
  const owed = progress.owedInvocations()
  const changes = plan.changes.filter(isChange)
  const recorded = await recordedAmong(run, changes)
  const done = [
    ...changes.map((change) => progress.isFinished(change) || recorded.has(change)),
    ...plan.invocations.map((invocation) => !owed.includes(invocation)),
  ]
  const listing = describeChanges(listingOfPlan(plan), (index) => done[index] === true)
  run.ledger.append({ type: 'plan-cut-short', listing })
}

/** Imports, moves and forgets have no events, so only state shows whether they are done. */
async function recordedAmong({ stack }: PlannedRun, changes: readonly ResourceChange[]) {
  const silent = changes.filter(({ action }) => action === 'no-op' || action === 'forget')
  const state = silent.length > 0 ? await stack.state.read().catch(() => undefined) : undefined
  const held = new Set(state?.instances.map(({ address }) => address))
  const isDone = ({ action, address, previousAddress = address }: ResourceChange) =>
    action === 'forget' ? !held.has(address) && !held.has(previousAddress) : held.has(address)
  return new Set(state ? silent.filter(isDone) : [])
}
