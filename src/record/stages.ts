// A staged run has a plan for each stage. Its report has them as one, and the stages beside it.
import type { LedgerEvent } from './events.js'
import type { PlanRecord, Stage } from './record.js'

/** The events of each stage. A run with no stages has one. */
export function byStage(events: readonly LedgerEvent[]): LedgerEvent[][] {
  const stages: LedgerEvent[][] = [[]]
  for (const event of events) {
    stages.at(-1)?.push(event)
    if (event.type === 'stage-ended') stages.push([])
  }
  return stages
}

export function stageOf(events: readonly LedgerEvent[], plan: PlanRecord | null): Stage[] {
  const planned = events.findLast((event) => event.type === 'stage-planned')
  if (!planned || !plan) return []
  const { toAdd, toChange, toDestroy } = plan
  const done = events.some(({ type }) => type === 'plan-completed')
  return [{ number: planned.number, toAdd, toChange, toDestroy, done, deferred: planned.deferred }]
}

/** Without the work of earlier stages, which a later plan has again if every plan does. */
export function withoutRepeats(plan: PlanRecord): PlanRecord {
  const count = (action: string) =>
    plan.changes.filter((one) => one.earlier && one.action === action).length
  return {
    ...plan,
    toAdd: plan.toAdd - count('replace'),
    toChange: plan.toChange - count('update'),
    toDestroy: plan.toDestroy - count('replace'),
    changes: plan.changes.filter(({ earlier }) => !earlier),
  }
}

export function joinPlans(first: PlanRecord, next: PlanRecord): PlanRecord {
  // What differs on an object that this run has just written is no drift.
  const known = new Set([...first.changes, ...(first.drift ?? [])].map(({ address }) => address))
  const later = next.drift?.filter(({ address }) => !known.has(address)) ?? []
  return {
    ...first,
    ...(later.length > 0 && { drift: [...(first.drift ?? []), ...later] }),
    hasChanges: first.hasChanges || next.hasChanges,
    toAdd: first.toAdd + next.toAdd,
    toChange: first.toChange + next.toChange,
    toDestroy: first.toDestroy + next.toDestroy,
    changes: [...first.changes, ...next.changes],
    diff: first.diff && next.diff ? `${first.diff}\n\n${next.diff}` : (first.diff ?? next.diff),
  }
}
