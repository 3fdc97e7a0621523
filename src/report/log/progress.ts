import type { Progress } from '../../runtime/log.js'
import { formatDuration } from '../../support/text.js'

export function describeWait({ waitingFor, elapsedSeconds, remainingSeconds }: Progress): string {
  const elapsed = formatDuration(Math.round(elapsedSeconds))
  const remaining = formatDuration(Math.max(0, Math.ceil(remainingSeconds)))
  return `Waiting for ${waitingFor}... [${elapsed} elapsed, up to ${remaining} more]`
}
