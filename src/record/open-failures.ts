import type { FailureClass } from '../diagnose/types.js'
import type { FailureRef } from './events.js'
import type { Ledger } from './ledger.js'

/** A failure that has not been recovered. */
export interface OpenFailure extends FailureRef {
  class: FailureClass
  isStopped: boolean
}

export function openFailures({ events }: Ledger): OpenFailure[] {
  const open = new Map<number, OpenFailure>()
  for (const event of events) {
    if (event.type === 'failure-recovered') open.delete(event.id)
    if (event.type === 'failure-seen') {
      const { id, address, phase } = event
      open.set(id, { id, address, phase, class: event.class, isStopped: false })
    }
    const known = 'phase' in event && 'id' in event ? open.get(event.id) : undefined
    if (known && event.type === 'failure-judged') known.class = event.class
    if (known && event.type === 'failure-stopped') known.isStopped = true
  }
  return [...open.values()]
}

/** Marks as recovered the open failures that `isOver` selects, unless they stopped the run. */
export function noteRecovered(ledger: Ledger, isOver: (failure: OpenFailure) => boolean): void {
  for (const failure of openFailures(ledger)) {
    if (!failure.isStopped && isOver(failure)) ledger.about(failure, { type: 'failure-recovered' })
  }
}
