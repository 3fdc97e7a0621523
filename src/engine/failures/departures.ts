// Ends a run whose new plan or configuration differs from the contract.
import { advice, type Advice } from '../../messages/advice.js'
import { reason } from '../../messages/reasons.js'
import { refuse, type Refusal } from '../../policy/model.js'
import { plural } from '../../support/text.js'
import type { StackRun } from '../stack-run.js'
import { enterFinding, type Finding } from './enter.js'
import { haltOnAny, type Stopping } from './halt.js'

const MOST_DIFFERENCES = 20
const STALE = { class: 'stale-plan', phase: 'plan' } as const

/** How a later plan departs from the contract at one address. */
export interface Departure {
  address: string | null
  facts: string[]
  nextStep?: Advice
}

type Grounds = Pick<Finding, 'rule' | 'reason' | 'message'> & { refusal: Refusal }

const DEPARTS: Grounds = {
  rule: 'outside-the-contract',
  reason: 'tf-recover planned again to finish the apply, and the new plan differs from the first.',
  message: 'The new plan differs from the first.',
  refusal: refuse(reason('outside-the-plan')),
}

/** Ends the run if there are any departures. */
export async function haltOnDepartures(
  run: StackRun,
  departures: readonly Departure[],
  { refusal, ...finding } = DEPARTS,
): Promise<void> {
  const stopping: Stopping[] = []
  const usualStep = refusal.nextStep ?? advice('plan-again')
  for (const { address, facts, nextStep = usualStep } of departures) {
    const failure = await enterFinding(run, { ...finding, ...STALE }, address)
    run.ledger.about(failure, { type: 'evidence-added', evidence: facts })
    stopping.push({ ...failure, refusal: { ...refusal, nextStep } })
  }
  haltOnAny(run, [], stopping)
}

/** Ends the run if any of these reads, conditions or outputs was left undone. */
export function haltOnUndone(run: StackRun, addresses: string[], deed: string): Promise<void> {
  const departures = addresses.map((address) => ({ address, facts: [] }))
  return haltOnDepartures(run, departures, {
    rule: 'left-undone',
    reason: 'The retry had to leave it out of its targeted plan.',
    message: 'The changes are applied, but a part of the first plan is left undone.',
    refusal: refuse(reason('repeats-finished-work', deed)),
  })
}

/** Ends the run if there are `facts`, which say how the configuration has changed. */
export async function haltOnChangedConfiguration(
  run: StackRun,
  facts: string[],
  code: 'configuration-changed' | 'configuration-reverted' = 'configuration-changed',
): Promise<void> {
  if (facts[0] === undefined) return
  const more = facts.length - MOST_DIFFERENCES
  const shown = facts.slice(0, MOST_DIFFERENCES)
  if (more > 0) shown.push(`And ${plural(more, 'more difference')}.`)
  await haltOnDepartures(run, [{ address: null, facts: shown }], {
    rule: 'configuration-changed',
    reason: 'The configuration is not the one that the first plan was made from.',
    message: 'The configuration has changed since the plan was made.',
    refusal: refuse(reason(code, facts[0])),
  })
}
