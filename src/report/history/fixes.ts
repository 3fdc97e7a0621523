import { RULE_SETS } from '../../diagnose/rules/index.js'
import type { PastFailure } from './format.js'

/** What each built-in rule advises from an error's text alone. */
const GENERAL = new Set(RULE_SETS.flatMap(({ rules }) => rules.map(({ advice }) => advice)))

/** Of two occurrences of a flake, the one that knew more of how to end it; otherwise the later. */
export function betterFix(earlier: PastFailure, later: PastFailure): PastFailure {
  return worthOf(later) >= worthOf(earlier) ? later : earlier
}

/** Earlier releases did not write `isLasting`, but a recovered failure has no other kind of fix. */
function worthOf({ fix, recovered, isLasting = recovered }: PastFailure): number {
  if (fix === null) return 0
  if (!isLasting) return 1
  return GENERAL.has(fix) ? 2 : 3
}
