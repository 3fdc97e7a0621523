/** What a process that has been killed waits for. */
export const NEVER = new Promise(() => undefined)

/**
 * One process of tf-recover. With a `kill`, it ends right `after` that many events of its own, and
 * `withTerraform` if the command that is running is to die too. Its code cannot be stopped, so from
 * then on it writes nothing, and whatever it asks of the world is never answered.
 */
export class Life {
  isOver = false
  /** How many events it has entered in the ledger. */
  events = 0
  #end = new AbortController()

  constructor(clock, kill) {
    this.kill = kill
    const sleep = async (ms, signal) => {
      await clock.sleep(ms, AbortSignal.any([this.#end.signal, ...(signal ? [signal] : [])]))
      if (this.isOver) await NEVER
    }
    this.clock = kill ? { now: () => clock.now(), random: clock.random, sleep } : clock
    this.killed = new Promise((resolve) => this.#end.signal.addEventListener('abort', resolve))
  }

  get hasTakenTerraform() {
    return this.isOver && this.kill.withTerraform === true
  }

  /** It listens after the ledger's file does, so the last event is in that. */
  watch({ ledger, runtime: { scratch } }) {
    ledger.follow(() => {
      if (++this.events !== this.kill?.after) return
      this.isOver = true
      scratch.reserve()
      ledger.append = scratch.dispose = () => undefined
      this.#end.abort()
    })
  }
}
