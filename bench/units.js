// How time and memory grow with the number of Terragrunt units.
import { execFileSync } from 'node:child_process'
import { createUnits, data } from '../test/e2e/support/terragrunt.js'
import { megabytes, seconds } from './support/figures.js'
import { assertSucceeded, measureAction, measureScript } from './support/measure.js'
import { table } from './support/page.js'
import { withoutTuning } from './support/stack.js'

const POLL_MS = 250

export async function units(options) {
  const runs = []
  for (const count of options.quick ? [2, 4] : [10, 50]) runs.push(await measure(count, options))
  const rows = runs.map((run) => ({
    Units: String(run.count),
    'Terragrunt alone': seconds(run.alone),
    'With tf-recover': seconds(run.seconds),
    'CPU time of all processes': seconds(run.allCpuSeconds),
    'Peak memory of all processes': megabytes(run.allMegabytes),
    "Action's CPU time": seconds(run.cpuSeconds),
    "Action's peak memory": megabytes(run.megabytes),
  }))
  const [few, many] = runs
  const most = many.count / few.count
  const growth = (measure, of) => {
    const times = of(many) / of(few)
    return {
      measure: `${measure}, from ${few.count} units to ${many.count}`,
      target: `at most ${most}×`,
      result: `${times.toFixed(2)}×`,
      met: times <= most,
    }
  }
  const targets = [
    growth('The time that tf-recover adds', (run) => run.seconds - run.alone),
    growth('Peak memory of all processes', (run) => run.allMegabytes),
    growth("The action's peak memory", (run) => run.megabytes),
  ]
  return { tables: [table(rows)], targets, server: 'no server' }
}

async function measure(count, options) {
  const each = Array.from({ length: count }, (_, index) => [`unit-${index}`, [data('it')]])
  const create = () => withoutTuning(createUnits(Object.fromEntries(each)))
  const alone = await measureScript(create(), 'terragrunt run --all --non-interactive -- apply')
  assertSucceeded(alone)

  let allMegabytes = 0
  const poll = setInterval(() => (allMegabytes = Math.max(allMegabytes, megabytesBelow())), POLL_MS)
  const run = await measureAction(create(), { tool: 'terragrunt' }, options).finally(() =>
    clearInterval(poll),
  )
  assertSucceeded(run, 'clean')
  if (run.outputs['to-add'] !== String(count)) throw new Error('Not every unit was applied.')
  return { count, alone: alone.seconds, ...run, ...run.usage, allMegabytes }
}

/** The resident memory of the action and all that it has started. Shared pages count in each. */
function megabytesBelow() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
  const isAction = ([, parent, , ...words]) =>
    parent === String(process.pid) && words.at(-1)?.endsWith('action.js')
  const family = new Set(table.filter(isAction))
  for (const [pid] of family) for (const one of table) if (one[1] === pid) family.add(one)
  return [...family].reduce((sum, [, , kibibytes]) => sum + (kibibytes * 1024) / 1e6, 0)
}
