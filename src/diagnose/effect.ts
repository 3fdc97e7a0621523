// Tells from an error's text what the write that failed did to its object. The class says why it
// failed, and this says what may be done about it, so only positive evidence makes it `refused`.
import { isInconsistent } from './classify.js'
import { fullMessage, isProvisionerError, oneLine } from './message.js'
import type { Diagnostic, Effect, FailureClass } from './types.js'

export interface FailedWrite {
  class: FailureClass
  operation?: string
  resourceType?: string
}

export function effectOf(diagnostic: Diagnostic, { class: found }: FailedWrite): Effect {
  if (isProvisionerError(diagnostic) || isInconsistent(diagnostic)) return 'accepted'
  if (found === 'wait-timeout' || /waiting|polling/.test(oneLine(fullMessage(diagnostic))))
    return 'accepted'
  return found === 'transient' || found === 'unknown' ? 'unknown' : 'refused'
}
