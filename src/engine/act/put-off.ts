// An object may need the rest of the plan to become ready, as an add-on needs its nodes. So if a
// long wait holds up changes that do not depend on the object, those changes are applied first.
import { actionIn, waitIn, type Wait } from '../../policy/model.js'
import { cached } from '../../support/lazy.js'
import { splitAround, type Split } from '../contract/ahead.js'
import type { Failure } from '../failure.js'
import { refusedAmong } from '../failures/halt.js'
import { readState } from '../failures/poll.js'
import { progressOf, type PlannedRun } from '../stack-run.js'

/** Whether to put off the waits that are still running, which are those of `awaited`. */
export type PutsOff = (awaited: readonly Failure[], elapsedMs: number) => boolean

/** Wait this long before putting off: most objects only need time, which saves an apply. */
const SHARE_OF_BUDGET = 0.2
const LONGEST_FIRST_MS = 30_000
/** The waits that may be put off, since an unready object may be what blocks them. */
const WATCHES: (Wait['kind'] | undefined)[] = ['await-ready', 'await-deletion', 'probe']

const awaitsReady = ({ decision }: Failure) => actionIn(decision, 'await-ready') !== undefined

/** Undefined if the run is ending, or no failure waits for an object to become ready. */
export async function whenToPutOff(
  run: PlannedRun,
  failures: readonly Failure[],
  isFirst: boolean,
): Promise<PutsOff | undefined> {
  const isEnding = refusedAmong(failures).length > 0 || run.runtime.cancel.aborted
  if (isEnding || !failures.some(awaitsReady)) return undefined
  const [split, progress] = [await splitterOf(run), await progressOf(run)]
  // Wait longer the second time: changes that went ahead and failed may need the object after all.
  const patienceMs = Math.min(
    run.budget.remainingMs * SHARE_OF_BUDGET,
    isFirst ? LONGEST_FIRST_MS : Infinity,
  )
  const awaitedToo = new Set(failures.filter(awaitsReady).map(({ address }) => address))
  const isWork = (address: string) => !awaitedToo.has(address) && !progress.of(address).awaited
  const verdicts = new Map<string, boolean>()
  return (awaited, elapsedMs) =>
    elapsedMs >= patienceMs &&
    awaited.some(awaitsReady) &&
    awaited.every((one) => one.address && WATCHES.includes(waitIn(one.decision)?.kind)) &&
    cached(verdicts, awaited.map(({ id }) => id).join(), () => split(awaited).ahead.some(isWork))
}

/** Returns a function that splits the unfinished changes around the awaited objects. */
export async function splitterOf(run: PlannedRun) {
  const [{ instances }, progress] = [await readState(run), await progressOf(run)]
  const graph = await run.stack.sources.dependencies()
  return (awaited: readonly Failure[]): Split =>
    splitAround(
      awaited.flatMap(({ address }) => address ?? []),
      progress,
      instances,
      (address) => graph.of(address),
    )
}
