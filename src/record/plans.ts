// A run has one plan for each stage. The report joins them into one, and lists the stages too.
import type { LedgerEvent } from './events.js'
import type { PlannedChange, PlanRecord, RunRecord, Stage } from './record.js'

/** Splits the events by stage. A run without stages gives one group. */
export function byStage(events: readonly LedgerEvent[]): LedgerEvent[][] {
  const stages: LedgerEvent[][] = [[]]
  for (const event of events) {
    stages.at(-1)?.push(event)
    if (event.type === 'stage-ended') stages.push([])
  }
  return stages
}

export function plansOf(parts: readonly LedgerEvent[][]): Pick<RunRecord, 'plan' | 'stages'> {
  const [first = null, ...later] = parts.map(planOf)
  const plans = [first, ...later.map((plan) => plan && withoutRepeats(plan))]
  return {
    plan: plans.reduce((all, next) => (all && next ? joinPlans(all, next) : all)),
    stages: parts.flatMap((part, index) => stageOf(part, plans[index] ?? null)),
  }
}

function planOf(events: readonly LedgerEvent[]): PlanRecord | null {
  const plan = events.reduce<PlanRecord | null>((last, event) => {
    if (event.type === 'plan-adopted') return event.plan
    if (event.type === 'plan-cut-short' && last) return { ...last, ...event.listing }
    if (event.type !== 'plan-completed' || !last) return last
    return { ...last, changes: last.changes.map((one) => ({ ...one, done: true })) }
  }, null)
  return plan && withProgress(plan, events)
}

/** Marks the changes that were done before the run and, if the plan has no final result, so far. */
function withProgress(plan: PlanRecord, events: readonly LedgerEvent[]): PlanRecord {
  const isSummedUp = events.some(
    ({ type }) => type === 'plan-completed' || type === 'plan-cut-short',
  )
  const [earlier, completed] = [new Set<string>(), new Set<string>()]
  const [spared, updated] = [new Set<string>(), new Set<string>()]
  for (const event of events) {
    if (event.type === 'found-kept' && event.isSpared) spared.add(event.address)
    if (event.type === 'operation-begun' && event.action === 'update') updated.add(event.address)
    if (event.type === 'found-done') earlier.add(`${!event.deposed} ${event.address}`)
    if (event.type === 'operation-ended' && event.outcome === 'complete' && !isSummedUp) {
      completed.add(`${event.action} ${event.address}`)
    }
  }
  const changes = plan.changes.map((one): PlannedChange => {
    const { action, address, reason } = one
    if (action === 'replace' && spared.has(address)) return { ...one, done: false, kept: true }
    if (earlier.has(`${reason !== 'deposed'} ${address}`))
      return { ...one, done: true, earlier: true }
    const isDone = completed.has(`${action === 'replace' ? 'create' : action} ${address}`)
    return isDone ? { ...one, done: true } : one
  })
  const kept = changes.filter((one) => one.kept)
  const toChange = plan.toChange + kept.filter(({ address }) => updated.has(address)).length
  const toDestroy = Math.max(0, plan.toDestroy - kept.length)
  return { ...plan, changes, toAdd: plan.toAdd - kept.length, toChange, toDestroy }
}

function stageOf(events: readonly LedgerEvent[], plan: PlanRecord | null): Stage[] {
  const planned = events.findLast((event) => event.type === 'stage-planned')
  if (!planned || !plan) return []
  const { toAdd, toChange, toDestroy } = plan
  const done = events.some(({ type }) => type === 'plan-completed')
  return [{ number: planned.number, toAdd, toChange, toDestroy, done, deferred: planned.deferred }]
}

/** Drops changes that an earlier stage made. A later plan repeats them if they never converge. */
function withoutRepeats(plan: PlanRecord): PlanRecord {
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

function joinPlans(first: PlanRecord, next: PlanRecord): PlanRecord {
  // A difference on an object that an earlier stage wrote is not drift.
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
