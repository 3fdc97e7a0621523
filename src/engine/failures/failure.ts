// From an error's text to a decision: classify it, look at its object, and ask the policy.
import type { Classification, Diagnostic, Effect } from '../../diagnose/types.js'
import type { Decision, Evidence, Refusal, Symptom } from '../../policy/model.js'
import type { FailureRef } from '../../record/events.js'

/** One error of a command or, if Terraform gave several of a kind on one resource, all of those. */
export interface Classified extends Readonly<Classification & Omit<Symptom, 'class'>> {
  readonly id: FailureRef['id']
  readonly address: string | null
  readonly resourceType: string | null
  readonly diagnostic: Diagnostic
  readonly message: string
  /** Undefined unless it is the error of a write. */
  readonly effect?: Effect
  /** A later plan has shown that it did something, whatever its error says. */
  readonly isInDoubt?: boolean
}

/** With what was last seen of its object, and what follows. Only this folder renews those. */
export interface Failure extends Classified {
  readonly evidence: Evidence | undefined
  readonly decision: Decision
  /** Undefined if there is nothing to look at, as for an error of `init` or `plan`. */
  readonly source: EvidenceSource | undefined
}

export interface EvidenceSource {
  /** One entry for each failure, in order. */
  ofFailures(failures: readonly Classified[]): Promise<(Evidence | undefined)[]>
}

export type Refused = readonly [Failure, Refusal]

/** The latest failure of each address. */
export function latestOf(failures: readonly Failure[]): Failure[] {
  const entries = failures.flatMap((one) => (one.address ? [[one.address, one] as const] : []))
  return [...new Map(entries).values()]
}
