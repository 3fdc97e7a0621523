import type { FailureClass } from '../diagnose/types.js'
import type { FailureRef } from './events.js'
import type { Ledger } from './ledger.js'

/** A failure that has not been recovered. */
export interface Standing extends FailureRef {
  class: FailureClass
  isStopped: boolean
}

export function standingFailures({ events }: Ledger): Standing[] {
  const standing = new Map<number, Standing>()
  for (const event of events) {
    if (event.type === 'failure-recovered') standing.delete(event.id)
    if (event.type === 'failure-seen') {
      const { id, address, phase } = event
      standing.set(id, { id, address, phase, class: event.class, isStopped: false })
    }
    const known = 'phase' in event && 'id' in event ? standing.get(event.id) : undefined
    if (known && event.type === 'failure-judged') known.class = event.class
    if (known && event.type === 'failure-stopped') known.isStopped = true
  }
  return [...standing.values()]
}

/** Notes as recovered those that `isOver` picks, unless they have ended the run. */
export function noteRecovered(ledger: Ledger, isOver: (failure: Standing) => boolean): void {
  for (const failure of standingFailures(ledger)) {
    if (!failure.isStopped && isOver(failure)) ledger.about(failure, { type: 'failure-recovered' })
  }
}
