import { linkSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { runRecorded } from '../../../../src/runtime/run.js'
import { runJob } from '../../../../src/engine/job.js'
import { parseSettings } from '../../../../src/settings/settings.js'
import { VirtualClock } from '../../support/virtual-clock.js'
import { Mishaps } from './mishaps.js'
import { simulatedPlatforms } from './platform.js'
import { simulatedStack } from './stack.js'
import { CREDENTIAL, World } from './world.js'

const HERE = fileURLToPath(new URL('.', import.meta.url))
const ignore = () => undefined

/**
 * Runs the real engine's `apply` on a simulated world, and returns all as it ended. The
 * ledger is also kept as the scenario's `ledgerFile`, if it has one.
 */
export async function simulate(scenario, arrange = ignore) {
  const { maxAttempts = 8, budgetSeconds = 60, ledgerFile } = scenario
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
  const host = {
    log,
    env: { API_TOKEN: CREDENTIAL },
    cancel: cancel.signal,
    forceStop: never.signal,
  }
  let scratch
  arrange(world)
  const record = await runRecorded(parseSettings(inputs, HERE), host, clock, (run) => {
    scratch = run.runtime.scratch.directory
    if (ledgerFile) linkSync(path.join(scratch, readdirSync(scratch)[0]), ledgerFile)
    const stack = simulatedStack(world, mishaps, run.runtime, ended.signal)
    const platforms = simulatedPlatforms(world, mishaps)
    return runJob({ ...run, stack, platforms }).finally(() => ended.abort())
  })
  return { record, world, mishaps, scratch, log: lines.join('\n') }
}
