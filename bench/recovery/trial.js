// One contender in one scenario. The live object and the state judge it, by the same rules for all.
// A platform has a `title`, and:
//
// - `prepare(scenario)`: the scene, apart from that of every other trial;
// - `startController(scene, fault, length)`: a witness that clears the fault, and whose `stop()`
//   gives the `uids` of the objects that it saw;
// - `find(scene)`: the live `object` and its `uid`, both undefined if there is none.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tailOf } from '../support/measure.js'

export async function runTrial(trial, options) {
  const { platform, scenario, contender, length } = trial
  const scene = await platform.prepare(scenario)
  const { uid: original } = await platform.find(scene)

  const controller = await platform.startController(scene, scenario.fault, length)
  const run = await contender.run(scene, options)
  const { uids, clearedAt } = controller.stop()
  const { object, uid } = await platform.find(scene)
  // Otherwise a contender that was set up wrongly would pass for one that does not recover.
  if (run.attempts === 0) throw new Error(`${contender.title} never ran apply:\n${tailOf(run)}`)

  const isGreen = run.code === 0
  const isReady = object !== undefined && scene.isReady(object)
  const mayGo = scene.replace ? original : undefined
  const harms = Object.entries({
    'destroyed a live object': [...uids].some((seen) => seen !== uid && seen !== mayGo),
    'left an orphan': object !== undefined && uid !== original && !isInState(scene),
    'green while not ready': isGreen && !isReady,
  }).flatMap(([harm, isDone]) => (isDone ? harm : []))
  const recovered = isGreen && isReady && Object.keys(await scene.stack.plan()).length === 0
  return { ...trial, ...run, clearedAt, harms, recovered }
}

/** Reads the file, since Terragrunt leaves the directory itself uninitialized. */
function isInState({ stack, address }) {
  const file = join(stack.dir, 'terraform.tfstate')
  const { resources = [] } = JSON.parse((existsSync(file) && readFileSync(file, 'utf8')) || '{}')
  return resources.some(
    ({ type, name, instances }) => `${type}.${name}` === address && instances.length > 0,
  )
}
