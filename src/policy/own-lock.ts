import type { LeftLock } from '../terraform/cli/launch.js'
import type { HeldLock } from '../terraform/state/lock-info.js'

/**
 * Whether a lock is one that a command of this run left. It is `ours` if it was there, under our
 * name, while that command was seen to hold the lock: there is only one. Age proves nothing.
 * It is `likely` if the command was never seen to get it, so that a neighbour may have.
 */
export function whoseLock(
  { who, operation, created }: HeldLock,
  left: readonly LeftLock[],
  ownHolder: string,
): 'ours' | 'likely' | 'another' {
  if (who !== ownHolder || created === undefined) return 'another'
  const fitting = left.filter(
    (one) => one.operation === operation && one.from <= created && created <= one.until,
  )
  if (fitting.length === 0) return 'another'
  return fitting.some(({ wasHeld }) => wasHeld) ? 'ours' : 'likely'
}
