// Handles objects that are still marked as busy by an operation that has died.
import { advice } from '../../messages/advice.js'
import { wordReason } from '../../messages/reasons.js'
import { actionIn } from '../../policy/model.js'
import { decideOn } from '../decide.js'
import type { Failure } from '../failure.js'
import { noteAdvice } from '../failures/enter.js'
import { haltOnAny } from '../failures/halt.js'
import { refusedIn, waitTogether } from '../failures/wait-together.js'
import { latest, type StackRun } from '../stack-run.js'
import { execute } from './execute.js'

/**
 * Marks as failed the operations that this run's Terraform left pending, even if the run is about
 * to stop. Resolves to all the failures, with new decisions for those that were marked.
 */
export async function markOwnFailed(
  run: StackRun,
  failures: readonly Failure[],
): Promise<Failure[]> {
  const own = failures.filter(({ decision }) => actionIn(decision, 'mark-failed')?.isOwn)
  for (const [failure, refusal] of (await execute(run, own)).refused) {
    run.ledger.notice('warning', wordReason(refusal.reason))
    noteAdvice(run, failure, 'caution', advice('run-again-listed', failure.address ?? '', 'adopt'))
  }
  await decideOn(run, own)
  return failures.map((one) => latest(run, one))
}

/** Waits until no operation can still be running on each object, then marks it as failed. */
export async function markAbandoned(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const waiters = failures.flatMap((failure) => {
    const { status, decision } = failure
    if (!status || actionIn(decision, 'mark-failed')?.isOwn) return []
    const { target, observation } = status
    const waitingFor = `any operation on ${target.label} to end`
    const watch = (signal: AbortSignal) => run.platforms.watch(target, 'idle', observation, signal)
    return { failure, waiting: { waitingFor, run: watch } }
  })
  const endings = await waitTogether(run, waiters)
  run.runtime.cancel.throwIfAborted()
  haltOnAny(run, refusedIn(endings))
  haltOnAny(run, (await execute(run, failures)).refused)
}
