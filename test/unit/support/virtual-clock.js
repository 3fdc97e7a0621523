/** A clock that jumps to the next timer whenever the code under test has nothing else to do. */
export class VirtualClock {
  #timers = new Set()
  #isRunning = false

  constructor(random = 0.5) {
    this.time = 0
    this.random = () => random
  }

  now() {
    return this.time
  }

  sleep(ms, signal) {
    if (signal?.aborted) return Promise.resolve()
    return new Promise((resolve) => {
      // What rounding leaves of a budget must still take time, or a loop on it would never end.
      const timer = { due: this.time + (ms > 0 ? Math.max(ms, 0.001) : ms) }
      timer.ring = () => {
        this.#timers.delete(timer)
        signal?.removeEventListener('abort', timer.ring)
        resolve()
      }
      signal?.addEventListener('abort', timer.ring)
      this.#timers.add(timer)
      void this.#run()
    })
  }

  async #run() {
    if (this.#isRunning) return
    this.#isRunning = true
    for (;;) {
      await new Promise(setImmediate)
      const [next] = [...this.#timers].sort((a, b) => a.due - b.due)
      if (!next) break
      this.time = Math.max(this.time, next.due)
      next.ring()
    }
    this.#isRunning = false
  }
}
