// What it costs to keep hundreds of tainted objects in one run.
import { startHttpBackend } from '../test/e2e/support/backend.js'
import { createScriptedStack } from '../test/lab/index.js'
import { count, megabytes, seconds } from './support/figures.js'
import { timeTarget } from './support/large-input.js'
import { assertSucceeded, measureAction } from './support/measure.js'
import { table } from './support/page.js'
import { withoutTuning } from './support/stack.js'

const MOST_CPU_SECONDS = 10

export async function untaint(options) {
  const runs = []
  for (const size of options.quick ? [2, 8] : [200, 800]) runs.push(await keep(size, options))
  const rows = runs.map((run) => ({
    'Tainted objects': count(run.size),
    'Terraform processes': count(run.commands.length),
    'Whole run': seconds(run.seconds),
    "Action's CPU time": seconds(run.usage.cpuSeconds),
    "Action's peak memory": megabytes(run.usage.megabytes),
  }))
  const { size, usage } = runs.at(-1)
  const measure = `The action's CPU time to untaint ${count(size)} objects`
  return {
    tables: [table(rows)],
    targets: [timeTarget(measure, usage.cpuSeconds, MOST_CPU_SECONDS)],
  }
}

async function keep(size, options) {
  const backend = await startHttpBackend()
  const main = `resource "lab_thing" "many" {
    count = ${size}
    name  = "thing-\${count.index}"
  }`
  const script = { attributes: { status: { computed: true } } }
  const files = { 'backend.tf': backend.block, 'main.tf': main }
  const stack = withoutTuning(await createScriptedStack({ script, files }))
  await stack.apply()
  const state = JSON.parse(backend.state)
  for (const instance of state.resources[0].instances) instance.status = 'tainted'
  backend.state = JSON.stringify(state)
  for (const object of stack.objects.values()) object.status = 'active'

  const run = await measureAction(stack, { keep: 'lab_thing.many' }, options)
  assertSucceeded(run, 'recovered')
  if (stack.calls().length !== size) throw new Error('An object was replaced.')
  if (backend.state.includes('"tainted"')) throw new Error('An object is still tainted.')
  return { size, ...run }
}
