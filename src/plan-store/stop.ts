import type { FailureClass } from '../diagnose/types.js'
import type { Reason } from '../messages/reasons.js'
import { failureStop } from '../record/ledger.js'
import { Halt } from '../runtime/runtime.js'

/** Ends the run. The class defaults to `stale-plan`, since the remedy is usually to plan again. */
export function stop(why: Reason, found: FailureClass = 'stale-plan'): Halt {
  return new Halt(failureStop(found, why))
}
