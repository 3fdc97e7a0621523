import type { Readiness } from '../../readiness-rule.js'

export interface Entry extends Readiness {
  types: readonly string[]
  /**
   * With one of these arguments, a create goes on after its wait to do something that no later
   * plan would show as missing. Such an object has no status.
   */
  unlessSet?: readonly string[]
}

/** What is known of one provider's statuses. */
export interface Table {
  /** `ready` holds only values at which the provider's own create stops waiting. */
  entries: readonly Entry[]
  /** Types whose `status` or `state` would mislead the default. They have no status. */
  misleading: readonly string[]
}
