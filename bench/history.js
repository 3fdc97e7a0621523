// The time and peak memory of a run with `history-file`, and of `tf-recover history`, on large files.
import fs from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createStack, DIST, launch } from '../test/lab/index.js'
import { megabytes, now, seconds } from './support/figures.js'
import { chunksOf, memoryTarget } from './support/large-input.js'
import { assertSucceeded, measureAction } from './support/measure.js'
import { table } from './support/page.js'
import { withoutTuning } from './support/stack.js'
import { usageMeter } from './support/usage.js'

const MOST_MEGABYTES = 512
const LABEL = 'suite-0'

const failure = (name) => ({
  fingerprint: name.toString(16).padStart(16, '0'),
  address: `kubernetes_deployment_v1.app[${name}]`,
  class: 'pending-deletion',
  rule: 'kubernetes-being-deleted',
  message: `object is being deleted: deployments.apps "app-${name}" already exists`,
  recovered: true,
  seconds: 12,
  fix: 'Upgrade the provider.',
})
const run = (n, label, name) =>
  JSON.stringify({
    version: 1,
    id: String(n).padStart(36, '0'),
    startedAt: new Date(Date.UTC(2020, 0) + n * 60_000).toISOString(),
    label: `suite-${label}`,
    command: 'apply',
    outcome: 'recovered',
    attempts: 2,
    seconds: 90,
    commit: 'f'.repeat(40),
    runUrl: `https://github.com/example/infrastructure/actions/runs/${n}`,
    engine: { name: 'terraform', version: '1.15.5' },
    providers: { 'hashicorp/kubernetes': '3.1.0' },
    failures: [failure(name)],
  })

/** Each gives the nth piece of its file. */
const HISTORIES = {
  'One label, 20 failures that recur': (n) => `${run(n, 0, n % 20)}\n`,
  '1,000 labels, no failure twice': (n) => `${run(n, n % 1000, n)}\n`,
  'No label twice': (n) => `${run(n, n, n % 20)}\n`,
  'Runs with no line ends': (n) => run(n, 0, n % 20),
  'One endless line': (n) => (n === 0 ? '{"version":1,"id":"' : 'and on '.repeat(100)),
}

export async function history({ quick, node }) {
  const size = quick ? 1 : 211
  const stack = withoutTuning(
    createStack({
      provider: null,
      files: { 'main.tf': 'resource "terraform_data" "it" {}' },
    }),
  )
  const file = join(stack.workspace, 'history.jsonl')
  const runs = []
  for (const [name, piece] of Object.entries(HISTORIES)) {
    await pipeline(chunksOf(piece, size), fs.createWriteStream(file))
    const cli = await measureCli(file, node)
    const action = await measureAction(stack, { label: LABEL, 'history-file': file }, { node })
    assertSucceeded(action, 'clean')
    const report = JSON.parse(fs.readFileSync(action.outputs['report-file'], 'utf8'))
    if (!report.history) throw new Error(`The action showed no trends for: ${name}`)
    runs.push({ name, cli, action: { seconds: action.seconds, ...action.usage } })
  }
  const shown = (one) => `${seconds(one.seconds)}, ${megabytes(one.megabytes)}`
  const rows = runs.map(({ name, action, cli }) => ({
    [`${megabytes(size)} history`]: name,
    'Apply with `history-file`': shown(action),
    '`tf-recover history`': `${shown(cli)}${cli.isRefused ? ' (refused)' : ''}`,
  }))
  const target = memoryTarget(
    'Peak memory on these histories',
    runs.flatMap(({ action, cli }) => [action, cli]),
    MOST_MEGABYTES,
  )
  return { tables: [table(rows)], targets: [target] }
}

async function measureCli(file, node) {
  const meter = usageMeter()
  const started = now()
  const args = [join(DIST, 'cli.js'), 'history', file]
  const { code, stderr } = await launch(node, args, { env: meter.env })
  const isRefused = stderr.includes('MB of memory')
  if (code !== 0 && !isRefused) throw new Error(`history exited with ${code}: ${stderr}`)
  return { isRefused, seconds: now() - started, ...meter.read() }
}
