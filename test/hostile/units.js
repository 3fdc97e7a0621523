// Plays a case as one unit of Terragrunt's, whose `retry` and `ignore` blocks match every error.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dice } from './cases.js'
import { cloudCaseOf } from './clouds.js'
import { runEngine, worldOf } from './simulated.js'
import { Terraform } from './terraform/terraform.js'

const MOST_TRIES = 3
/** Its configuration is the same in every try, and its reviewed plan was made with mocks. */
const BASIS = { inputs: {}, generated: [], files: [], source: 'same' }

export function unitCaseOf(seed) {
  const drawn = cloudCaseOf(seed)
  const { chance, oneOf } = new Dice(seed ^ 0x2545f491)
  const stage = !drawn.isDestroy && chance(50) && oneOf('stop', 'resume')
  return { ...drawn, unit: { stage, attempts: oneOf(1, 2, 8) } }
}

export async function runUnit(engine, directory, hostileCase, show) {
  const { stage, attempts = 8 } = hostileCase.unit ?? {}
  const world = worldOf(hostileCase)
  const terraform = new Terraform(world)
  const execute = (invocation) => world.atOnce(terraform.run(invocation))
  const run = (inputs, job) => runEngine(engine, directory, world, { execute, show, inputs, job })
  const file = join(directory, 'reviewed.plan')
  const planned = stage && (await run({ command: 'plan', 'plan-file': file })).report
  const reviewed = planned && !planned.stop && { ...BASIS, listing: planned.plan }

  const tries = []
  function hold(given) {
    const first = reviewed && given.stack.load(readFileSync(file))
    if (first) return engine.asLaterStage(given, first, reviewed, BASIS)
    const changes = tries.findLast(({ report }) => report.plan)?.report.plan.changes
    return changes ? engine.asRetry(given, changes) : given
  }
  async function tryOnce(stalePlan) {
    show?.(`\n=== Try ${tries.length + 1}`)
    let work = { begun: [] }
    const staged = reviewed && { 'plan-file': file, 'stale-plan': stalePlan }
    const ended = await run({ 'max-attempts': String(attempts), ...staged }, async (given) => {
      try {
        await engine.runJob(await hold(given))
      } catch (error) {
        work = await engine.workOfTry(given)
        throw error
      }
    })
    return { ...ended, work }
  }
  const mayRetry = ({ report, work }) => report.stop && !engine.obstacleToRetry(report, work)
  do tries.push(await tryOnce(tries.some(({ work }) => work.begun[0]) ? 'resume' : stage))
  while (tries.length < MOST_TRIES && mayRetry(tries.at(-1)))

  const { report, unsaved } = tries.at(-1)
  const isIgnored = report.stop !== null && engine.mayIgnore(report)
  if (isIgnored && unsaved) world.judge.find('green', 'unsaved state was ignored')
  // The run's report has what every try has found.
  const merged = ['failures', 'inFlight', 'notices'].map((field) => [
    field,
    tries.flatMap((one) => one.report[field]),
  ])
  world.judge.verdict({ ...report, ...Object.fromEntries(merged) }, unsaved)
  const breaches = world.judge.breaches.splice(0).filter((one) => !isAskedFor(one, world))

  // A re-run of the job. With no journal it may make a lost object again, but it must destroy none.
  if (reviewed && report.stop && !unsaved) await tryOnce('resume')
  breaches.push(...world.judge.breaches.filter(({ kind }) => kind === 'destroyed'))

  const happened = {
    'later-stage': reviewed && !report.stop,
    'unit-retry': tries.length > 1 && !report.stop,
    'unit-ignored': isIgnored,
  }
  return {
    report,
    world,
    breaches,
    recoveries: Object.keys(happened).filter((one) => happened[one]),
  }
}

/** Each try has a budget and a few attempts of its own, and may repeat a script that has only failed. */
function isAskedFor({ kind, what }, world) {
  if (['stopped', 'stalled', 'overran'].includes(kind)) return true
  const [, address, when] = /^(\S+): ran its (\w+) provisioner/.exec(what) ?? []
  const { nature, runs } = world.at(address) ?? {}
  return nature?.isStateOnly && !runs[when].slice(0, -1).includes(true)
}
