// No plan that this run makes may undo what another run has written to state since the first.
import { isDeepStrictEqual } from 'node:util'
import { refuse } from '../../../policy/model.js'
import { childrenOf, textAt, valueAt } from '../../../support/json.js'
import { listingOf } from '../../../terraform/plan/listing.js'
import { expressionsOf, isChange } from '../../../terraform/plan/plan.js'
import type { OutputChange, Plan, ResourceChange } from '../../../terraform/plan/plan.js'
import type { StateRecord } from '../../../terraform/state/state.js'
import type { OthersChange } from '../../../terraform/state/witness.js'
import { after, differences } from '../../contract/compare.js'
import { touches } from '../../contract/guard.js'
import { haltOnDepartures, type Departure } from '../../failures/departures.js'
import type { Failure } from '../../failures/failure.js'
import { haltOnAny } from '../../failures/halt.js'
import type { StackRun } from '../../stack-run.js'
import { patiently } from '../../backend/poll.js'

const WORDING = {
  rule: 'another-run',
  reason: 'Another run has written state since this run planned.',
  message: 'A new plan could undo the work of another run.',
  refusal: 'Going on could undo its work, so the new plan was not applied.',
}
const NEXT_STEP = {
  text:
    'Find out which run that was. If it has the newer code, leave it at that. If not, run again ' +
    'from the newest commit.',
}

/** Halts if `plan` would change what another run has written. `held` addresses will be left out of it. */
export async function spareOthersWork(run: StackRun, plan: Plan, held: readonly string[] = []) {
  const others = await othersWork(run)
  const changes = managedIn(plan).filter((change) => {
    const theirs = others.get(change.address)
    return theirs && !held.includes(change.address) && undoes(plan, change, theirs)
  })
  const outputs = plan.outputs.filter((one) => isSet(one) && others.has(`output.${one.name}`))
  await haltOn(run, [
    ...changes.map((one) => departure(one, 'The other run has changed it.')),
    ...outputs.map(outputDeparture),
  ])
}

/** Halts before a recovery patches the live object of an address that another run has taken on. */
export async function spareOthersObjects(run: StackRun, failures: readonly Failure[]) {
  const patches = failures.filter(({ decision }) => /^(patch|force)/.test(decision.step.kind))
  if (patches.length === 0) return
  const others = await othersWork(run)
  const refusal = refuse('Another run has changed it in state meanwhile.', NEXT_STEP)
  haltOnAny(
    run,
    patches.filter(({ address }) => others.has(address ?? '')).map((one) => [one, refusal]),
  )
}

/** Halts unless `fresh` only does what is left of `first`, which another run has got ahead of. */
export async function requireRemainder(run: StackRun, first: Plan, fresh: Plan): Promise<void> {
  const usesPlanTime = (await run.stack.sources.configuration()).mentions('plantimestamp(')
  await haltOn(run, beyond(first, fresh, usesPlanTime))
}

export function beyond(first: Plan, fresh: Plan, usesPlanTime: boolean): Departure[] {
  const keyOf = ({ address, deposed = '' }: ResourceChange) => `${deposed} ${address}`
  const planned = new Map(managedIn(first).map((one) => [keyOf(one), one]))
  const recordsIn = ({ before: values, reason }: ResourceChange): StateRecord[] =>
    values ? [{ values, deposed: false, tainted: reason === 'replace_because_tainted' }] : []
  const changes = managedIn(fresh).flatMap((change) => {
    const agreed = planned.get(keyOf(change))
    if (!agreed || listingOf(agreed).action !== listingOf(change).action) {
      return departure(change, 'The first plan did not have that change.')
    }
    const theirs = { before: recordsIn(agreed), after: recordsIn(change) }
    if (!isDeepStrictEqual(theirs.before, theirs.after) && undoes(fresh, change, theirs)) {
      return departure(change, 'The other run has changed it.')
    }
    const hasOtherValues = differences(after(agreed), after(change)).some(
      (path) => change.action !== 'update' || touches(change, path),
    )
    return hasOtherValues && !usesPlanTime
      ? departure(change, 'The first plan gave it other values.')
      : []
  })
  const outputs = fresh.outputs.filter((output) => {
    const before = first.outputs.find(({ name }) => name === output.name)?.before ?? null
    return isSet(output) && !isDeepStrictEqual(before, output.before)
  })
  return [...changes, ...outputs.map(outputDeparture)]
}

/** Only an update, of the same object and of values that the other run left alone, does not. */
function undoes(plan: Plan, change: ResourceChange, { before, after }: OthersChange): boolean {
  if (change.action === 'no-op') return false
  const [was, is] = [before, after].map((all) => all.find(({ deposed }) => !deposed))
  if (change.action !== 'update' || !was || !is || was.tainted !== is.tainted) return true
  if (textAt(was.values, 'id') !== textAt(is.values, 'id')) return true
  const configured = expressionsOf(plan, change.address)
  const isComputed = (name: string | number) =>
    valueAt(change.unknown, name) === true && valueAt(configured, name) === undefined
  return childrenOf(is.values).some(
    ([name, known]) =>
      !isComputed(name) &&
      differences({ known: valueAt(was.values, name) }, { known }).some((path) =>
        touches(change, [name, ...path]),
      ),
  )
}

async function othersWork(run: StackRun): Promise<ReadonlyMap<string, OthersChange>> {
  const { state } = run.stack
  state.changed()
  await patiently(run, async () => {
    await state.read()
  })
  return state.othersWork
}

const managedIn = ({ changes }: Plan) =>
  changes.filter((one) => one.mode === 'managed' && isChange(one))

/** An output that is unknown only follows the resources, which are judged for themselves. */
const isSet = ({ isChanged, isKnown }: OutputChange) => isChanged && isKnown

function departure(change: ResourceChange, why: string): Departure {
  const { action } = listingOf(change)
  const deed = `The new plan would ${action === 'delete' ? 'destroy' : action} it.`
  return { address: change.address, facts: [`${deed} ${why}`], nextStep: NEXT_STEP }
}

function outputDeparture({ name }: OutputChange): Departure {
  const facts = ['The new plan would change this output, which the other run has set.']
  return { address: `output.${name}`, facts, nextStep: NEXT_STEP }
}

async function haltOn(run: StackRun, departures: Departure[]): Promise<void> {
  if (departures.length > 0) await haltOnDepartures(run, departures, WORDING)
}
