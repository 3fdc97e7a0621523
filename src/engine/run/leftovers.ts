// What earlier runs have left in state. No error of this run brings it up, but it takes the same path.
import { traitsOf } from '../../platforms/traits.js'
import { decide } from '../../policy/decide.js'
import { actionIn } from '../../policy/model.js'
import { typeOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { Round } from '../act/round.js'
import type { Survey } from '../contract/survey.js'
import { enterResource } from '../decide.js'
import type { Case, Failure } from '../failure.js'
import { observerOf, type Observer } from '../observe/observer.js'
import { isCurrent, priorStateOf } from '../observe/plans.js'
import { makesSomething } from '../observe/supplied.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { mayBeTaintedAnew } from './earlier/slow-creates.js'

/** Reads these, and enters as failures those that the policy has something to do about, or refuses. */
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
    else if (decision.refusal ?? decision.actions[0]) {
      failures.push(await enterResource(run, address, { trigger, status, decision, observer }))
    }
  }
  return failures
}

/** Under `resume`: waits until what an earlier try has made is ready. Resolves to whether anything was not. */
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
 * Finishes in place each object whose operation had only its wait left, and that `saved` would update
 * from the start. Resolves to their observer; undefined if there was none, so that the plan holds.
 */
export async function finishLeftovers(run: PlannedRun, saved: SavedPlan) {
  const isResumed = run.settings.stalePlan === 'resume'
  // A failed update may write no state, so that its reviewed plan is not stale and shows nothing.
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

/** A plan with no such update is not read, which would take a process. */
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
    const { instances } = await priorStateOf(saved)
    if (!instances.some(({ type, values }) => isUnfinished(type, values))) return []
  }
  return (await saved.details()).changes.filter(
    ({ action, type, before, importId, previousAddress }) =>
      action === 'update' &&
      (importId ?? previousAddress) === undefined &&
      isUnfinished(type, before),
  )
}
