// One throttled update in a stack whose refresh takes long: how soon each contender is green.
import { setTimeout as sleep } from 'node:timers/promises'
import { createScriptedStack } from '../test/lab/index.js'
import { plain, retryLoop } from './recovery/contenders.js'
import { count, median, range, seconds, times } from './support/figures.js'
import { assertSucceeded, measureAction } from './support/measure.js'
import { table } from './support/page.js'
import { withoutTuning } from './support/stack.js'

const READ_MS = 400
const SHARE_OF_LOOP = 0.5
/** The resource that fails, and the one that it depends on. */
const IN_PLAY = 2

const CONTENDERS = [
  {
    title: 'tf-recover',
    run: ({ stack }, options) => measureAction(stack, {}, options),
    outcome: 'recovered',
  },
  retryLoop,
  { ...plain, title: 'Plain Terraform, with no fault', isSpared: true },
]

export async function retry(options) {
  const size = options.quick ? 30 : 300
  const runs = CONTENDERS.map(() => [])
  for (let round = 0; round < (options.repeats ?? (options.quick ? 1 : 3)); round++) {
    for (const [index, contender] of CONTENDERS.entries())
      runs[index].push(await trial(contender, size, options))
  }
  const timesOf = runs.map((some) => some.map((run) => run.seconds))
  const readsOf = runs.map((some) => Math.max(...some.map(({ reads }) => reads)))
  const rows = CONTENDERS.map(({ title }, index) => ({
    Contender: title,
    Runs: runs[index].length,
    'Time to green': `${seconds(median(timesOf[index]))} (${range(timesOf[index], seconds)})`,
    Reads: count(readsOf[index]),
  }))
  const share = median(timesOf[0]) / median(timesOf[1])
  const targets = [
    {
      measure: 'Time to green, against the retry loop',
      ...{ target: `at most ${SHARE_OF_LOOP}×`, result: times(share), met: share <= SHARE_OF_LOOP },
    },
    {
      measure: `Reads, of ${size} resources`,
      target: `each once, and the ${IN_PLAY} in play again`,
      ...{ result: count(readsOf[0]), met: readsOf[0] <= size + IN_PLAY },
    },
  ]
  return { tables: [table(rows)], targets, server: 'a stand-in provider' }
}

const configuration = (size, version) => `
  resource "lab_thing" "idle" {
    count = ${size - IN_PLAY}
    name  = "idle-\${count.index}"
  }
  resource "lab_thing" "base" { name = "base" }
  resource "lab_thing" "app" {
    name  = "app"
    value = "\${lab_thing.base.id} ${version}"
  }`

async function trial({ title, run, outcome, isSpared }, size, options) {
  let reads = 0
  const script = {
    async read() {
      reads++
      await sleep(READ_MS)
    },
    update(_, { attempt }) {
      if (attempt === 1 && !isSpared) throw new Error('updating thing: 429 Too Many Requests')
    },
  }
  const stack = await createScriptedStack({ script, files: { 'main.tf': configuration(size, 1) } })
  await stack.apply()
  stack.write({ 'main.tf': configuration(size, 2) })

  const result = await run({ stack: withoutTuning(stack) }, options)
  assertSucceeded(result, outcome)
  if (stack.objects.get('app').value !== 'base 2') throw new Error(`${title} left the old value.`)
  const commands = result.commands.map(({ name, start, end }) => `${name} ${seconds(end - start)}`)
  console.error(`${title}: ${seconds(result.seconds)}; ${commands.join(', ')}`)
  return { ...result, reads }
}
