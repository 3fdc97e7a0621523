import type { Advice } from '../../support/advice.js'
import { plural } from '../../support/text.js'
import { tryParseAddress } from '../../terraform/address.js'
import { locate } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import type { FailureRecord } from '../../record/record.js'

const MOST_DIFFERENCES = 20

/** Notes, as a failure that ends the run, how a later plan departs from the contract. */
export async function recordStale(
  context: Context,
  address: string,
  facts: string[],
  nextStep?: Advice,
): Promise<void> {
  const resource = tryParseAddress(address)?.resource
  const entry = context.journal.failure({
    address,
    resourceType: resource?.type ?? null,
    class: 'stale-plan',
    rule: 'outside-the-contract',
    reason: 'A new plan would do something other than finish the first.',
    message: 'The new plan departs from the first.',
    phase: 'plan',
    location: await locate(context, resource && address),
  })
  stop(entry, facts, 'Only what the first plan had may be applied.')
  if (nextStep) entry.nextStep = nextStep
}

/** Notes, as a failure that ends the run, how the configuration departs from the first plan's. */
export function recordChangedConfiguration({ journal }: Context, facts: string[]): void {
  const entry = journal.failure({
    address: null,
    resourceType: null,
    class: 'stale-plan',
    rule: 'configuration-changed',
    reason: 'The configuration is not the one that the first plan was made from.',
    message: 'The configuration has changed since the first plan.',
    phase: 'plan',
    location: null,
  })
  const more = facts.length - MOST_DIFFERENCES
  const shown = facts.slice(0, MOST_DIFFERENCES)
  if (more > 0) shown.push(`And ${plural(more, 'more difference')}.`)
  stop(entry, shown, `A recovery would put it into effect: ${facts[0] ?? ''}`)
}

function stop(entry: FailureRecord, facts: string[], refusal: string): void {
  entry.occurrences++
  entry.evidence.push(...facts)
  entry.status = 'stopped'
  entry.refusal = refusal
  entry.nextStep = { text: 'Plan again, review what has changed, and apply that plan.' }
}
