import { forAll, RUNS } from './support/check.js'
import { expectPromisesKept } from './support/promises.js'
import { anyScenario, curableScenario, withEachMishap } from './support/scenarios.js'
import { simulate } from './support/simulate.js'

function check(scenarios, runs, assert = () => undefined) {
  return forAll(scenarios, runs, async (scenario) => {
    const ending = await simulate(scenario)
    expectPromisesKept(ending, scenario)
    assert(ending)
  })
}

test('every promise holds, whatever fails', () => check(anyScenario, 3 * RUNS))

test('curable faults in a still world are always recovered', () =>
  check(curableScenario, RUNS, ({ record }) => expect(record.stop).toBeNull()))

const fault = (kind, ms = 3000) => ({ kind, ms })
const stranger = { action: 'create', stranger: true, isListed: true }

test.each([
  [
    'an import, an untaint and a swap',
    {
      resources: [
        { action: 'create', faults: [fault('forgotten')] },
        { action: 'create', faults: [fault('tainted', 9000)] },
      ],
      events: [{ kind: 'takeover', index: 0, afterApply: 1, delayMs: 4000 }],
    },
  ],
  [
    'an adoption that meets a lock, on an old engine',
    { resources: [stranger], backendFaults: [undefined, fault('lock')], isOld: true },
  ],
  [
    'failed updates and unsaved state',
    {
      resources: ['echo', 'lost-reply'].map((kind) => ({
        action: 'update',
        faults: [fault(kind)],
      })),
      backendFaults: [fault('outage')],
    },
  ],
  [
    'a narrowed plan and a slow deletion',
    {
      resources: [
        { action: 'replace', isVolatile: true },
        { action: 'replace', faults: [fault('slow'), fault('lost-reply')] },
      ],
    },
  ],
])('every promise holds with each mishap at each call of %s', async (_, base) => {
  const { mishaps } = await simulate(base)
  expect(mishaps.calls.length).toBeGreaterThan(10)
  for (const scenario of withEachMishap(base, mishaps.calls.length)) {
    expectPromisesKept(await simulate(scenario), scenario)
  }
})
