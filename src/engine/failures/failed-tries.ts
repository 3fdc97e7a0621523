// A provider may retry for many minutes before it fails. If it fails the same way again,
// that time counts against `recovery-timeout`. A try is never interrupted: one that would
// not fit is not started.
import { reason } from '../../messages/reasons.js'
import { actionIn, refuse } from '../../policy/model.js'
import type { Operation } from '../../terraform/events/operations.js'
import { errorOf, type Classified, type Failure, type Refused } from '../failure.js'
import type { StackRun } from '../stack-run.js'

/** The time to start Terraform, which is not charged, as it would use up a short budget. */
const STARTUP_MS = 5000

/** Charges a failed `init` or `plan` that took `ms`, of which `countedMs` is already charged. */
export function countFailedCommand(
  run: StackRun,
  errors: readonly Classified[],
  ms: number,
  countedMs: number,
): Classified[] {
  return count(run, errors, beyondStartup(ms), countedMs)
}

/** Charges an apply's repeated failures, but only for time when no other work was running. */
export function countFailedWrites(
  run: StackRun,
  errors: readonly Classified[],
  operations: readonly Operation[],
): Classified[] {
  const now = run.runtime.clock.now()
  const startOf = (some: readonly Operation[]) =>
    some.reduce((first, { started }) => Math.min(first, started), now)
  const endOf = (some: readonly Operation[]) =>
    some.reduce((last, { ended }) => Math.max(last, Math.min(ended, now)), 0)
  const triesOf = (some: readonly Classified[]) =>
    operations.filter(
      ({ address, outcome }) => outcome === 'errored' && some.some((it) => it.address === address),
    )

  const repeats = triesOf(errors.filter(({ repeated }) => repeated))
  const otherWork = operations.filter((one) => !repeats.includes(one))
  const writingMs = Math.max(0, endOf(repeats) - Math.max(startOf(repeats), endOf(otherWork)))
  const planned = run.ledger.all('process-started').findLast(({ command }) => command === 'plan')
  const isInVain = planned && repeats.length > 0 && otherWork.length === 0
  const planningMs = isInVain ? beyondStartup(startOf(repeats) - planned.at) : 0

  return count(run, errors, planningMs + writingMs).map((error) => {
    if (error.repeated || !error.isHeldByOthers) return error
    // Nothing that uses the object is being deleted, so a second try would take just as long.
    const own = triesOf([error])
    return { ...error, triedMs: endOf(own) - startOf(own) }
  })
}

function beyondStartup(ms: number): number {
  return Math.max(0, ms - STARTUP_MS)
}

function count(
  { budget, ledger }: StackRun,
  errors: readonly Classified[],
  ms: number,
  countedMs = 0,
): Classified[] {
  if (errors.some(({ repeated }) => repeated)) budget.charge(ms - countedMs)
  return errors.map((error) => {
    if (!error.repeated || ms === 0) return error
    ledger.about(error, { type: 'time-spent', seconds: ms / 1000 })
    return { ...error, triedMs: ms }
  })
}

/**
 * Reserves budget for the next try of these failures, and refuses those whose try would not fit.
 * Only backoffs count: a wait that watches the object retries only once the obstacle is gone.
 */
export function reserveRetries({ budget }: StackRun, failures: readonly Failure[]): Refused[] {
  const tries = failures.flatMap((failure) => {
    const pause = actionIn(failure.decision, 'backoff')
    const { triedMs } = errorOf(failure) ?? {}
    return pause && triedMs ? { failure, triedMs, limit: pause.limit } : []
  })
  budget.reserve(Math.max(0, ...tries.map(({ triedMs }) => triedMs)))
  return tries.flatMap(({ failure, triedMs, limit }): Refused[] => {
    const waitingFor = 'the fault to pass'
    if (triedMs >= budget.remainingMs)
      return [[failure, refuse(reason('out-of-time', waitingFor, budget.totalMs, triedMs))]]
    if (!limit || triedMs < limit.ms) return []
    return [[failure, refuse(reason('wait-is-hopeless', waitingFor, limit.reason), limit.advice)]]
  })
}
