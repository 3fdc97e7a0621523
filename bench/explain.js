// The time and peak memory of `tf-recover explain` on large logs, made on the fly and piped in.
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { spawnOwned } from '../test/lab/cleanup.js'
import { DIST } from '../test/lab/index.js'
import { CASES } from '../test/unit/diagnose/support/cases.js'
import { count, megabytes, now, seconds } from './support/figures.js'
import { chunksOf, memoryTarget, timeTarget } from './support/large-input.js'
import { table } from './support/page.js'
import { usageMeter } from './support/usage.js'

const MOST_MEGABYTES = 200
/** By log: what it is in a sentence, and the target in seconds. */
const TIMES = {
  'An apply, as text': ['an apply, as text', 6],
  'Nothing but failures': ['nothing but failures', 20],
  'Failures that all differ': ['failures that all differ', 20],
}

const address = (n) => `module.fleet.aws_instance.node["n${n}"]`
const boxed = (n, message) => `╷
│ Error: ${message}
│
│   with ${address(n)},
│   on main.tf line 3, in resource "aws_instance" "node":
│    3: resource "aws_instance" "node" {
│
╵
`
const failure = (n) =>
  boxed(n, `creating EC2 Instance (node-${n}): RequestLimitExceeded: Request limit exceeded.`)
/** Those of the labelled failures, which reach every rule. */
const MESSAGES = CASES.flatMap(({ errors }) => errors).map(({ summary, detail }) =>
  `${summary}\n\n${detail}`.trim().replaceAll('\n', '\n│ '),
)
const apply = (n) =>
  `${address(n)}: Destruction complete after 1s
${address(n)}: Still creating... [10s elapsed]
      + instance_type = "t3.micro"
${n % 1000 === 0 ? failure(n) : ''}`
const event = (n) => ({
  '@level': 'info',
  '@message': `${address(n)}: Destruction complete after 1s`,
  hook: { resource: { addr: address(n) }, action: 'delete' },
  type: 'apply_complete',
})

/** Each gives the nth piece of its log. */
const LOGS = {
  'An apply, as text': apply,
  'An apply, as -json': (n) => `${JSON.stringify(event(n))}\n`,
  '100 parallel tests on GitHub': (n) =>
    apply(n).replace(
      /^(?=.)/gm,
      `2031-04-05T06:07:08.1234567Z Test${n % 100} 2031-04-05T06:07:08Z logger.go:66: `,
    ),
  'Nothing but failures': failure,
  'Failures that all differ': (n) => boxed(n, `${MESSAGES[n % MESSAGES.length]} Try ${n}.`),
  'One endless error': (n) => (n === 0 ? '╷\n│ Error: boom\n' : `│ line ${n} of a long dump\n`),
  'One endless line': (n) => (n === 0 ? 'Error: ' : 'and on '.repeat(100)),
}

export async function explain({ quick, node }) {
  const size = quick ? 1 : 200
  const runs = []
  for (const [name, piece] of Object.entries(LOGS)) {
    runs.push({ name, ...(await measure(chunksOf(piece, size), node)) })
  }
  const rows = runs.map((run) => ({
    [`${megabytes(size)} log`]: run.name,
    Failures: count(run.failures),
    Time: seconds(run.seconds),
    'Peak memory': megabytes(run.megabytes),
  }))
  const target = memoryTarget(`Peak memory on any ${megabytes(size)} log`, runs, MOST_MEGABYTES)
  const times = Object.entries(TIMES).map(([log, [what, most]]) => {
    const run = runs.find(({ name }) => name === log)
    return timeTarget(`Time for ${megabytes(size)} of ${what}`, run.seconds, most)
  })
  return { tables: [table(rows)], targets: [...times, target] }
}

async function countFailures(stdout) {
  let found = 0
  for await (const line of createInterface(stdout)) if (line.includes('"class"')) found++
  return found
}

async function measure(chunks, node) {
  const meter = usageMeter()
  const started = now()
  const child = spawnOwned(node, [join(DIST, 'cli.js'), 'explain', '--json'], { env: meter.env })
  const [failures, stderr, [code]] = await Promise.all([
    countFailures(child.stdout),
    text(child.stderr),
    once(child, 'close'),
    pipeline(chunks, child.stdin),
  ])
  if (code !== 0) throw new Error(`explain exited with ${code}: ${stderr}`)
  return { failures, seconds: now() - started, ...meter.read() }
}
