import { cleanUp } from '../test/lab/cleanup.js'
import { startCluster } from '../test/lab/index.js'
import { SECTIONS } from './sections.js'
import { describeMachine } from './support/machine.js'
import { renderSection, writeSection } from './support/page.js'

/** Prints each section as it ends. Resolves to whether all ran and met their targets. */
export async function run(options) {
  const problems = []
  try {
    // Never one that is already running: whatever else uses it would be in the figures.
    process.env.TF_RECOVER_CLUSTER = (await startCluster()).describeIn()
    for (const name of options.sections) {
      const found = await runSection(name, options).catch((error) => {
        console.error(error)
        return ['it broke off with the error above']
      })
      problems.push(...found.map((problem) => `${name}: ${problem}`))
    }
  } finally {
    await cleanUp()
  }
  for (const problem of problems) console.error(problem)
  return problems.length === 0
}

async function runSection(name, options) {
  const started = performance.now()
  const { tables, targets, server } = await SECTIONS[name](options)
  const machine = await describeMachine(options.node, server)
  const markdown = await renderSection({ tables, targets, machine })
  console.log(`## ${name}${options.quick ? ' (quick: not a measurement)' : ''}\n\n${markdown}`)
  console.error(`${name} took ${Math.round((performance.now() - started) / 1000)} s.\n`)
  if (options.write) writeSection(name, markdown)
  const missed = options.quick ? [] : targets.filter(({ met }) => !met)
  return missed.map(({ measure }) => `missed "${measure}"`)
}
