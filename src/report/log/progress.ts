import type { Progress } from '../../runtime/log.js'
import { formatDuration } from '../../support/text.js'

const SECONDS_BETWEEN_LINES = 10

export function describeWait({ waitingFor, elapsedSeconds, remainingSeconds }: Progress): string {
  const elapsed = formatDuration(Math.round(elapsedSeconds))
  const remaining = formatDuration(Math.max(0, Math.ceil(remainingSeconds)))
  return `Waiting for ${waitingFor}... [${elapsed} elapsed, up to ${remaining} more]`
}

/** Progress for a log that cannot redraw: a line when a wait starts, then one now and then. */
export function occasionalProgress(print: (line: string) => void): (wait: Progress | null) => void {
  let due = 0
  return (wait) => {
    if (!wait) {
      due = 0
    } else if (Math.round(wait.elapsedSeconds) >= due) {
      due = Math.round(wait.elapsedSeconds) + SECONDS_BETWEEN_LINES
      print(describeWait(wait))
    }
  }
}
