import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, statSync } from 'node:fs'
import { Pacer } from '../../support/pacer.js'
import type { Scratch } from '../../support/scratch.js'
import { onAbort } from '../../support/signals.js'
import { isLockless } from '../arguments/arguments.js'
import { cutOffProviders, isRunning, signalLaunch, untilEnded } from './launch.js'
import type { Launch, ProcessEvent } from './launch.js'
import { Tail } from './tail.js'

export interface Invocation {
  file: string
  args: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  input?: string
  scratch: Scratch
  /** Keep the output in the scratch directory, where another process can read it again. */
  keepsOutput?: boolean
  /** Receives standard error instead of `onLine`. The file behind it is unlinked at once. */
  onLog?: (line: string) => void
  /** Gives Terraform its one interrupt. A second would make it exit without saving state. */
  interrupt: AbortSignal
  /** Ends the providers that ignored the interrupt, so that Terraform can save state and unlock. */
  cutOff: AbortSignal
  /** Kills the command, if that is safe for it. Most short commands ignore an interrupt. */
  abandon?: AbortSignal
  onLine(line: string, stream: 'stdout' | 'stderr'): void
  onProcess(event: ProcessEvent): void
}

/** The exit code, or the signal that ended the process. */
export type Exit = number | NodeJS.Signals

export interface Ending {
  launch: Launch
  /** Undefined if Terraform was not our direct child: only a parent learns the exit status. */
  exit: Exit | undefined
}

type ProcessRunner = (invocation: Invocation) => Promise<Ending>

const POLL_MS = 50
/** After an interrupt, reading more than this would hold up the report. */
const LONGEST_BACKLOG = 4 << 20
/** A line of a provisioner's output. Unlike other events, it says nothing of what was done. */
const PROVISIONER_LINE = '"type":"provision_progress"}'
const DROPPED = 'tf-recover: The run is stopping, so a backlog of output is dropped.'

export const runProcess: ProcessRunner = (invocation) => {
  const { file, args, cwd, env, input, scratch, keepsOutput, interrupt, abandon } = invocation
  const stem = scratch.file('output')
  const output = new Output(stem, invocation)
  if (!keepsOutput) rmSync(`${stem}.stdout`)
  if (!keepsOutput || invocation.onLog) rmSync(`${stem}.stderr`)
  return output.follow(async (listen) => {
    const at = Date.now()
    const child = spawn(file, args, {
      cwd,
      env,
      stdio: [input === undefined ? 'ignore' : 'pipe', output.stdout.fd, output.stderr.fd],
      // A separate process group keeps a terminal's Ctrl-C from interrupting Terraform twice.
      detached: process.platform !== 'win32',
    })
    child.stdin?.on('error', () => undefined).end(input)
    const exited = once(child, 'exit') as Promise<[number | null, NodeJS.Signals]>
    // No PID means that the spawn failed, and `exited` rejects with the reason.
    if (child.pid === undefined) await exited
    const { pid = NaN } = child
    const command = args.slice(0, args[0] === 'state' ? 2 : 1).join(' ')
    const mark = args.findLast((arg) => arg.includes(scratch.directory)) ?? command
    const kept = keepsOutput ? stem : undefined
    const launch = { pid, command, mark, at, isLockless: isLockless(args), output: kept }
    invocation.onProcess({ type: 'process-started', ...launch })
    listen(interrupt, () => {
      invocation.onProcess({ type: 'process-interrupted', pid })
      if (!child.kill('SIGINT')) signalLaunch(launch, 'SIGINT')
    })
    listen(invocation.cutOff, () => cutOffProviders(launch))
    if (abandon) listen(abandon, () => child.kill('SIGKILL'))
    const [code, signal] = await exited
    // The signal may have killed only a wrapper, and left Terraform running.
    if (code !== null || abandon?.aborted || !isRunning(launch)) {
      return { launch, exit: code ?? signal }
    }
    await untilEnded(launch)
    return { launch, exit: undefined }
  })
}

/** Starts nothing. It reads the output of a command that another process started, to its end. */
export function rejoinProcess(launch: Launch): ProcessRunner {
  return (invocation) => {
    const output = new Output(launch.output ?? invocation.scratch.file('output'), invocation)
    return output.follow(async (listen) => {
      listen(invocation.cutOff, () => cutOffProviders(launch))
      await untilEnded(launch)
      return { launch, exit: undefined }
    })
  }
}

/** When a command that another process started last wrote to its standard output. */
export function lastOutputAt({ output, at }: Launch): number {
  return output === undefined ? at : statSync(`${output}.stdout`).mtimeMs
}

type Listen = (signal: AbortSignal, listener: () => void) => void

/** Reads both streams of a process, in turns short enough for a signal to be served between them. */
class Output {
  readonly stdout: Tail
  readonly stderr: Tail
  private isBehind = false
  private hasDropped = false

  constructor(
    stem: string,
    private readonly invocation: Pick<Invocation, 'interrupt' | 'onLine' | 'onLog'>,
  ) {
    this.stdout = new Tail(`${stem}.stdout`, (line) => {
      if (this.isBehind && line.endsWith(PROVISIONER_LINE)) this.sayDropped()
      else invocation.onLine(line, 'stdout')
    })
    const onStderr = invocation.onLog ?? ((line: string) => invocation.onLine(line, 'stderr'))
    this.stderr = new Tail(`${stem}.stderr`, onStderr)
  }

  /** Reads output while `work` runs, then what remains. Listeners are removed when `work` ends. */
  async follow<T>(work: (listen: Listen) => Promise<T>): Promise<T> {
    let reading = Promise.resolve()
    const poll = setInterval(() => {
      reading = reading.then(() => this.catchUp())
      // A failure to read is thrown once Terraform has ended.
      reading.catch(() => undefined)
    }, POLL_MS)
    const cleanups = [() => clearInterval(poll)]
    try {
      return await work((signal, listener) => cleanups.push(onAbort(signal, listener)))
    } finally {
      cleanups.forEach((cleanup) => cleanup())
      const tails = [this.stdout, this.stderr]
      for (const tail of tails) tail.seal()
      await reading.then(() => this.catchUp()).finally(() => tails.forEach((tail) => tail.close()))
    }
  }

  private async catchUp(): Promise<void> {
    const pacer = new Pacer()
    do {
      if (pacer.isDue) await pacer.pause()
      if (this.invocation.interrupt.aborted) this.shedBacklog()
    } while ([this.stdout.read(), this.stderr.read()].includes(true))
  }

  private shedBacklog(): void {
    this.isBehind = this.stdout.backlog > LONGEST_BACKLOG
    // Skip the start of standard error, because Terraform prints its errors last.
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
