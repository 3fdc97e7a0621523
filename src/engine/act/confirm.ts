import { reason } from '../../messages/reasons.js'
import { actionIn, refuse } from '../../policy/model.js'
import { isUnready } from '../../policy/status.js'
import { confirmStatus } from '../../policy/verify.js'
import type { Failure, Refused } from '../failure.js'
import { noteObservation } from '../observe/observer.js'
import type { StackRun } from '../stack-run.js'

export const LAPSED = refuse(reason('did-not-stay-ready'))

/**
 * Reads once more the objects that are about to be kept. The run has the newer status of each that is
 * still the same object, and the others are refused.
 */
export async function confirmObjects(
  run: StackRun,
  failures: readonly Failure[],
): Promise<Refused[]> {
  const { cancel } = run.runtime
  const seen = failures.flatMap((failure) => {
    const latest = run.failures.get(failure.id) ?? failure
    const { status } = latest
    return status?.observation.kind === 'present' ? { failure, latest, status } : []
  })
  const observations = await run.platforms.observe(
    seen.map(({ status }) => status.target),
    cancel,
  )
  cancel.throwIfAborted()

  return seen.flatMap(({ failure, latest, status }, index): Refused[] => {
    const now = observations[index] ?? status.observation
    noteObservation(run.ledger, status.address, status.target, now)
    const confirmed = confirmStatus(status, now)
    if ('reason' in confirmed) return [[failure, confirmed]]
    run.failures.set(failure.id, { ...latest, status: confirmed })
    return []
  })
}

/** Whether an object that was awaited was last seen not to meet its wait condition. */
export function hasLapsed({ failures }: StackRun, { id, decision }: Failure): boolean {
  const { status } = failures.get(id) ?? {}
  return (
    actionIn(decision, 'await-ready') !== undefined && status !== undefined && isUnready(status)
  )
}
