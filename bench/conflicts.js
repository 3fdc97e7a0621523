// Whether the work of a recovery grows with the number of objects that are in the way.
import * as k8s from '../test/e2e/support/objects.js'
import { cluster } from '../test/lab/index.js'
import { seconds } from './support/figures.js'
import { assertSucceeded, measureAction } from './support/measure.js'
import { table } from './support/page.js'
import { createPlainStack } from './support/stack.js'

const MOST_PROCESSES = 7

const KINDS = [
  { title: 'ConfigMaps, patched', declare: k8s.configMap, create: k8s.createConfigMap, inputs: {} },
  {
    title: 'Secrets, adopted',
    declare: k8s.secret,
    create: k8s.createSecret,
    inputs: { adopt: '*' },
  },
]

export async function conflicts(options) {
  const size = options.quick ? 3 : 50
  const rows = []
  const targets = []
  for (const kind of KINDS) {
    const one = await recover(kind, 1, options)
    const many = await recover(kind, size, options)
    for (const run of [one, many]) {
      rows.push({
        Objects: kind.title,
        Conflicts: run.size,
        Attempts: run.attempts,
        'Terraform processes': run.commands.length,
        Time: seconds(run.seconds),
      })
    }
    if (kind === KINDS[0]) targets.push(processTarget(one))
    const more = many.commands.length - one.commands.length
    targets.push({
      measure: `${size} conflicts: ${kind.title}`,
      target: 'one retry, and no more processes than for one conflict',
      result: `retries: ${many.attempts - 1}; further processes: ${more}`,
      met: many.attempts <= 2 && more <= 0,
    })
  }
  return { tables: [table(rows)], targets }
}

function processTarget({ commands }) {
  return {
    measure: 'Terraform processes in a run with one recovery',
    target: `at most ${MOST_PROCESSES}`,
    result: `${commands.length}: ${commands.map(({ name }) => name).join(', ')}`,
    met: commands.length <= MOST_PROCESSES,
  }
}

async function recover({ declare, create, inputs }, size, options) {
  const namespace = await cluster.namespace()
  for (let index = 0; index < size; index++) await create(namespace, `taken-${index}`)
  const each = { name: '"taken-${count.index}"', more: `count = ${size}` }
  const stack = createPlainStack({ files: { 'main.tf': declare(namespace, 'taken', each) } })

  const run = await measureAction(stack, inputs, options)
  assertSucceeded(run, 'recovered')
  const pending = Object.keys(await stack.plan())
  if (pending.length > 0) throw new Error(`The next plan still changes ${pending.join(', ')}.`)
  return { ...run, size }
}
