import type { LedgerEvent } from './events.js'
import type { PlannedChange, PlanRecord } from './record.js'

/** Marks what was done before the run and, if the run has not summed that up, what it has done so far. */
export function withProgress(plan: PlanRecord, events: readonly LedgerEvent[]): PlanRecord {
  const isSummedUp = events.some(
    ({ type }) => type === 'plan-completed' || type === 'plan-cut-short',
  )
  const [earlier, completed] = [new Set<string>(), new Set<string>()]
  const spared = new Set<string>()
  for (const event of events) {
    if (event.type === 'found-kept' && event.isSpared) spared.add(event.address)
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
  const kept = changes.filter((one) => one.kept).length
  return {
    ...plan,
    changes,
    toAdd: plan.toAdd - kept,
    toDestroy: Math.max(0, plan.toDestroy - kept),
  }
}
