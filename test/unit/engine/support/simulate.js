import { linkSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { ProviderReader } from '../../../../src/engine/observe/provider-reader.js'
import { finishJob } from '../../../../src/engine/run/finish.js'
import { runJob } from '../../../../src/engine/run/job.js'
import { ledgerFileIn } from '../../../../src/record/ledger-file.js'
import { Halt } from '../../../../src/runtime/runtime.js'
import { withRules } from '../../../../src/runtime/rules.js'
import { runRecorded } from '../../../../src/runtime/run.js'
import { parseSettings } from '../../../../src/settings/settings.js'
import { VirtualClock } from '../../support/virtual-clock.js'
import { Commands } from './commands.js'
import { Life } from './life.js'
import { Mishaps } from './mishaps.js'
import { simulatedPlatforms } from './platform.js'
import { simulatedStack } from './stack.js'
import { CREDENTIAL, World } from './world.js'

const HERE = fileURLToPath(new URL('.', import.meta.url))
const ignore = () => undefined

export function worldOf(scenario) {
  const clock = new VirtualClock()
  // A lock that is dated 0 has no date.
  const world = new World(clock, scenario)
  world.work(1)
  return world
}

/**
 * Runs the real engine's `apply` on a simulated world, and returns all as it ended. The
 * ledger is also kept as the scenario's `ledgerFile`, if it has one.
 */
export function simulate(scenario, arrange = ignore) {
  const world = worldOf(scenario)
  arrange(world)
  return simulateRun(world, scenario)
}

/** Each of the scenario's `kills` ends one process of the run, and the next is to finish it. */
export async function simulateRun(world, scenario, inputs = {}) {
  const { maxAttempts = 8, budgetSeconds = 60, kills = [] } = scenario
  const listed = world.resources.filter(({ isListed }) => isListed)
  const given = {
    command: 'apply',
    adopt: listed.map(({ address }) => address).join('\n'),
    'max-attempts': String(maxAttempts),
    'recovery-timeout': String(budgetSeconds),
    ...inputs,
  }
  const run = { world, settings: parseSettings(given, HERE), lines: [], crashes: [] }
  const before = world.processes.size
  const earlierOrphans = world.resources.filter(({ isOrphaned }) => isOrphaned)
  const first = await simulateProcess(run, scenario, kills[0])
  const processes = [first]
  const { applies } = world
  while (!processes.at(-1).record) {
    processes.push(await simulateProcess(run, {}, kills[processes.length], first.scratch))
  }
  if (world.applies > applies) world.breaches.push('applied in a process that was only to finish')
  const { record, ledger } = processes.at(-1)
  const launched = [...world.processes.values()].slice(before)
  const log = run.lines.join('\n')
  return {
    ...first,
    record,
    ledger,
    world,
    processes,
    launched,
    earlierOrphans,
    log,
    crashes: run.crashes,
  }
}

/** It has no `record` if it was killed. */
async function simulateProcess({ world, settings, lines, crashes }, scenario, kill, inherited) {
  const life = new Life(world.clock, kill)
  const [ended, cancel, never] = [1, 2, 3].map(() => new AbortController())
  const mishaps = new Mishaps(world, () => cancel.abort(), scenario)
  const show = (what) => life.isOver || lines.push(JSON.stringify(what))
  const host = {
    log: { group: show, endGroup: ignore, output: show, info: show, progress: show, mask: ignore },
    env: { API_TOKEN: CREDENTIAL },
    cancel: inherited ? AbortSignal.abort() : cancel.signal,
    forceStop: never.signal,
    inherited,
  }
  let scratch, ledger
  const running = runRecorded(settings, host, life.clock, (given) => {
    const run = withRules(given)
    scratch = run.runtime.scratch.directory
    ledger = run.ledger
    if (scenario.ledgerFile) linkSync(ledgerFileIn(scratch), scenario.ledgerFile)
    life.watch(run)
    const commands = new Commands(world, mishaps, run, life)
    const stack = simulatedStack(world, commands, ended.signal, settings.planFile !== undefined)
    const reader = new ProviderReader(run, stack)
    const platforms = simulatedPlatforms(world, mishaps, life.clock, reader, run.records)
    const job = inherited ? finishJob : runJob
    return job({ ...run, stack, platforms, reader, failures: new Map() })
      .catch((error) => {
        if (inherited && !(error instanceof Halt)) crashes.push(error)
        throw error
      })
      .finally(() => ended.abort())
  })
  const record = await Promise.race([running, life.killed])
  ended.abort()
  // What it had set off in the same turn comes to rest.
  if (life.isOver) await new Promise(setImmediate)
  return { record: life.isOver ? undefined : record, mishaps, scratch, ledger, events: life.events }
}
