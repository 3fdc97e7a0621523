import type { Clock } from '../support/clock.js'

/** How much longer each backoff pause is than the one before. */
const GROWTH = 2.4
const SHORTEST_MS = 500
const LONGEST_FIRST_MS = 5000
const LONGEST_ONLY_MS = 30_000
const JITTER = 0.2

/** The time that a run may spend on waits, and on retries that fail. Waits that overlap count once. */
export class Budget {
  private spentMs = 0
  private reservedMs = 0
  private pauses = 0
  private waits = 0
  /** When the first of the waits that are running began. */
  private since = 0

  constructor(
    readonly totalMs: number,
    private readonly clock: Clock,
  ) {}

  get remainingMs(): number {
    const runningMs = this.waits > 0 ? this.clock.now() - this.since : 0
    return Math.max(0, this.totalMs - this.spentMs - runningMs)
  }

  /** Runs a wait, with a signal that aborts when the budget runs out or `cancel` aborts. */
  async spend<T>(cancel: AbortSignal, wait: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.waits++ === 0) this.since = this.clock.now()
    const over = new AbortController()
    const finished = new AbortController()
    void this.clock.sleep(this.remainingMs, finished.signal).then(() => over.abort())
    try {
      return await wait(AbortSignal.any([cancel, over.signal]))
    } finally {
      finished.abort()
      if (--this.waits === 0) this.spentMs += this.clock.now() - this.since
    }
  }

  /** Counts time that was wasted, such as on a retry that failed. */
  charge(ms: number): void {
    this.spentMs += Math.max(0, ms)
  }

  /** Keeps this much out of the next pause, for the retry that follows it. */
  reserve(ms: number): void {
    this.reservedMs = ms
  }

  /**
   * The next backoff pause, for when there is no object to watch. The first is short, since most
   * faults are brief. The rest grow so that the last of `retriesLeft` comes as the budget ends.
   */
  nextPauseMs(retriesLeft: number): number {
    const isFirst = this.pauses++ === 0
    const spareMs = Math.max(0, this.remainingMs - this.reservedMs)
    const share = (GROWTH - 1) / (GROWTH ** retriesLeft - 1)
    // With very many retries each share is tiny, so a minimum keeps them from all going at once.
    const least = Math.min(SHORTEST_MS * this.pauses, spareMs / retriesLeft)
    const most = isFirst ? (retriesLeft === 1 ? LONGEST_ONLY_MS : LONGEST_FIRST_MS) : Infinity
    const pause = Math.min(Math.max(spareMs * share, least), most)
    return retriesLeft === 1 ? pause : pause * (1 - JITTER * this.clock.random())
  }
}
