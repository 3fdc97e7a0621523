/** One run of an `action` block, by `-invoke` or by a resource's `action_trigger`. */
export interface Invocation {
  address: string
  /** `event` is as Terraform spells it, such as `AfterCreate`. */
  trigger?: { address: string; event: string }
}

export const TRIGGER_EVENT = /^(Before|After)(Create|Update|Destroy)$/

/** A key that matches an invocation in a plan with the same one in the apply's events. */
export function keyOfInvocation({ address, trigger }: Invocation): string {
  return JSON.stringify([address, trigger?.address, trigger?.event])
}

/** Such as "after the create of aws_instance.web". */
export function occasionOf({ trigger }: Invocation): string {
  if (!trigger) return 'by -invoke'
  return `${trigger.event.replace(/\B(?=[A-Z])/, ' the ').toLowerCase()} of ${trigger.address}`
}
