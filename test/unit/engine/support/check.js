import fc from 'fast-check'

const SEED = Number(process.env.PROPERTY_SEED ?? 1)
export const RUNS = Number(process.env.PROPERTY_RUNS ?? 400)

/** Holds `assert` to so many random scenarios. */
export function forAll(scenarios, runs, assert) {
  const options = { seed: SEED, numRuns: Math.ceil(runs), includeErrorInReport: true }
  return fc.assert(fc.asyncProperty(scenarios, assert), options)
}
