// The guard's inputs and results.
import type { Reason } from '../../messages/reasons.js'
import type { Path } from '../../support/json.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

export interface Allowances {
  /** Whether the provider, not the configuration, decides a value. */
  isComputed(change: ResourceChange, path: Path): boolean
  /** The addresses that a recovery imports in this plan. */
  imports: ReadonlySet<string>
  /** The addresses whose objects were removed by a deletion that this run waited for. */
  recreatable: ReadonlySet<string>
  /** The configuration calls `plantimestamp()`, which is known in each plan and never the same. */
  usesPlanTime: boolean
  /** Whether `ignore_changes` lists an attribute. */
  isIgnored(address: string, attribute: string): boolean
  hasDestroyProvisioner(address: string): boolean
}

export type Side = 'before' | 'after'

export type Violation = { change: ResourceChange } & (
  | { kind: 'unplanned' | 'dropped' | 'import-replaces' }
  /** `unproven`: a retry that is not known to be safe. `unsent`: values no plan would send. */
  | { kind: 'unproven' | 'unsent'; reason: Reason }
  | { kind: 'values'; side: Side; paths: Path[]; agreed: ResourceChange }
)

/** The `paths` at which the object before `change` differs from the result of `agreed`. */
export interface OtherValues {
  agreed: ResourceChange
  change: ResourceChange
  paths: Path[]
}

export interface Verdict {
  /** Addresses with changes that the contract still owes, or that a recovery needs. */
  allowed: string[]
  /** Addresses that must be kept out of the apply, though nothing is wrong with the plan. */
  excluded: string[]
  violations: Violation[]
}
