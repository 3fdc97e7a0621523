import { forAll, RUNS } from './support/check.js'
import { repairFails, terraformDies, terraformDiesOnce } from './support/deaths.js'
import {
  expectPromisesKept,
  PROMISES_AFTER_DEATH,
  PROMISES_IF_REPAIR_FAILS,
} from './support/promises.js'
import { simulate } from './support/simulate.js'

async function check(scenario) {
  const ending = await simulate(scenario)
  expectPromisesKept(ending, scenario, PROMISES_AFTER_DEATH)
  return ending
}

test('every promise holds wherever Terraform dies, or fails to unlock', () =>
  forAll(terraformDies, RUNS / 2, async (scenario) => void (await check(scenario))))

test('no harm is done, and what is left is named, if the repair fails too', () =>
  forAll(repairFails, RUNS / 2, async (scenario) => {
    expectPromisesKept(await simulate(scenario), scenario, PROMISES_IF_REPAIR_FAILS)
  }))

test('one death, with nothing else wrong, is always recovered', () =>
  forAll(terraformDiesOnce, RUNS / 4, async (scenario) => {
    expect((await check(scenario)).record.stop).toBeNull()
  }))

test.each([
  ['another holder', 'another', 2],
  ['a namesake that took it later', 'namesake', 2],
  ['a namesake on this machine, when ours was never seen to get it', 'namesake', 0],
])('the lock of %s is left alone, and its ID is given', async (_, kind, after) => {
  const { record, world } = await check({
    resources: [{ action: 'create' }],
    backendFaults: [{ kind: 'death', after, lock: { kind, ms: 1e9 } }],
  })

  expect(record.stop).toMatchObject({ class: 'state-lock' })
  expect(JSON.stringify(record)).toMatch(new RegExp(`unlock: \\W*${world.lock.id}`))
})

test.each([
  ['BeforeCreate', 1],
  ['AfterCreate', 3],
])('an action that is cut off at %s stops the run, which names it', async (trigger, after) => {
  const { record } = await check({
    resources: [{ action: 'create', trigger }],
    backendFaults: [{ kind: 'death', after, isMade: true }],
  })

  expect(record.failures.map(({ refusalCode }) => refusalCode)).toContain('action-cut-off')
  expect(record.stop.message).toContain('action.lab_call.r0')
})

test('a death on the last attempt ends the run, with the finished work in state', async () => {
  const { record } = await check({
    resources: [{ action: 'create' }, { action: 'create', after: 0 }],
    backendFaults: [{ kind: 'death', after: 2 }],
    maxAttempts: 1,
  })

  expect(record).toMatchObject({ attempts: 1, stop: { code: 'no-attempt-left' } })
})
