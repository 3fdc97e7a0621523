// The types that carry a failure through observe, decide and act.
import type { Classification, Diagnostic, Effect, FailureClass } from '../diagnose/types.js'
import { input } from '../messages/inputs.js'
import type { Decision, Refusal, Symptom, Trigger } from '../policy/model.js'
import type { ResourceStatus } from '../policy/status.js'
import type { FailureRef } from '../record/events.js'

/** One error of a command, or several errors of the same kind on one resource. */
export interface Classified extends Readonly<Classification & Omit<Symptom, 'class'>> {
  readonly id: FailureRef['id']
  readonly address: string | null
  readonly diagnostic: Diagnostic
  readonly message: string
  /** Undefined unless the error is from a create, update or delete. */
  readonly effect?: Effect
  /** How long the last try took to fail, if the next is likely to take as long. */
  readonly triedMs?: number
}

/** A failure that the policy has yet to decide on. */
export interface Case extends Readonly<FailureRef> {
  readonly trigger: Trigger<Classified>
  /** The resource's status when it was last read. */
  readonly status?: ResourceStatus
  /** Undefined if there is nothing to read, as for an error of `init` or `plan`. */
  readonly observer?: StatusSource
}

export interface Failure extends Case {
  readonly decision: Decision
}

export interface StatusSource {
  /** One status for each case, in order. */
  ofTriggers(cases: readonly Case[]): Promise<(ResourceStatus | undefined)[]>
}

export type Refused = readonly [Failure, Refusal]

export function errorOf({ trigger }: Case): Classified | undefined {
  return 'error' in trigger ? trigger.error : undefined
}

/** The rule and reason to report for a resource that has no error in this run. */
export function causeOfTrigger({
  kind,
  isFinished,
}: Pick<Trigger, 'kind'> & { isFinished?: boolean }) {
  if (kind === 'lost') {
    const made = isFinished ? 'created this object' : 'may have created this object'
    return {
      rule: 'left-out-of-state',
      reason: `An earlier run ${made}, but it is not in state.`,
    }
  }
  if (kind === 'slow')
    return {
      rule: 'left-slow-create',
      reason: 'An earlier run did not finish creating it, and left it tainted.',
    }
  return kind === 'tainted'
    ? {
        rule: 'left-tainted',
        reason: `An earlier run left it tainted, and ${input('keep')} lists it.`,
      }
    : {
        rule: 'left-by-earlier-try',
        reason: 'An earlier run changed it, but did not see it become ready.',
      }
}

/** The cause to report when the resource's status has changed the error's class. */
const OVERRULED: Partial<Record<FailureClass, string>> = {
  'pending-deletion': 'The object is still being deleted.',
  'already-exists': 'An object with this name exists, and is not being deleted.',
  'needs-replan': 'The provider created the object, and then could not find it.',
  'wait-timeout': 'An earlier timeout left a null identity in state.',
}

/** The cause in one sentence, from both the error's text and the resource's status. */
export function causeOf(failure: Failure): string {
  const { trigger, status, decision } = failure
  const error = errorOf(failure)
  if (!error) return causeOfTrigger(trigger).reason
  if (decision.class === 'wait-timeout' && status && status.operation !== 'delete') {
    return 'The provider stopped waiting before the object was ready.'
  }
  return (decision.class === error.class ? undefined : OVERRULED[decision.class]) ?? error.reason
}
