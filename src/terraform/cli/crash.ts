import type { Diagnostic } from '../../diagnose/types.js'
import type { UiEvent } from '../events/events.js'

// When a provider panics, Terraform prints its Go stack and an error for every call in flight.

const LOST_CALL = /^(Plugin did not respond|Request cancelled|Plugin error)$/
const CRASHED = /^The \S+ plugin crashed/

/** The events without the lines of a provider's stack trace. The panic's own line stays. */
export function withoutStackTraces(events: readonly UiEvent[]): UiEvent[] {
  let isInTrace = false
  return events.filter(({ type, message }) => {
    if (type !== 'text') return true
    if (/^goroutine \d+ .*\[/.test(message)) isInTrace = true
    else if (message.startsWith('Error: ')) isInTrace = false
    return !isInTrace && !message.startsWith('Stack trace from the ')
  })
}

/** Merges the errors of a provider crash into one, with the panic line from `stderr` as detail. */
export function asOneCrash(errors: Diagnostic[], stderr: string): Diagnostic[] {
  const crash = errors.find(({ summary }) => CRASHED.test(summary))
  if (!crash) return errors
  const lost = errors.filter(({ summary }) => LOST_CALL.test(summary))
  // With several calls in flight, there is no telling which resource caused the crash.
  const { address, range } = (lost.length === 1 ? lost[0] : undefined) ?? {}
  const detail = /^(panic|fatal error): .*/m.exec(stderr)?.[0] ?? crash.detail
  const others = errors.filter((error) => !CRASHED.test(error.summary) && !lost.includes(error))
  return [{ ...crash, detail, address, range }, ...others]
}
