import type { Flake } from '../../record/record.js'
import type { HistoryLine } from './format.js'

export type Run = Pick<
  HistoryLine,
  'id' | 'startedAt' | 'label' | 'outcome' | 'seconds' | 'commit' | 'runUrl' | 'failures'
>

interface Sighting {
  time: number
  /** Tells apart those of the same time: the one that was read first came first. */
  order: number
  firstSeen: Flake['firstSeen']
}

/** The earliest run that had each failure of `wanted`. Runs may come in any order. */
export class FirstSightings {
  private readonly earliest = new Map<string, Sighting | undefined>()
  private count = 0

  constructor(wanted: readonly Run[]) {
    for (const { failures } of wanted) {
      for (const { fingerprint } of failures) this.earliest.set(fingerprint, undefined)
    }
  }

  get isEmpty(): boolean {
    return this.earliest.size === 0
  }

  note({ startedAt: at, commit, runUrl, failures }: Run): void {
    const time = Date.parse(at)
    for (const { fingerprint } of failures) {
      if (!this.earliest.has(fingerprint)) continue
      if (time >= (this.earliest.get(fingerprint)?.time ?? Infinity)) continue
      const firstSeen = { at, commit, runUrl }
      this.earliest.set(fingerprint, { time, order: this.count++, firstSeen })
    }
  }

  /** The oldest first. */
  inOrder(): ({ fingerprint: string } & Sighting)[] {
    return [...this.earliest]
      .flatMap(([fingerprint, sighting]) => (sighting ? { fingerprint, ...sighting } : []))
      .sort((a, b) => a.time - b.time || a.order - b.order)
  }
}
