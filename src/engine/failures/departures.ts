import type { EventOf } from '../../record/events.js'
import type { Halt, Run } from '../../runtime/runtime.js'
import type { Advice } from '../../support/advice.js'
import { plural } from '../../support/text.js'
import { tryParseAddress } from '../../terraform/address.js'
import { enterFailure, locate } from '../observe/classify.js'
import { haltFor, type Stopping } from './halt.js'
import type { StackRun } from '../stack-run.js'

const MOST_DIFFERENCES = 20
const PLAN_AGAIN = { text: 'Plan again, review what has changed, and apply that plan.' }

/** How a later plan departs from the contract at one address. */
export interface Departure {
  address: string
  facts: string[]
  nextStep?: Advice
}

type Wording = Record<'rule' | 'reason' | 'message' | 'refusal', string>

const DEPARTS: Wording = {
  rule: 'outside-the-contract',
  reason: 'A new plan would do something other than finish the first.',
  message: 'The new plan departs from the first.',
  refusal: 'Only what the first plan had may be applied.',
}

export async function haltOnDepartures(
  run: StackRun,
  departures: readonly Departure[],
  { refusal, ...wording } = DEPARTS,
): Promise<never> {
  const stopping: Stopping[] = []
  for (const { address, facts, nextStep = PLAN_AGAIN } of departures) {
    const resource = tryParseAddress(address)?.resource
    const location = await locate(run, resource && address)
    const resourceType = /^(output|var)$/.test(resource?.type ?? '') ? undefined : resource?.type
    const seen = { ...wording, address, resourceType: resourceType ?? null, location }
    stopping.push({ ...enterStale(run, seen, facts), refusal, nextStep })
  }
  throw haltFor(run, stopping)
}

/** Ends the run on these reads, conditions or outputs, if there are any. */
export async function haltOnUndone(
  run: StackRun,
  addresses: string[],
  deed: string,
): Promise<void> {
  if (addresses.length === 0) return
  const wording = {
    rule: 'left-undone',
    reason: 'The retry had to leave it out.',
    message: 'The changes are applied, but a part of the first plan is left undone.',
    refusal: `Only a plan that repeats finished work could ${deed}.`,
  }
  await haltOnDepartures(
    run,
    addresses.map((address) => ({ address, facts: [] })),
    wording,
  )
}

/** `facts` say how the configuration departs from the first plan's. */
export function haltOnChangedConfiguration(
  run: Run,
  facts: string[],
  danger = 'A recovery would put it into effect',
): Halt {
  const seen = {
    address: null,
    resourceType: null,
    rule: 'configuration-changed',
    reason: 'The configuration is not the one that the first plan was made from.',
    message: 'The configuration has changed since the first plan.',
    location: null,
  }
  const more = facts.length - MOST_DIFFERENCES
  const shown = facts.slice(0, MOST_DIFFERENCES)
  if (more > 0) shown.push(`And ${plural(more, 'more difference')}.`)
  const refusal = `${danger}: ${facts[0] ?? ''}`
  return haltFor(run, [{ ...enterStale(run, seen, shown), refusal, nextStep: PLAN_AGAIN }])
}

function enterStale(
  { ledger }: Run,
  seen: Omit<EventOf<'failure-seen'>, 'type' | 'id' | 'class' | 'phase'>,
  evidence: string[],
): Omit<Stopping, 'refusal' | 'nextStep'> {
  const failure = enterFailure(ledger, { ...seen, class: 'stale-plan', phase: 'plan' })
  ledger.about(failure, { type: 'evidence-added', evidence })
  return { ...failure, class: 'stale-plan', cause: seen.reason }
}
