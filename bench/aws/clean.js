// What tf-recover costs when nothing fails, with a provider that is slow to start.
import { AWS_PROVIDER, startAws, unique } from '../../test/lab/index.js'
import { cellsOf, compare, ratioTarget } from '../support/by-hand.js'
import { table } from '../support/page.js'
import { withoutTuning, withWholeProvider } from '../support/stack.js'
import { SERVER } from './platform.js'

const SIZE = 10
const REPEATS = 5

const FIGURES = [
  { name: 'Wall time', figure: 'seconds', limit: 1.05 },
  { name: 'CPU time', figure: 'allCpuSeconds', limit: 1.1 },
]

export async function cleanAws(options) {
  const aws = await startAws()
  const createStack = () => {
    const main = `resource "aws_cloudwatch_log_group" "many" {
      count = ${SIZE}
      name  = "${unique('app')}-\${count.index}"
    }`
    const env = withWholeProvider('aws', AWS_PROVIDER)
    return withoutTuning(aws.createStack({ attached: false, env, files: { 'main.tf': main } }))
  }
  const title = `Clean apply of ${SIZE} AWS resources`
  const repeats = options.repeats ?? (options.quick ? 1 : REPEATS)
  const runs = await compare(title, createStack, repeats, options)
  return {
    tables: [
      table(FIGURES.map(({ name, figure }) => ({ Figure: name, ...cellsOf(runs, figure) }))),
    ],
    targets: FIGURES.map(({ name, figure, limit }) =>
      ratioTarget(`${title}, against by hand: ${name}`, runs, figure, limit),
    ),
    server: SERVER,
  }
}
