import { forAll, RUNS } from './support/check.js'
import { killed } from './support/deaths.js'
import { expectPromisesKept, PROMISES_AFTER_DEATH } from './support/promises.js'
import { simulate } from './support/simulate.js'

async function check(scenario) {
  const ending = await simulate(scenario)
  expect(ending.processes.length).toBeGreaterThan(1)
  expectPromisesKept(ending, scenario, PROMISES_AFTER_DEATH)
  expect(ending.record.outcome).toBe('failed')
  return ending
}

const fault = (kind, ms = 3000) => ({ kind, ms })
const EACH_ACTION = ['create', 'replace', 'update', 'delete'].map((action) => ({ action }))

const SCENARIOS = [
  [
    'an apply of each kind of change',
    { resources: [{ action: 'create', trigger: 'AfterCreate' }, ...EACH_ACTION.slice(1)] },
  ],
  [
    'an import and an untaint',
    {
      resources: ['forgotten', 'tainted'].map((kind) => ({
        action: 'create',
        faults: [fault(kind)],
      })),
    },
  ],
  [
    'a cancellation with unsaved state',
    {
      resources: EACH_ACTION.slice(0, 2),
      backendFaults: [fault('outage')],
      mishaps: [{ call: 'apply', nth: 1, kind: 'cancel' }],
      interruptAfter: 2,
    },
  ],
  [
    "the recovery from Terraform's death",
    { resources: EACH_ACTION.slice(1), backendFaults: [{ kind: 'death', after: 5, isMade: true }] },
  ],
]

test.each(SCENARIOS)('a run is finished after a kill at each event of %s', async (_, base) => {
  const { events } = await simulate(base)
  expect(events).toBeGreaterThan(20)
  for (let after = 1; after <= events; after++) {
    await check({ ...base, kills: [{ after }] })
    await check({ ...base, kills: [{ after, withTerraform: true, isMade: true }] })
  }
})

test('a run is finished after a kill at each event of the process that was finishing it', async () => {
  const base = { resources: EACH_ACTION.slice(0, 2) }
  const { events } = (await simulate(base)).ledger
  const after = events.findLastIndex(({ type }) => type === 'operation-begun') - 1
  const first = { after, withTerraform: true, isMade: true }
  const { processes } = await check({ ...base, kills: [first] })
  expect(processes[1].mishaps.calls).toEqual(expect.arrayContaining(['release', 'set']))
  for (let later = 1; later <= processes[1].events; later++) {
    await check({ ...base, kills: [first, { after: later }] })
  }
})

test('what a dead Terraform has made is recorded once the next holder lets go of the lock', async () => {
  const { world } = await simulate({
    resources: [{ action: 'create' }],
    backendFaults: [{ kind: 'death', after: 2, lock: { kind: 'another', ms: 7000 } }],
    mishaps: [{ call: 'apply', nth: 1, kind: 'cancel' }],
    interruptAfter: 1,
  })

  expect(world.resources[0].state).toMatchObject({ value: 'new' })
})

test('a run is finished after a kill at any event, whatever else fails', () =>
  forAll(killed, RUNS / 2, async ({ share, kills: [first, ...later], ...base }) => {
    const { events } = await simulate(base)
    await check({
      ...base,
      kills: [{ ...first, after: Math.ceil((events * share) / 100) }, ...later],
    })
  }))
