import { reason, type Reason } from '../messages/reasons.js'
import type { Hazard, PrintedError, Trace } from './exchange/messages.js'

/** What the calls of one run of a suite left behind, less what later destroys removed. */
export class Traces {
  private readonly calls: Trace[]

  /** `sent` is oldest first. */
  constructor(sent: readonly Trace[]) {
    const ended = new Set(sent.flatMap(({ id, isOver }) => (isOver ? id : [])))
    this.calls = sent.filter(({ id, isOver }) => isOver ?? !ended.has(id))
  }

  /** The errors of calls that passed through. Their hazards, not their text, decide on a rerun. */
  get captured(): PrintedError[] {
    return this.calls.flatMap(({ errors }) => errors)
  }

  /** Whether any call suppressed a provisioner's output. The suite's own log may not show that. */
  get hasSuppressed(): boolean {
    return this.calls.some(({ hasSuppressed }) => hasSuppressed)
  }

  /** Why the suite must not be run again, whichever of its tests have failed. */
  get obstacle(): Reason | undefined {
    for (const call of this.calls) {
      const hazard = call.hazards.find((one) => !one.isMinor && !this.isOver(call, one))
      if (hazard) return reason('rerun-hazard', call.directory, hazard.fact)
    }
    return undefined
  }

  /** Whether a later destroy has removed what a call's failure at this address has left. */
  isUndone(id: string, address: string | null): boolean {
    const call = this.calls.find((one) => one.id === id)
    const own = call?.hazards.filter((one) => one.address === address && !one.isRepeat) ?? []
    return call !== undefined && own.length > 0 && own.every((one) => this.isOver(call, one))
  }

  private isOver(call: Trace, { isInState }: Hazard): boolean {
    if (!isInState || call.lineage === undefined) return false
    const later = this.calls.slice(this.calls.indexOf(call) + 1)
    return later.some(
      (one) => one.hasEmptied && one.lineage === call.lineage && one.directory === call.directory,
    )
  }
}
