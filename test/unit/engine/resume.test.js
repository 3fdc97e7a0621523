import path from 'node:path'
import { directoryWith } from '../support/directory.js'
import { forAll, RUNS } from './support/check.js'
import { curableRerun, rerun } from './support/deaths.js'
import { plan } from './support/plan.js'
import { expectPromisesKept, PROMISES_AFTER_DEATH } from './support/promises.js'
import { simulateRun, worldOf } from './support/simulate.js'
import { requestedIn } from './support/stack.js'

// A simulated plan file only names a plan that the world keeps.
const INPUTS = {
  'plan-file': path.join(directoryWith({ tfplan: 'reviewed' }), 'tfplan'),
  'stale-plan': 'resume',
}

/** Reviews a plan, and resolves to how each try of it ends. */
async function check(scenario) {
  const world = worldOf(scenario)
  world.plans.set('reviewed', plan(world, { replace: requestedIn(world) }).plan)
  const endings = []
  for (const { deploy, ...one } of scenario.tries) {
    world.nextTry()
    if (deploy && !world.outage) world.deploy(deploy)
    const ending = await simulateRun(world, one, INPUTS)
    expectPromisesKept(ending, { ...scenario, try: endings.length }, PROMISES_AFTER_DEATH)
    endings.push(ending)
  }
  return endings
}

test('every promise holds however often a reviewed plan is run again, and whatever is merged', () =>
  forAll(rerun, RUNS / 2, async (scenario) => void (await check(scenario))))

test('a re-run finishes what is left, and one more is green and does nothing', () =>
  forAll(curableRerun, RUNS / 4, async (scenario) => {
    const [, second, third] = await check(scenario)
    expect([second.record.stop, third.record.stop]).toEqual([null, null])
    expect(third.launched.flatMap(({ events }) => events)).toEqual([])
    expect(third.record.plan.changes.filter(({ done }) => !done)).toEqual([])
  }))
