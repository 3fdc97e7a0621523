import type { LeftLock } from '../terraform/cli/launch.js'
import type { HeldLock } from '../terraform/state/lock-info.js'

/**
 * Whether a lock is one that a command of this run left: it was there, under our name, while that
 * command was seen to hold the lock, and there is only one. Age proves nothing, nor does the name
 * alone: hosted runners share theirs.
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
