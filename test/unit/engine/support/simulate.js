import { fileURLToPath } from 'node:url'
import { runInFrame } from '../../../../src/runtime/run.js'
import { runJob } from '../../../../src/engine/job.js'
import { parseSettings } from '../../../../src/settings/settings.js'
import { VirtualClock } from '../../support/virtual-clock.js'
import { Mishaps } from './mishaps.js'
import { simulatedPlatforms } from './platform.js'
import { simulatedStack } from './stack.js'
import { CREDENTIAL, World } from './world.js'

const HERE = fileURLToPath(new URL('.', import.meta.url))
const ignore = () => undefined

/** Runs the real engine's `apply` on a simulated world, and returns all as it ended. */
export async function simulate(scenario, arrange = ignore) {
  const { maxAttempts = 8, budgetSeconds = 60 } = scenario
  const clock = new VirtualClock()
  const world = new World(clock, scenario)
  const listed = world.resources.filter(({ isListed }) => isListed)
  const inputs = {
    command: 'apply',
    adopt: listed.map(({ address }) => address).join('\n'),
    'max-attempts': String(maxAttempts),
    'recovery-timeout': String(budgetSeconds),
  }
  const [ended, cancel, never] = [1, 2, 3].map(() => new AbortController())
  const mishaps = new Mishaps(world, () => cancel.abort(), scenario)
  const lines = []
  const show = (what) => lines.push(JSON.stringify(what))
  const log = {
    group: show,
    endGroup: ignore,
    output: show,
    info: show,
    progress: show,
    mask: ignore,
  }
  const host = { log, env: { API_TOKEN: CREDENTIAL }, cancel: cancel.signal, hurry: never.signal }
  let scratch
  arrange(world)
  const record = await runInFrame(parseSettings(inputs, HERE), host, clock, (frame) => {
    scratch = frame.scratch.directory
    const stack = simulatedStack(world, mishaps, frame, ended.signal)
    const platforms = simulatedPlatforms(world, mishaps)
    return runJob({ ...frame, stack, platforms }).finally(() => ended.abort())
  })
  return { record, world, mishaps, scratch, log: lines.join('\n') }
}
