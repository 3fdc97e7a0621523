import type { LeftLock } from '../terraform/cli/launch.js'
import type { HeldLock } from '../terraform/state/lock-info.js'

/**
 * Whether one of the commands in `left` left this lock. The lock must name us, and date from when
 * that command is known to have held the state's only lock. Age proves nothing, nor does the name
 * alone, because hosted runners share theirs.
 */
export function isOwnLock(
  { who, operation, created }: HeldLock,
  left: readonly LeftLock[],
  ownHolder: string,
): boolean {
  if (who !== ownHolder || created === undefined) return false
  return left.some(
    (one) =>
      one.wasHeld && one.operation === operation && one.from <= created && created <= one.until,
  )
}
