// Runs a case under the real engine, with simulated Terraform and a virtual clock.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { VirtualClock } from '../unit/support/virtual-clock.js'
import { without } from './cases.js'
import { BACKEND } from './terraform/plan-file.js'
import { Terraform } from './terraform/terraform.js'
import { configurationOf, inputsOf, rulesOf } from './world/files.js'
import { listOperations } from './world/vendors.js'
import { World } from './world/world.js'

const TOOL = { file: 'terraform', name: 'terraform', version: '1.15.5' }
const START = Date.UTC(2026, 0, 1)
const ignore = () => undefined

/** Readies a directory in which cases can be run, one after another. */
export function prepare(directory) {
  mkdirSync(join(directory, '.terraform'), { recursive: true })
  const settings = JSON.stringify({ backend: BACKEND })
  writeFileSync(join(directory, '.terraform/terraform.tfstate'), settings)
}

/** No case fills the disk or takes a run over, so neither that probe nor the ledger is written. */
function spareDisk(scratch) {
  scratch.isFull = () => false
  const ledger = join(scratch.directory, 'ledger.jsonl')
  rmSync(ledger)
  mkdirSync(ledger)
}

export function worldOf(hostileCase) {
  const clock = Object.assign(new VirtualClock(), { time: START, skip: (ms) => (clock.time += ms) })
  // A journal takes only whole milliseconds, which are all that a real clock gives.
  if (hostileCase.runs) clock.now = () => Math.floor(clock.time)
  return new World(hostileCase, clock)
}

/**
 * One run of the engine in `directory`, whose commands go to `execute`. `show` is given each command,
 * and each line of the log. A `job` takes the place of the run's own. Resolves to the report, and to the text of the state that it offers.
 */
export async function runEngine(engine, directory, world, { execute, show, job, ...more }) {
  const rules = rulesOf(world)
  writeFileSync(join(directory, 'main.tf'), configurationOf(world))
  if (rules) writeFileSync(join(directory, 'rules.yml'), rules)
  const inputs = { ...inputsOf(world), ...(rules && { rules: 'rules.yml' }), ...more.inputs }
  engine.network.answer = (url) => listOperations(world, url)
  engine.machines.set(directory, {
    now: () => world.now,
    execute(invocation) {
      show?.(`$ terraform ${invocation.args.join(' ')}`)
      return execute(invocation)
    },
  })
  const tell = show ? (what) => what && show(what.message ?? what) : ignore
  const host = {
    log: { group: tell, endGroup: ignore, output: tell, info: tell, progress: tell, mask: ignore },
    ...{ env: {}, cancel: new AbortController().signal, forceStop: new AbortController().signal },
    ...{ begun: spareDisk, ...more.host },
  }
  const settings = engine.parseSettings(inputs, directory)
  const report = await engine.runRecorded(settings, host, world.clock, async (run) => {
    const tool = Promise.resolve(TOOL)
    await (job ? job(await engine.connect(run, tool)) : engine.runTerraform(run, tool))
  })
  const { unsavedState } = report
  const unsaved = unsavedState && readFileSync(resolve(directory, unsavedState), 'utf8')
  rmSync(join(directory, 'errored.tfstate'), { force: true })
  return { report, unsaved }
}

export async function runSimulated(engine, directory, hostileCase, show) {
  const world = worldOf(engine.takesRecords ? hostileCase : without('record', hostileCase))
  const terraform = new Terraform(world)
  const execute = (invocation) => world.atOnce(terraform.run(invocation))
  const { report, unsaved } = await runEngine(engine, directory, world, { execute, show })
  return { report, world, ...world.judge.verdict(report, unsaved) }
}
