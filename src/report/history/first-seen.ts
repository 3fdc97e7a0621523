import { stableParts } from '../../diagnose/volatile.js'
import type { Flake } from '../../record/record.js'
import { cached } from '../../support/lazy.js'
import type { HistoryLine, PastFailure } from './format.js'

/** As much of a line as trends need. */
export type Run = Omit<HistoryLine, 'version' | 'command' | 'attempts' | 'engine' | 'providers'>

interface Observation {
  key: string
  time: number
  firstSeen: Flake['firstSeen']
}

/** The earliest run that had each failure of `wanted`. Runs may come in any order. */
export class FirstSeenIndex {
  readonly keyOf: (failure: PastFailure) => string
  readonly keys: Set<string>
  /** Kept in the order of reading, which breaks ties between runs with the same time. */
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

/**
 * Returns a function that gives a failure's flake key: its fingerprint and its test. A failure with
 * no test (unknown, or from an older release) joins the only test that has had its fingerprint,
 * unless some run had both.
 */
function flakeKeys(runs: readonly Run[]): (failure: PastFailure) => string {
  const tests = new Map<string, Set<string>>()
  for (const { failures } of runs) {
    const unnamed = new Set(failures.flatMap((one) => (one.test ? [] : one.fingerprint)))
    for (const { fingerprint, test } of failures) {
      if (!test) continue
      const known = cached(tests, fingerprint, () => new Set<string>()).add(steady(test))
      if (unnamed.has(fingerprint)) known.add('')
    }
  }
  return ({ fingerprint, test }) => {
    if (test) return `${fingerprint} ${steady(test)}`
    const known = tests.get(fingerprint)
    return known?.size === 1 ? [fingerprint, ...known].join(' ') : fingerprint
  }
}

/** Removes random IDs from a subtest's name. A test function's own name is fixed. */
function steady(test: string): string {
  return test.replace(/(?<=^Test\w*\/).+/s, (subtest) => stableParts(subtest).join('*'))
}
