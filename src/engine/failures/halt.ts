// The ways in which failures end a run.
import { starterRule } from '../../diagnose/starter-rule.js'
import type { Diagnostic, FailureClass } from '../../diagnose/types.js'
import type { Refusal } from '../../policy/model.js'
import type { FailureRef } from '../../record/events.js'
import { Halt, type Run } from '../../runtime/runtime.js'
import type { Advice } from '../../support/advice.js'
import { plural } from '../../support/text.js'
import { classifyErrors } from '../observe/classify.js'
import type { Failure, Refused } from './failure.js'
import { causeOf, judge } from '../decide.js'
import type { StackRun } from '../stack-run.js'

/** A failure that ends the run, and why. */
export interface Stopping extends FailureRef {
  class: FailureClass
  cause: string
  refusal: string
  nextStep: Advice
}

/** Enters these as stopped. The halt names the earliest, but unsaved state before any other. */
export function haltFor({ ledger }: Run, stopping: readonly Stopping[]): Halt {
  for (const one of stopping) {
    const { refusal, nextStep } = one
    ledger.about(one, { type: 'failure-stopped', refusal, nextStep })
  }
  const all = [...new Map(stopping.map((one) => [one.id, one])).values()].sort(
    (a, b) => a.id - b.id,
  )
  const first = all.find((one) => one.class === 'state-unsaved') ?? all[0]
  if (!first) throw new Error('The run stopped for no recorded failure.')
  const others = all.length > 1 && `(${plural(all.length - 1, 'more failure')} also stopped it.)`
  const parts = [first.address && `${first.address}:`, first.cause, first.refusal, others]
  return new Halt({ kind: 'failure', class: first.class, message: parts.filter(Boolean).join(' ') })
}

/** Ends the run on these refusals, if there are any. */
export function haltOnAny(run: Run, refused: readonly Refused[]): void {
  if (refused.length > 0) throw haltOn(run, refused)
}

export function haltOn(run: Run, refused: readonly Refused[], more: Stopping[] = []): Halt {
  const stopping = refused.map(([failure, { reason, nextStep }]) => ({
    ...failure,
    class: failure.decision.class,
    cause: causeOf(failure),
    refusal: reason,
    nextStep: nextStep ?? adviceOn(failure, run),
  }))
  return haltFor(run, [...stopping, ...more])
}

/** Those that the policy has refused. */
export function refusedAmong(failures: readonly Failure[]): Refused[] {
  return failures.flatMap((one): Refused[] =>
    one.decision.step.kind === 'refuse' ? [[one, one.decision.step]] : [],
  )
}

function adviceOn(
  { decision, diagnostic, message, advice, effect }: Failure,
  { runtime }: Run,
): Advice {
  if (decision.class !== 'unknown') return { text: advice }
  // A rule quotes part of the error, and part of a secret would not be recognised later.
  return starterRule(
    { ...diagnostic, summary: runtime.secrets.redact(message), detail: '' },
    effect === 'unknown',
  )
}

/** Ends the run on errors that are not to be recovered, whatever their class. */
export async function haltOnErrors(
  run: StackRun,
  errors: readonly Diagnostic[],
  refusal: Refusal,
  /** The refusal stands even for an error that has one of its own. */
  overrules = false,
): Promise<never> {
  const failures = await judge(run, await classifyErrors(run, 'apply', errors))
  run.runtime.cancel.throwIfAborted()
  const refused = failures.map((failure): Refused => {
    const { step, class: found } = failure.decision
    const isFinal = ['stale-plan', 'permanent', 'unknown'].includes(found)
    return [failure, isFinal && !overrules && step.kind === 'refuse' ? step : refusal]
  })
  haltOnAny(run, refused)
  throw new Halt({ kind: 'failure', class: 'unknown', message: refusal.reason })
}
