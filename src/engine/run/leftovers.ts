// Handles objects that earlier runs left in state. They raise no error, but are recovered like one.
import { traitsOf } from '../../platforms/traits.js'
import { decide } from '../../policy/decide.js'
import { actionIn, intervenes } from '../../policy/model.js'
import { typeOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { Round } from '../act/round.js'
import type { Survey } from '../contract/survey.js'
import { enterResource } from '../decide.js'
import type { Case, Failure } from '../failure.js'
import { observerOf, type Observer } from '../observe/observer.js'
import { isCurrent } from '../observe/plans.js'
import { makesSomething } from '../observe/supplied.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { mayBeTaintedAnew } from './earlier/slow-creates.js'

/** Reads the objects, and records a failure for each that the policy acts on or refuses. */
export async function enterLeftovers(
  run: StackRun,
  observer: Observer,
  changes: readonly ResourceChange[],
  triggerOf: (change: ResourceChange) => Case['trigger'],
): Promise<Failure[]> {
  const failures: Failure[] = []
  for (const status of await observer.ofRecorded(changes)) {
    const { address } = status
    const trigger = triggerOf(status.change)
    const decision = decide(status, trigger, run.settings)
    const { retry } = actionIn(decision, 'allow-retry') ?? {}
    if (retry) run.ledger.append({ type: 'retry-allowed', address, retry })
    else if (intervenes(decision)) {
      failures.push(await enterResource(run, address, { trigger, status, decision, observer }))
    }
  }
  return failures
}

/** Under `resume`, waits for an earlier try's objects. Resolves to whether any needed it. */
export async function awaitEarlierWork(
  run: StackRun,
  observer: Observer,
  { done, tainted }: Survey,
): Promise<boolean> {
  const watchable = done.filter(
    (one) => makesSomething(one) && traitsOf(one.type).abilities(one.type).includes('await-ready'),
  )
  const trigger = { kind: 'earlier-run', change: 'done', isResumed: true } as const
  const failures = await enterLeftovers(
    run,
    observer,
    [...watchable, ...tainted],
    ({ address }) => ({ ...trigger, mayBeDeliberate: mayBeTaintedAnew(run, address) }),
  )
  await new Round(run, 0).act(failures)
  return failures.length > 0
}

/**
 * Finishes in place each object whose operation only had its wait left, but that `saved` would
 * update from scratch. Resolves to their observer, or undefined if none, so `saved` is still valid.
 */
export async function finishLeftovers(run: PlannedRun, saved: SavedPlan) {
  const isResumed = run.settings.stalePlan === 'resume'
  // A failed update may write no state, so the reviewed plan is not stale and shows no sign of it.
  const changes = await unfinishedIn(saved, isResumed && saved.isReviewed)
  if (changes.length === 0 || !(await isCurrent(run, saved))) return undefined
  const observer = await observerOf(run, await saved.details())
  const trigger = { kind: 'earlier-run', change: 'unfinished', isResumed } as const
  const failures = await enterLeftovers(run, observer, changes, () => trigger)
  await new Round(run, 0).act(failures)
  for (const { address } of failures)
    run.ledger.append({ type: 'found-done', address: address ?? '' })
  return failures.length > 0 ? observer : undefined
}

/** The plan's updates of unfinished objects. Avoids reading a plan that cannot have any. */
export async function unfinishedIn(
  saved: SavedPlan,
  mayBeTried: boolean,
): Promise<ResourceChange[]> {
  const canBeUnfinished = (type: string) => 'isUnfinished' in traitsOf(type)
  const mayHave = saved.listing?.some(
    ({ action, address }) => action === 'update' && canBeUnfinished(typeOf(address)),
  )
  if (mayHave === false || saved.hasChanges === false) return []
  const isUnfinished = (type: string, values: unknown) =>
    mayBeTried ? canBeUnfinished(type) : traitsOf(type).isUnfinished?.(values)
  if (await saved.archive()) {
    const { instances } = await saved.priorState()
    if (!instances.some(({ type, values }) => isUnfinished(type, values))) return []
  }
  return (await saved.details()).changes.filter(
    ({ action, type, before, importId, previousAddress }) =>
      action === 'update' &&
      (importId ?? previousAddress) === undefined &&
      isUnfinished(type, before),
  )
}
