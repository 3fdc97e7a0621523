// No plan that this run makes may undo what another run has written to state since the first.
import { isDeepStrictEqual } from 'node:util'
import { advice } from '../../../messages/advice.js'
import { reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import { childrenOf, textAt, valueAt } from '../../../support/json.js'
import type { OthersChange } from '../../../terraform/backend/witness.js'
import { listingOf } from '../../../terraform/plan/listing.js'
import type { OutputChange, Plan, ResourceChange } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import type { StateRecord } from '../../../terraform/state/state.js'
import { isLeftToProvider, touches } from '../../contract/changes.js'
import { after, differences } from '../../contract/compare.js'
import { changesIn } from '../../contract/contract.js'
import { haltOnDepartures, type Departure } from '../../failures/departures.js'
import { othersWork, usesPlanTime } from '../../observe/plans.js'
import type { StackRun } from '../../stack-run.js'

const WORDING = {
  rule: 'another-run',
  reason: 'Another run has written state since this run planned.',
  message: 'A new plan could undo the work of another run.',
  refusal: refuse(reason('undoes-another-run'), advice('find-other-run')),
}

/** Halts if a new plan would undo another run's write, ignoring the `excluded` addresses. */
export async function spareOthersWork(
  run: StackRun,
  saved: SavedPlan,
  excluded: readonly string[] = [],
) {
  const [plan, others] = [await saved.details(), await othersWork(run, saved)]
  const changes = changesIn(plan).filter((change) => {
    const theirs = others.get(change.address)
    return theirs && !excluded.includes(change.address) && undoes(plan, change, theirs)
  })
  const outputs = plan.outputs.filter((one) => isSet(one) && others.has(`output.${one.name}`))
  const departures = changes.map((one) => departure(one, 'The other run has changed it.'))
  await haltOnDepartures(run, [...departures, ...outputs.map(outputDeparture)], WORDING)
}

/** Halts unless `fresh` only does what is left of `first`, which another run made stale. */
export async function requireRemainder(run: StackRun, first: Plan, fresh: Plan): Promise<void> {
  await haltOnDepartures(run, beyond(first, fresh, await usesPlanTime(run)), WORDING)
}

export function beyond(first: Plan, fresh: Plan, usesPlanTime: boolean): Departure[] {
  const keyOf = ({ address, deposed = '' }: ResourceChange) => `${deposed} ${address}`
  const planned = new Map(changesIn(first).map((one) => [keyOf(one), one]))
  const recordsIn = ({ before: values, reason }: ResourceChange): StateRecord[] =>
    values ? [{ values, deposed: false, tainted: reason === 'replace_because_tainted' }] : []
  const changes = changesIn(fresh).flatMap((change) => {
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

/** Whether a change undoes another run's. Only an update of values that it left alone is safe. */
function undoes(plan: Plan, change: ResourceChange, { before, after }: OthersChange): boolean {
  if (change.action === 'no-op') return false
  const [was, is] = [before, after].map((all) => all.find(({ deposed }) => !deposed))
  if (change.action !== 'update' || !was || !is || was.tainted !== is.tainted) return true
  if (textAt(was.values, 'id') !== textAt(is.values, 'id')) return true
  return childrenOf(is.values).some(
    ([name, known]) =>
      !isLeftToProvider(plan, change, [name]) &&
      differences({ known: valueAt(was.values, name) }, { known }).some((path) =>
        touches(change, [name, ...path]),
      ),
  )
}

/** Unknown outputs are ignored: they follow from resources, which are checked separately. */
const isSet = ({ isChanged, isKnown }: OutputChange) => isChanged && isKnown

function departure(change: ResourceChange, why: string): Departure {
  const { action } = listingOf(change)
  const deed = `The new plan would ${action === 'delete' ? 'destroy' : action} it.`
  return { address: change.address, facts: [`${deed} ${why}`] }
}

function outputDeparture({ name }: OutputChange): Departure {
  const facts = ['The new plan would change this output, which the other run has set.']
  return { address: `output.${name}`, facts }
}
