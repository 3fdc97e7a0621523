import { setImmediate } from 'node:timers/promises'

const TURN_MS = 20

/**
 * Divides long work into turns of the event loop. Signal handlers run only between turns, and
 * awaiting a resolved promise does not end a turn.
 */
export class Pacer {
  private turnStarted = performance.now()

  get isDue(): boolean {
    return performance.now() - this.turnStarted >= TURN_MS
  }

  async pause(): Promise<void> {
    await setImmediate()
    this.turnStarted = performance.now()
  }
}
