import { setImmediate } from 'node:timers/promises'

const TURN_MS = 20

/**
 * Divides long work into turns of the event loop. A signal is served only between two turns, and
 * awaiting a promise does not end one.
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
