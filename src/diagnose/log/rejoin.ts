import { fullMessage } from '../message.js'
import type { Found } from './text-diagnostic.js'

// Without a box, an "Error:" line in a detail reads like the next error. But Terraform sorts what
// it prints: warnings first, then errors without a location, then the rest. So whatever has no
// location and comes straight after an error that has one is a part of that error.

/** What Terraform prints apart from a run's errors, and what a next command may fail with at once. */
const STANDS_ALONE =
  /\b(?:state|backend|workspaces?|lock file|plugins|plan file|saved plan|output .{1,200} not found)\b/i

/** Whether the last diagnostic was cut at an "Error:" line that may be part of its own text. */
export function mayGoOn(held: readonly Found[]): boolean {
  return held.at(-1)?.isCut === true && held.some(hasDetailAfterLocation)
}

/** Joins the pieces into errors. One with no location stays separate unless `isAccountedFor`. */
export function rejoin(pieces: readonly Found[], isAccountedFor: boolean): Found[] {
  const whole: Found[] = []
  for (const piece of pieces) {
    const last = whole.at(-1)
    const { severity, summary, address, range } = piece.diagnostic
    const isBare = !address && !range && !STANDS_ALONE.test(summary)
    const belongs = piece.isQuoted ?? (isBare && (isAccountedFor || severity === 'warning'))
    if (belongs && last?.isCut && hasDetailAfterLocation(last)) {
      const label = severity === 'error' ? 'Error' : 'Warning'
      const detail = `${last.diagnostic.detail}\n\n${label}: ${fullMessage(piece.diagnostic)}`
      const diagnostic = { ...last.diagnostic, detail }
      whole.splice(-1, 1, { ...last, diagnostic, isCut: piece.isCut })
    } else if (severity === 'error') whole.push(piece)
  }
  return whole
}

function hasDetailAfterLocation({ diagnostic }: Found): boolean {
  return (diagnostic.range ?? diagnostic.address) !== undefined && diagnostic.detail !== ''
}
