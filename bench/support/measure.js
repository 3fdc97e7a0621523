// Times a contender from outside, and notes each Terraform process that it starts.
import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { cluster, launch, temporaryFolder, tools } from '../../test/lab/index.js'
import { now } from './figures.js'
import { cpuOfEndedChildren, usageMeter } from './usage.js'

const POLL_MS = 10
const COMPANIONS = [tools.terragrunt, tools.kubectl].map(dirname)

/** First on `PATH`. With `exec`, Terraform keeps the process ID and gets every signal itself. */
const RECORDER = `#!/bin/sh
echo "$$ $1" >> "$BENCH_COMMANDS_FILE"
exec "$BENCH_TERRAFORM" "$@"
`

/** Runs the action with `command: apply`, as GitHub's runner would. */
export function measureAction(stack, inputs, { node }) {
  return measureNode(stack, (env) => stack.action({ command: 'apply', ...inputs }, { node, env }))
}

export function measureCli(stack, args, { node }) {
  return measureNode(stack, (env) => stack.cli(args, { node, env }))
}

async function measureNode(stack, start) {
  const meter = usageMeter()
  const run = await measure(stack, (env) => start({ ...env, ...meter.env }))
  return { ...run, usage: meter.read() }
}

/** Runs a shell script, which ends at its first error. */
export function measureScript(stack, script) {
  const own = { KUBECONFIG: cluster.kubeconfig, TF_INPUT: '0' }
  return measure(stack, (env) =>
    launch('/bin/sh', ['-ec', script], { cwd: stack.dir, env: { ...stack.env, ...env, ...own } }),
  )
}

/** Throws unless a run that has no excuse succeeded, since its time would mean nothing. */
export function assertSucceeded(run, outcome) {
  if (run.code === 0 && run.outputs?.outcome === outcome) return
  const ending = `exit code ${run.code} and outcome ${run.outputs?.outcome ?? 'none'}`
  throw new Error(`A run ended with ${ending}:\n${tailOf(run)}`)
}

export const tailOf = ({ log }) => log.split('\n').slice(-30).join('\n')

/** How long at least one of the commands was running. */
export function busySeconds(commands) {
  let [total, reached] = [0, -Infinity]
  for (const { start, end } of commands) {
    total += Math.max(0, end - Math.max(start, reached))
    reached = Math.max(reached, end)
  }
  return total
}

async function measure(stack, start) {
  const folder = temporaryFolder()
  const file = join(folder, 'commands')
  fs.writeFileSync(join(folder, 'terraform'), RECORDER, { mode: 0o755 })
  fs.writeFileSync(file, '')
  const commands = []
  const poll = setInterval(() => follow(file, commands), POLL_MS)
  try {
    const cpuBefore = cpuOfEndedChildren()
    const running = start({
      PATH: [folder, ...COMPANIONS, stack.env.PATH].join(delimiter),
      BENCH_COMMANDS_FILE: file,
      BENCH_TERRAFORM: tools.terraform,
    })
    const started = now()
    let ended
    // The promise also waits for the lab to parse the log, which is no part of the run.
    running.child.once('exit', () => (ended = now()))
    const { code, log, outputs } = await running
    follow(file, commands)
    for (const command of commands) command.end = Math.min(command.end ?? ended, ended)
    const attempts = commands.filter(({ name }) => name === 'apply').length
    const times = {
      ended,
      seconds: ended - started,
      allCpuSeconds: cpuOfEndedChildren() - cpuBefore,
    }
    return { code, log, outputs, ...times, commands, attempts }
  } finally {
    clearInterval(poll)
  }
}

/** Times are taken here because a portable shell script has no clock finer than a second. */
function follow(file, commands) {
  for (const line of fs.readFileSync(file, 'utf8').split('\n').slice(commands.length, -1)) {
    const [pid, name] = line.split(' ')
    commands.push({ pid: Number(pid), name, start: now() })
  }
  for (const command of commands) command.end ??= exists(command.pid) ? undefined : now()
}

function exists(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
