import { sortBy } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import { RULES } from '../../diagnose/rules/index.js'
import { advice, wordAdvice } from '../../messages/advice.js'
import type { Flake, Trends } from '../../record/record.js'
import { cached } from '../../support/lazy.js'
import { FirstSeenIndex, type Run } from './first-seen.js'
import type { PastFailure } from './format.js'

/** How many of each label's latest runs count. */
export const WINDOW = 30

/** What each built-in rule advises from an error's text alone. */
const GENERAL = new Set(RULES.map((rule) => wordAdvice(advice('by-rule', rule.advice)).text))

type Mark = Flake['labels'][number]['trend'][number]

interface Tally {
  latest: PastFailure
  test?: string
  /** The latest occurrence among those with the most useful fix. */
  advised: PastFailure
  runs: number
  seconds: number
  trends: Map<string, Mark[]>
}

/**
 * Ranks the failures of `runs` (given oldest first) by frequency, then by time lost. `observations`
 * may already include earlier runs.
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
    const length = lengths.get(label) ?? 0
    const remaining = failures.filter(({ recovered }) => !recovered).length
    for (const one of failures) {
      const tally = cached(tallies, observations.keyOf(one), (): Tally => {
        return { latest: one, advised: one, runs: 0, seconds: 0, trends: new Map() }
      })
      const trend = cached(tally.trends, label, () => Array<Mark>(length).fill('absent'))
      if (trend[place] === 'absent') tally.runs++
      if (trend[place] !== 'failed') trend[place] = one.recovered ? 'recovered' : 'failed'
      tally.latest = one
      tally.test = one.test ?? tally.test
      if (worthOf(one) >= worthOf(tally.advised)) tally.advised = one
      // A recovery costs its own time. A failed run's time is split among its unrecovered failures.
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

/** Ranks a fix's usefulness. Old lines lack `isLasting`, but a recovery's fix is always lasting. */
function worthOf({ fix, recovered, isLasting = recovered }: PastFailure): number {
  if (fix === null) return 0
  if (!isLasting) return 1
  return GENERAL.has(fix) ? 2 : 3
}

function flakeOf(tally: Tally, firstSeen: Flake['firstSeen']): Flake {
  const { latest, test, advised, runs, seconds, trends } = tally
  const labels = [...trends].map(([label, trend]) => ({ label, trend }))
  return {
    fingerprint: latest.fingerprint,
    ...(test && { test }),
    ...pick(latest, ['address', 'class', 'rule', 'message']),
    fix: advised.fix,
    runs,
    firstSeen,
    secondsLost: Math.round(10 * seconds) / 10,
    labels: sortBy(labels, ['label']),
  }
}
