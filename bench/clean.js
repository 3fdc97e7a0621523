// What tf-recover costs when nothing fails.
import { configMap } from '../test/e2e/support/objects.js'
import { cluster } from '../test/lab/index.js'
import { cellsOf, compare, ratioTarget } from './support/by-hand.js'
import { count } from './support/figures.js'
import { table } from './support/page.js'
import { createPlainStack } from './support/stack.js'

const CASES = [
  { size: 20, repeats: 11, limit: 1.2 },
  { size: 500, repeats: 9, limit: 1.1 },
]

export async function clean(options) {
  const [rows, targets] = [[], []]
  for (const { size, repeats, limit } of options.quick ? [{ ...CASES[0], repeats: 1 }] : CASES) {
    const title = `Clean apply of ${count(size)} resources`
    const runs = await compare(title, () => stackOf(size), options.repeats ?? repeats, options)
    rows.push({ ConfigMaps: count(size), ...cellsOf(runs, 'seconds') })
    targets.push(ratioTarget(`${title}, against by hand`, runs, 'seconds', limit))
  }
  return { tables: [table(rows)], targets }
}

async function stackOf(size) {
  const each = { name: '"map-${count.index}"', more: `count = ${size}` }
  const main = configMap(await cluster.namespace(), 'many', each)
  return createPlainStack({ files: { 'main.tf': main } })
}
