// What it costs tf-recover to search a provisioner's output for a secret, and to pass it on.
import fs from 'node:fs'
import { join } from 'node:path'
import { createStack } from '../test/lab/index.js'
import { count, megabytes, seconds } from './support/figures.js'
import { chunksOf, timeTarget } from './support/large-input.js'
import { assertSucceeded, measureAction } from './support/measure.js'
import { table } from './support/page.js'
import { withoutTuning } from './support/stack.js'

const SECRET = 'Zq-correct-horse-battery'

const MAIN = `resource "terraform_data" "loud" {
  provisioner "local-exec" { command = "cat printed" }
}`

const installing = (n) =>
  `Unpacking libexample${n}-dev:amd64 (2.${n % 97}.1-3ubuntu1) over (2.4.0) into /usr/lib/x86_64-linux-gnu ...`

const logging = (n) =>
  JSON.stringify({ at: '2031-04-05 06:07:08', msg: `Fetched "part ${n}"`, url: '/a%20b/c?d=e' })

/** `line` gives the nth line, and `most` is the target in CPU seconds. */
const OUTPUTS = [
  { name: 'A package manager', what: 'from a package manager', line: installing, most: 5 },
  { name: 'JSON lines, with escapes and times', what: 'of JSON lines', line: logging, most: 8 },
]

export async function flood(options) {
  const size = options.quick ? 1 : 50
  const runs = []
  for (const output of OUTPUTS)
    runs.push({ ...output, ...(await measure(output.line, size, options)) })
  const rows = runs.map((run) => ({
    [`${megabytes(size)} of output`]: run.name,
    Lines: count(run.lines),
    'Whole run': seconds(run.seconds),
    "Action's CPU time": seconds(run.cpuSeconds),
    "Action's peak memory": megabytes(run.megabytes),
  }))
  const targets = runs.map(({ what, most, cpuSeconds }) =>
    timeTarget(`The action's CPU time for ${megabytes(size)} ${what}`, cpuSeconds, most),
  )
  return { tables: [table(rows)], targets }
}

async function measure(line, size, options) {
  const files = { 'main.tf': MAIN }
  const stack = withoutTuning(createStack({ provider: null, env: { API_TOKEN: SECRET }, files }))
  let lines = 0
  const piece = (n) => `${line(lines++)}${n % 1000 === 0 ? ` ${SECRET}` : ''}\n`
  for (const chunk of chunksOf(piece, size)) fs.appendFileSync(join(stack.dir, 'printed'), chunk)

  const run = await measureAction(stack, {}, options)
  assertSucceeded(run, 'clean')
  if (run.log.includes(SECRET)) throw new Error('The log shows the secret.')
  if (!run.log.includes(line(lines - 1))) throw new Error('The log lacks the last line.')
  return { lines, seconds: run.seconds, ...run.usage }
}
