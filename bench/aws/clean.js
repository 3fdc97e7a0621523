// What tf-recover costs when nothing fails, with a provider that is slow to start.
import { startAws } from '../../test/lab/index.js'
import { cellsOf, compare, ratioTarget } from '../support/by-hand.js'
import { table } from '../support/page.js'
import { SERVER } from './platform.js'
import { createLogGroups, SIZE } from './stack.js'

const REPEATS = 5

const FIGURES = [
  { name: 'Wall time', figure: 'seconds', limit: 1.05 },
  { name: 'CPU time', figure: 'allCpuSeconds', limit: 1.1 },
]

export async function cleanAws(options) {
  const aws = await startAws()
  const title = `Clean apply of ${SIZE} AWS resources`
  const repeats = options.repeats ?? (options.quick ? 1 : REPEATS)
  const runs = await compare(title, () => createLogGroups(aws), repeats, options)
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
