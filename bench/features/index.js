// How tf-recover's own time and memory grow with the input of each feature, through each way in.
import { join } from 'node:path'
import { maxBy } from 'es-toolkit/array'
import { count, megabytes, seconds, times } from '../support/figures.js'
import { memoryTarget } from '../support/large-input.js'
import { measureAction, measureCli, tailOf } from '../support/measure.js'
import { table } from '../support/page.js'
import { CASES } from './cases.js'

const GROWTH = 10
const MOST_MEGABYTES = 1000

const WAYS_IN = {
  Action: measureAction,
  CLI(stack, { command = 'apply', ...inputs }, options) {
    const flags = Object.entries(inputs).flatMap(([name, values]) =>
      values === true ? `--${name}` : [values].flat().map((value) => `--${name}=${value}`),
    )
    if (command !== 'plan') flags.push('--auto-approve')
    const summary = join(stack.workspace, 'summary.md')
    return measureCli(stack, [command, ...flags, '--summary-file', summary], options)
  },
  Shim(stack, { command = 'apply', ...inputs }, options) {
    const run = `terraform init; terraform ${command} -auto-approve`
    return measureAction(stack, { command: 'run', run, 'max-attempts': 1, ...inputs }, options)
  },
}

export async function features(options) {
  const results = []
  for (const feature of CASES) {
    const sizes = options.quick ? [2] : [feature.usual, feature.usual * GROWTH]
    for (const through of feature.through) {
      const runs = []
      for (const size of sizes) runs.push(await measure(feature, through, size, options))
      results.push({ ...feature, through, runs })
    }
  }
  return { tables: [table(results.map(rowOf))], targets: targetsOf(results), server: 'stand-ins' }
}

async function measure({ title, perform }, through, size, options) {
  const total = { size, cpuSeconds: 0, megabytes: 0, othersSeconds: 0 }
  async function run(stack, inputs, { codes = [0], says, times: least = 1 }) {
    const result = await WAYS_IN[through](stack, inputs, options)
    const { code, log, usage, allCpuSeconds } = result
    if (!codes.includes(code) || log.split(says).length <= least) {
      const ending = `exited with ${code}, and was to say "${says}" ${least}×`
      throw new Error(`${title}: the ${through} run ${ending}:\n${tailOf(result)}`)
    }
    total.cpuSeconds += usage.cpuSeconds
    total.megabytes = Math.max(total.megabytes, usage.megabytes)
    total.othersSeconds += allCpuSeconds - usage.cpuSeconds
  }
  await perform(size, run)
  console.error(`features: ${title}, ${through}, ${size}: ${seconds(total.cpuSeconds)} of CPU`)
  return total
}

function rowOf({ title, unit, through, runs }) {
  const each = (figure, show) => runs.map((run) => show(run[figure])).join(' → ')
  return {
    Feature: title,
    Input: `${each('size', count)} ${unit}`,
    Through: through,
    'Own CPU time': each('cpuSeconds', seconds),
    "Terraform's CPU time": each('othersSeconds', seconds),
    'Own peak memory': each('megabytes', megabytes),
  }
}

function targetsOf(results) {
  const growthOf = ({ runs }) => runs.at(-1).cpuSeconds / runs[0].cpuSeconds
  const steepest = maxBy(results, growthOf)
  const runs = results.flatMap((result) => result.runs)
  return [
    {
      measure: `Growth of own CPU time on ${GROWTH} times the input, in any row`,
      target: `at most ${GROWTH}×`,
      result: `${times(growthOf(steepest))} (${steepest.title})`,
      met: growthOf(steepest) <= GROWTH,
    },
    memoryTarget('Own peak memory in any row', runs, MOST_MEGABYTES),
  ]
}
