// Plans, applies and recovers one stack. `run/job.ts` starts it, and `run/loop.ts` is the
// main loop.
import type { Platforms } from '../platforms/platforms.js'
import type { Reader, ReadRequest } from '../platforms/reader.js'
import type { LedgerEvent } from '../record/events.js'
import type { RunWithRules } from '../runtime/rules.js'
import type { Import } from '../terraform/plan/import-file.js'
import type { PlanRequest, PlanResult, SavedPlan, Stack } from '../terraform/stack.js'
import type { Contract } from './contract/contract.js'
import { Progress } from './contract/progress.js'
import type { Failure } from './failure.js'
import type { StackJournal } from './journal/stack-journal.js'

/** A run on one stack. */
export interface StackRun extends RunWithRules {
  stack: Stack
  platforms: Platforms
  reader: Reader & {
    /** Reads `wanted` once, and answers every `read` from that result while `work` runs. */
    withSnapshot<T>(
      wanted: readonly ReadRequest[],
      signal: AbortSignal,
      work: () => Promise<T>,
    ): Promise<T>
    /** Plans these addresses as an apply would, whatever the run's own mode is. It takes no lock. */
    planChanges(
      targets: readonly string[],
      signal: AbortSignal,
      more?: Pick<PlanRequest, 'imports' | 'replace'>,
    ): Promise<Omit<PlanResult, 'refreshed'> & { refreshed: ReadonlySet<string> }>
    /** Plans these imports alone. `known` has the objects as that plan has read them. */
    planImports(
      imports: readonly Import[],
      signal: AbortSignal,
    ): Promise<Omit<PlanResult, 'refreshed'> & { known: Map<string, unknown> }>
  }
  /** The latest decision on each failure, by `id`. Unlike the ledger, it can re-read objects. */
  failures: Map<number, Failure>
  journal?: StackJournal
  /** Gets each first plan that has changes, before its apply. It stops the run by rejecting. */
  checkPlan?: (saved: SavedPlan) => Promise<void>
}

/** A run that has made its first plan, or has been given a reviewed one. */
export interface PlannedRun extends StackRun {
  first: SavedPlan
  /** Lazy, since reading a plan takes about as long as applying it, and a clean run need not. */
  contract: () => Promise<Contract>
  /** Settles once the plan is in the ledger. */
  isRecorded: Promise<void>
}

/** How much of the contract is done, by the ledger and by any events that are `supposed`. */
export async function progressOf(run: PlannedRun, supposed: LedgerEvent[] = []): Promise<Progress> {
  return new Progress(await run.contract(), [...run.ledger.events, ...supposed])
}

/** The latest failure of each address that an apply has failed on. */
export function latestFailures({ failures }: StackRun): Map<string, Failure> {
  return new Map([...failures.values()].flatMap((one) => (one.address ? [[one.address, one]] : [])))
}

/** A failure as it was last read and decided on. */
export function latest({ failures }: StackRun, failure: Failure): Failure {
  return failures.get(failure.id) ?? failure
}
