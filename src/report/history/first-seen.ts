import type { Flake } from '../../record/record.js'
import { flakeKeys } from './flake-keys.js'
import type { HistoryLine, PastFailure } from './format.js'

export type Run = Pick<
  HistoryLine,
  'id' | 'startedAt' | 'label' | 'outcome' | 'seconds' | 'commit' | 'runUrl' | 'failures'
>

interface Observation {
  time: number
  /** Tells apart those of the same time: the one that was read first came first. */
  order: number
  firstSeen: Flake['firstSeen']
}

/** The earliest run that had each failure of `wanted`. Runs may come in any order. */
export class FirstSeenIndex {
  readonly keyOf: (failure: PastFailure) => string
  private readonly earliest = new Map<string, Observation | undefined>()
  private count = 0

  constructor(wanted: readonly Run[]) {
    this.keyOf = flakeKeys(wanted)
    for (const { failures } of wanted) {
      for (const key of failures.map(this.keyOf)) this.earliest.set(key, undefined)
    }
  }

  get isEmpty(): boolean {
    return this.earliest.size === 0
  }

  note({ startedAt: at, commit, runUrl, failures }: Run): void {
    const time = Date.parse(at)
    for (const key of failures.map(this.keyOf)) {
      if (!this.earliest.has(key)) continue
      if (time >= (this.earliest.get(key)?.time ?? Infinity)) continue
      const firstSeen = { at, commit, runUrl }
      this.earliest.set(key, { time, order: this.count++, firstSeen })
    }
  }

  /** The oldest first. */
  inOrder(): ({ key: string } & Observation)[] {
    return [...this.earliest]
      .flatMap(([key, observation]) => (observation ? { key, ...observation } : []))
      .sort((a, b) => a.time - b.time || a.order - b.order)
  }
}
