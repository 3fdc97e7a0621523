// Limits what a stage after the first may do, since nobody has reviewed its plan.
import { difference, uniq } from 'es-toolkit/array'
import { reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import type { Deferred } from '../../../record/record.js'
import type { Path } from '../../../support/json.js'
import { blockOf, parseAddress } from '../../../terraform/address.js'
import { listingOf } from '../../../terraform/plan/listing.js'
import type { Plan, ResourceChange } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { isVolatile } from '../../contract/changes.js'
import { after, at } from '../../contract/compare.js'
import { changesIn } from '../../contract/contract.js'
import { signOfRemoval } from '../../contract/survey.js'
import { haltOnDepartures, type Departure } from '../../failures/departures.js'
import { usesPlanTime } from '../../observe/plans.js'
import type { StackRun } from '../../stack-run.js'
import { isAmong } from './deferred.js'

interface Earlier {
  first: SavedPlan
  /** The addresses that earlier stages have changed. */
  done: ReadonlySet<string>
  /** What the review listed as deferred; undefined if there was no review. */
  reviewed: readonly Deferred[] | undefined
}

const WORDING = {
  rule: 'outside-the-stages',
  reason: 'A later stage would do more than add to the earlier ones.',
  message: 'The plan of a later stage differs from the first.',
}

/** Halts on a forbidden change. Resolves to the addresses whose finished changes would repeat. */
export async function checkLaterStage(run: StackRun, plan: Plan, earlier: Earlier) {
  const { done, reviewed } = earlier
  const hasPlanTime = await usesPlanTime(run)
  const changes = changesIn(plan)
  const graph = await run.stack.sources.dependencies()
  // Schemas are not loaded here, so assume that the provider computes any value that is unset.
  const volatile = changes.filter((one) => {
    const counts = (path: Path) => at(after(one), ...path).known != null
    return done.has(one.address) && isVolatile(one, { counts, usesPlanTime: hasPlanTime })
  })
  const rest = uniq(difference(changes, volatile).map(({ address }) => blockOf(address)))
  // A targeted plan cannot omit a dependency. Without a review, its update may be repeated.
  const isRedone = ({ action, address }: ResourceChange) =>
    !reviewed && action === 'update' && rest.some((one) => graph.of(one).has(blockOf(address)))
  const repeats = volatile.filter((one) => !isRedone(one))
  const departures = difference(changes, repeats).flatMap((change): Departure[] => {
    const objection = objectionTo(change, reviewed)
    return objection ? [{ address: change.address, facts: [objection] }] : []
  })
  for (const { address, trigger } of reviewed ? plan.invocations : []) {
    if (repeats.some((one) => one.address === trigger?.address)) continue
    departures.push({ address, facts: ['It would be invoked, which was not reviewed.'] })
  }
  if (reviewed) departures.push(...(await removedSince(run, earlier.first, changes)))
  const refusal = refuse(reason(reviewed ? 'stage-not-reviewed' : 'stage-destroys'))
  await haltOnDepartures(run, departures, { ...WORDING, refusal })
  return repeats.map(({ address }) => address)
}

/** An old plan that is resumed must not bring back what a newer deploy has taken away. */
async function removedSince(run: StackRun, first: SavedPlan, changes: readonly ResourceChange[]) {
  if (!run.ledger.has('plan-overtaken')) return []
  const old = new Set((await first.priorState()).instances.map((one) => one.address))
  const { instances } = await run.stack.state.read()
  const made = instances.filter(
    ({ address }) => !old.has(address) && parseAddress(address).resource?.mode === 'managed',
  )
  return changes.flatMap(({ address, action }): Departure[] => {
    const fact = action === 'create' && signOfRemoval(address, made)
    return fact ? [{ address, facts: [fact] }] : []
  })
}

function objectionTo(change: ResourceChange, reviewed: Earlier['reviewed']): string | undefined {
  const { action } = listingOf(change)
  const objection = `The new plan would ${action === 'delete' ? 'destroy' : action} it.`
  if (!reviewed) return /^(delete|replace|unknown)$/.test(action) ? objection : undefined
  if (action !== 'create') return objection
  return isAmong(reviewed, change.address) ? undefined : `${objection} The review did not list it.`
}
