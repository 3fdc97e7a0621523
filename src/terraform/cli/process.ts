import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Pacer } from '../../support/pacer.js'
import { endProviders } from '../../support/processes.js'
import type { Scratch } from '../../support/scratch.js'
import { onAbort } from '../../support/signals.js'
import { Tail } from './tail.js'

export interface Invocation {
  file: string
  args: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  input?: string
  scratch: Scratch
  /** Gives Terraform its one interrupt. A second would make it exit without saving state. */
  interrupt: AbortSignal
  /** Ends the providers that ignored the interrupt, so that Terraform can save state and unlock. */
  forceStop: AbortSignal
  /** Kills a command that has nothing to lose. Most short ones ignore an interrupt. */
  abandon?: AbortSignal
  onLine(line: string, stream: 'stdout' | 'stderr'): void
}

/** The exit code, or the signal that ended the process. */
export type Exit = number | NodeJS.Signals

export type ProcessRunner = (invocation: Invocation) => Promise<Exit>

const POLL_MS = 50
/** After an interrupt, reading more than this would hold up the report. */
const LONGEST_BACKLOG = 4 << 20
/** A line of a provisioner's output. Unlike other events, it says nothing of what was done. */
const PROVISIONER_LINE = '"type":"provision_progress"}'
const DROPPED = 'tf-recover: The run is stopping, so a backlog of output is dropped.'

export const runProcess: ProcessRunner = async (invocation) => {
  const { file, args, cwd, env, input, scratch, interrupt, forceStop } = invocation
  const output = new Output(scratch, invocation)
  const cleanups: (() => void)[] = []
  let reading = Promise.resolve()
  try {
    const child = spawn(file, args, {
      cwd,
      env,
      stdio: [input === undefined ? 'ignore' : 'pipe', output.stdout.fd, output.stderr.fd],
      // In its own process group, a terminal's Ctrl-C does not reach Terraform as well as ours.
      detached: process.platform !== 'win32',
    })
    child.stdin?.on('error', () => undefined).end(input)
    const poll = setInterval(() => {
      reading = reading.then(() => output.catchUp())
      // A failure to read is thrown once Terraform has ended.
      reading.catch(() => undefined)
    }, POLL_MS)
    cleanups.push(
      () => clearInterval(poll),
      onAbort(interrupt, () => child.kill('SIGINT')),
      onAbort(forceStop, () => endProviders(child.pid)),
    )
    if (invocation.abandon) cleanups.push(onAbort(invocation.abandon, () => child.kill('SIGKILL')))
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    return code ?? signal
  } finally {
    cleanups.forEach((cleanup) => cleanup())
    const tails = [output.stdout, output.stderr]
    for (const tail of tails) tail.seal()
    await reading.then(() => output.catchUp()).finally(() => tails.forEach((tail) => tail.close()))
  }
}

/** Reads both streams of a process, in turns short enough for a signal to be served between them. */
class Output {
  readonly stdout: Tail
  readonly stderr: Tail
  private isBehind = false
  private hasDropped = false

  constructor(
    scratch: Scratch,
    private readonly invocation: Pick<Invocation, 'interrupt' | 'onLine'>,
  ) {
    this.stdout = new Tail(scratch.file('stdout'), (line) => {
      if (this.isBehind && line.endsWith(PROVISIONER_LINE)) this.sayDropped()
      else invocation.onLine(line, 'stdout')
    })
    this.stderr = new Tail(scratch.file('stderr'), (line) => invocation.onLine(line, 'stderr'))
  }

  async catchUp(): Promise<void> {
    const pacer = new Pacer()
    do {
      if (pacer.isDue) await pacer.pause()
      if (this.invocation.interrupt.aborted) this.shedBacklog()
    } while ([this.stdout.read(), this.stderr.read()].includes(true))
  }

  private shedBacklog(): void {
    this.isBehind = this.stdout.backlog > LONGEST_BACKLOG
    // Its errors come last.
    const excess = this.stderr.backlog - LONGEST_BACKLOG
    if (excess <= 0) return
    this.stderr.skip(excess)
    this.sayDropped()
  }

  private sayDropped(): void {
    if (!this.hasDropped) this.invocation.onLine(DROPPED, 'stderr')
    this.hasDropped = true
  }
}
