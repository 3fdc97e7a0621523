import { Budget } from '../../../src/runtime/budget.js'
import { VirtualClock } from '../support/virtual-clock.js'

const never = new AbortController().signal

async function pausesOf(totalMs, retries) {
  const clock = new VirtualClock()
  const budget = new Budget(totalMs, clock)
  const pauses = []
  for (let left = retries; left > 0; left--) {
    pauses.push(budget.nextPauseMs(left))
    await budget.spend(never, (signal) => clock.sleep(pauses.at(-1), signal))
  }
  return pauses
}

test.each([
  [600_000, 7],
  [600_000, 2],
  [10_000, 7],
  [3_600_000, 50],
])('blind pauses start short and span %i ms in %i retries', async (totalMs, retries) => {
  const pauses = await pausesOf(totalMs, retries)
  expect(pauses[0]).toBeLessThanOrEqual(5000)
  expect(Math.min(...pauses)).toBeGreaterThan(0)
  expect(pauses.reduce((sum, ms) => sum + ms)).toBeCloseTo(totalMs)
})

test('a single retry does not take the whole budget', async () => {
  expect(await pausesOf(600_000, 1)).toEqual([30_000])
})

test('waits that overlap count once, and are cut off when the budget ends', async () => {
  const clock = new VirtualClock()
  const budget = new Budget(10_000, clock)
  await budget.spend(never, () => Promise.all([clock.sleep(3000), clock.sleep(4000)]))
  expect(budget.remainingMs).toBe(6000)
  await budget.spend(never, (signal) => clock.sleep(60_000, signal))
  expect([clock.now(), budget.remainingMs]).toEqual([10_000, 0])
})

test('so do waits that are begun apart', async () => {
  const clock = new VirtualClock()
  const budget = new Budget(10_000, clock)
  const wait = (ms) => budget.spend(never, (signal) => clock.sleep(ms, signal))
  await Promise.all([wait(4000), clock.sleep(3000).then(() => wait(3000))])
  expect(budget.remainingMs).toBe(4000)
  await Promise.all([wait(3000), clock.sleep(2000).then(() => wait(60_000))])
  expect([clock.now(), budget.remainingMs]).toEqual([10_000, 0])
})

test('a cancellation ends a wait at once', async () => {
  const clock = new VirtualClock()
  await new Budget(10_000, clock).spend(AbortSignal.abort(), (signal) => clock.sleep(5000, signal))
  expect(clock.now()).toBe(0)
})
