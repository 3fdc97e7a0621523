import type { Flake } from '../../record/record.js'
import { flakeKeys } from './flake-keys.js'
import type { HistoryLine, PastFailure } from './format.js'

export type Run = Pick<
  HistoryLine,
  'id' | 'startedAt' | 'label' | 'outcome' | 'seconds' | 'commit' | 'runUrl' | 'failures'
>

interface Observation {
  key: string
  time: number
  firstSeen: Flake['firstSeen']
}

/** The earliest run that had each failure of `wanted`. Runs may come in any order. */
export class FirstSeenIndex {
  readonly keyOf: (failure: PastFailure) => string
  readonly keys: Set<string>
  /** In the order in which they were read, which tells apart those of the same time. */
  private readonly earliest = new Map<string, Observation>()

  constructor(wanted: readonly Run[]) {
    this.keyOf = flakeKeys(wanted)
    this.keys = new Set(wanted.flatMap(({ failures }) => failures.map(this.keyOf)))
  }

  note({ startedAt: at, commit, runUrl, failures }: Run): void {
    const time = Date.parse(at)
    for (const key of failures.map(this.keyOf)) {
      if (!this.keys.has(key) || time >= (this.earliest.get(key)?.time ?? Infinity)) continue
      this.earliest.delete(key)
      this.earliest.set(key, { key, time, firstSeen: { at, commit, runUrl } })
    }
  }

  /** The oldest first. */
  inOrder(): Observation[] {
    return [...this.earliest.values()].sort((a, b) => a.time - b.time)
  }
}
