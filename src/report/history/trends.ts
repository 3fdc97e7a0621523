import type { Flake, Trends } from '../../record/record.js'
import { cached } from '../../support/lazy.js'
import { FirstSeenIndex, type Run } from './first-seen.js'
import { betterFix } from './fixes.js'
import type { PastFailure } from './format.js'

/** How many of each label's latest runs count. */
export const WINDOW = 30

type Trend = Flake['labels'][number]['trend']

interface Tally {
  latest: PastFailure
  test?: string
  /** The occurrence with the best fix. */
  advised: PastFailure
  runs: number
  seconds: number
  trends: Map<string, Trend>
}

/**
 * The failures of the runs that count, which are given oldest first: the most frequent first, then
 * the most costly. `observations` may already know of earlier runs.
 */
export function trendsOf(runs: readonly Run[], observations = new FirstSeenIndex(runs)): Trends {
  const lengths = new Map<string, number>()
  for (const { label } of runs) lengths.set(label, (lengths.get(label) ?? 0) + 1)

  const tallies = new Map<string, Tally>()
  const places = new Map<string, number>()
  for (const run of runs) {
    observations.note(run)
    const { label, failures } = run
    const place = places.get(label) ?? 0
    places.set(label, place + 1)
    const remaining = failures.filter(({ recovered }) => !recovered).length
    for (const one of failures) {
      const tally = cached(tallies, observations.keyOf(one), (): Tally => {
        return { latest: one, advised: one, runs: 0, seconds: 0, trends: new Map() }
      })
      const trend = cached(tally.trends, label, () => absentFrom(lengths.get(label) ?? 0))
      if (trend[place] === 'absent') tally.runs++
      if (trend[place] !== 'failed') trend[place] = one.recovered ? 'recovered' : 'failed'
      tally.latest = one
      tally.test = one.test ?? tally.test
      tally.advised = betterFix(tally.advised, one)
      // A recovery costs its own time. A run that fails is lost whole, to the failures that remained.
      tally.seconds += one.recovered ? one.seconds : run.seconds / remaining
    }
  }

  const flakes = observations.inOrder().flatMap(({ key, firstSeen }) => {
    const tally = tallies.get(key)
    return tally ? flakeOf(tally, firstSeen) : []
  })
  flakes.sort((a, b) => b.runs - a.runs || b.secondsLost - a.secondsLost)
  const count = (outcome: string) => runs.filter((run) => run.outcome === outcome).length
  return {
    labels: [...lengths.keys()].sort(),
    outcomes: { clean: count('clean'), recovered: count('recovered'), failed: count('failed') },
    flakes,
  }
}

function absentFrom(length: number): Trend {
  return Array.from({ length }, () => 'absent')
}

function flakeOf(tally: Tally, firstSeen: Flake['firstSeen']): Flake {
  const { latest, test, advised, runs, seconds, trends } = tally
  const { fingerprint, address, class: kind, rule, message } = latest
  const labels = [...trends]
    .map(([label, trend]) => ({ label, trend }))
    .sort((a, b) => (a.label < b.label ? -1 : 1))
  const secondsLost = Math.round(10 * seconds) / 10
  return {
    fingerprint,
    ...(test && { test }),
    address,
    class: kind,
    rule,
    message,
    fix: advised.fix,
    runs,
    firstSeen,
    secondsLost,
    labels,
  }
}
