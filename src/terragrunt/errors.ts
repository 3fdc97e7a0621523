// How far a unit's `errors` block is honoured. Terragrunt matches its patterns against text alone, and
// knows nothing of what the failed apply has done.
import type { StackRun } from '../engine/stack-run.js'
import type { RunRecord } from '../record/record.js'
import { readObjects } from '../suite/shim/apply.js'
import { hazardsOfRecord, writesIn, type Work } from '../suite/shim/hazards.js'

/** An `ignore` block covers Terraform's errors, but not unsaved state, a stale plan or `protect`. */
export function mayIgnore({ stop, unsavedState }: RunRecord): boolean {
  if (!stop) return true
  return (
    stop.kind === 'failure' &&
    stop.code !== 'protected' &&
    !['state-unsaved', 'stale-plan'].includes(stop.class) &&
    unsavedState === null
  )
}

/** The writes that a failed try has begun, and the state that it has left. */
export async function workOfTry(run: StackRun): Promise<Work> {
  const begun = writesIn(run.ledger.events)
  return { begun, state: begun.length > 0 ? await readObjects(run) : undefined }
}

/** Why a `retry` block must not run the unit again; undefined if it may. */
export function obstacleToRetry(record: RunRecord, work: Work): string | undefined {
  const hazards = record.stop ? hazardsOfRecord(record, work, []) : []
  return hazards.find(({ isMinor, isRepeat }) => !isMinor && !isRepeat)?.fact
}
