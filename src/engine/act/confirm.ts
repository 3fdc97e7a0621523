import { reason } from '../../messages/reasons.js'
import { actionIn, refuse } from '../../policy/model.js'
import { isUnready } from '../../policy/status.js'
import { confirmStatus } from '../../policy/verify.js'
import type { Failure, Refused } from '../failure.js'
import { noteObservation } from '../observe/observer.js'
import { latest, type StackRun } from '../stack-run.js'

export const LAPSED = refuse(reason('did-not-stay-ready'))

/**
 * Re-reads the objects that are about to be imported or untainted. Updates each failure's status if
 * its object is still the same one, and resolves to refusals for the others.
 */
export async function confirmObjects(
  run: StackRun,
  failures: readonly Failure[],
): Promise<Refused[]> {
  const { cancel } = run.runtime
  const seen = failures.flatMap((failure) => {
    const { status } = latest(run, failure)
    return status?.observation.kind === 'present' ? { failure, status } : []
  })
  const targets = seen.map(({ status }) => status.target)
  const observations = await run.platforms.observe(targets, cancel)
  cancel.throwIfAborted()

  return seen.flatMap(({ failure, status }, index): Refused[] => {
    const now = observations[index] ?? status.observation
    noteObservation(run.ledger, status.address, status.target, now)
    const confirmed = confirmStatus(status, now)
    if ('reason' in confirmed) return [[failure, confirmed]]
    run.failures.set(failure.id, { ...latest(run, failure), status: confirmed })
    return []
  })
}

/** Whether an object that was awaited was last seen not to meet its wait condition. */
export function hasLapsed(run: StackRun, failure: Failure): boolean {
  const { status, decision } = latest(run, failure)
  return (
    actionIn(decision, 'await-ready') !== undefined && status !== undefined && isUnready(status)
  )
}
