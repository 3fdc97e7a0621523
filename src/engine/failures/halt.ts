// The ways in which failures end a run.
import { compact, sortBy } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import { wordReason } from '../../messages/reasons.js'
import type { Refusal } from '../../policy/model.js'
import { failureStop, refusalOf } from '../../record/ledger.js'
import { Halt } from '../../runtime/runtime.js'
import { lastOfEach } from '../../support/groups.js'
import { plural } from '../../support/text.js'
import { causeOf, type Failure, type Refused } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { enterFinding, wordFor, type Entered, type Finding } from './enter.js'
import { adviceOnError, nextStepOf } from './next-step.js'

/** A failure that ends the run, and why. */
export interface Stopping extends Entered {
  refusal: Refusal
}

/** Records the failures as stopped. The halt names unsaved state, or else the earliest one. */
export function haltFor(run: StackRun, stopping: readonly Stopping[]): Halt {
  for (const one of stopping) {
    const nextStep = wordFor(run, nextStepOf(one.refusal, one.address))
    run.ledger.about(one, { type: 'failure-stopped', ...refusalOf(one.refusal.reason), nextStep })
  }
  const all = sortBy(
    lastOfEach(stopping, ({ id }) => id),
    ['id'],
  )
  const first = all.find((one) => one.class === 'state-unsaved') ?? all[0]
  if (!first) throw new Error('The run stopped for no recorded failure.')

  const others =
    all.length > 1 && `(${plural(all.length - 1, 'more failure')} also stopped the run.)`
  const where = first.address && `${first.address}:`
  const message = compact([where, first.cause, wordReason(first.refusal.reason), others]).join(' ')
  return new Halt(failureStop(first.class, first.refusal.reason, message))
}

/** Records a failure that tf-recover has found itself, and ends the run on it. */
export async function haltOnFinding(
  run: StackRun,
  finding: Finding,
  refusal: Refusal,
): Promise<never> {
  throw haltFor(run, [{ ...(await enterFinding(run, finding)), refusal }])
}

/** Ends the run if `refused` or `more` has any failure. */
export function haltOnAny(run: StackRun, refused: readonly Refused[], more: Stopping[] = []): void {
  const stopping = refused.map(([failure, refusal]) => ({
    ...pick(failure, ['id', 'address', 'phase']),
    class: failure.decision.class,
    cause: causeOf(failure),
    refusal: { ...refusal, nextStep: refusal.nextStep ?? adviceOnError(run, failure) },
  }))
  if (stopping.length + more.length > 0) throw haltFor(run, [...stopping, ...more])
}

/** Ends the run if there are any failures, giving each the same refusal. */
export function haltOnAll(run: StackRun, failures: readonly Failure[], refusal: Refusal): void {
  const refused = failures.map((one): Refused => [one, refusal])
  haltOnAny(run, refused)
}

/** The failures that the policy has refused to recover. */
export function refusedAmong(failures: readonly Failure[]): Refused[] {
  return failures.flatMap((one): Refused[] =>
    one.decision.refusal ? [[one, one.decision.refusal]] : [],
  )
}
