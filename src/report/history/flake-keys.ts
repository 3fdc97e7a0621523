import { stableParts } from '../../diagnose/volatile.js'
import { cached } from '../../support/lazy.js'
import type { HistoryLine, PastFailure } from './format.js'

/**
 * Tells which failures of these runs are one flake: those of one fingerprint and one test. A run may
 * not know the test, and earlier releases kept none. Such a failure goes with the only test that has
 * had its fingerprint, unless some run had both.
 */
export function flakeKeys(
  runs: readonly Pick<HistoryLine, 'failures'>[],
): (failure: PastFailure) => string {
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

/** A subtest is named at run time, perhaps with a random id. A function's name never is. */
function steady(test: string): string {
  return test.replace(/(?<=^Test\w*\/).+/s, (subtest) => stableParts(subtest).join('*'))
}
