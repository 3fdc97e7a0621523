import { playHostile } from '../support/hostile.js'

const { pinned, found, recoveries } = playHostile('--terragrunt', '--cases=200')

test("a unit's retries, ignored errors and later stages do no harm in a hostile cloud", () => {
  expect([...found, ...Object.entries(pinned).filter(([, breaches]) => breaches[0])]).toEqual([])
})

test.each(['later-stage', 'unit-retry', 'unit-ignored'])('some cases end by: %s', (recovery) => {
  expect(recoveries[recovery]).toBeGreaterThan(0)
})
