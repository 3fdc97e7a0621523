// Runs Terraform's commands, and reads the flags that users give them.
import path from 'node:path'
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import type { Scratch } from '../../support/scratch.js'
import { graceAfter, onAbort, timeLimit } from '../../support/signals.js'
import { asOneCrash, withoutStackTraces } from './crash.js'
import { isTorn, parseEvent, textEvent, type UiEvent } from '../events/events.js'
import type { Exit, Invocation, ProcessRunner } from './process.js'
import type { Tool } from './tool.js'

export interface CliOptions {
  tool: Tool
  directory: string
  env: NodeJS.ProcessEnv
  scratch: Scratch
  runProcess: ProcessRunner
  cancel: AbortSignal
  forceStop: AbortSignal
}

export interface Result {
  exit: Exit
  /** At least one if the command failed, and none if it did not. */
  errors: Diagnostic[]
  /** Diagnostics and standard error. They may echo secrets that are not known yet. */
  withheld: UiEvent[]
  /** Set if a part of the output may be missing. */
  loss?: LostOutput
}

interface StreamOptions {
  successes?: Exit[]
  /** For `test`, where an error belongs to one file, whose status says whether it has failed. */
  toleratesErrors?: boolean
  /** Whether providers that ignore the interrupt may be ended now, without waiting for `forceStop`. */
  canBeCutOff?: () => boolean
}

type Controls = Pick<Invocation, 'interrupt' | 'abandon' | 'input'> &
  Partial<Pick<Invocation, 'forceStop' | 'env'>>

/** A backend that accepts a connection and never answers must not hold a run for ever. */
const LONGEST_READ_MS = 5 * 60_000
const READ_GRACE_MS = 5000
/** It leaves time to repair state before the runner's second signal. */
const PROVIDER_GRACE_MS = 4000

/** A short command failed. Its message is Terraform's own, and is not redacted. */
export class CommandError extends Error {
  override name = 'CommandError'

  constructor(readonly errors: Diagnostic[]) {
    super(errors.map(describeDiagnostic).join('\n'))
  }
}

/** Terraform ignores a write that fails, so on a full disk it goes on with nobody listening. */
export class LostOutput extends CommandError {
  override name = 'LostOutput'

  constructor(command: string, { directory }: Scratch, isFull: boolean) {
    const place = `the temporary directory ${path.dirname(directory)}`
    const cause = isFull
      ? `The disk of ${place} is full`
      : `The disk of ${place} may have been full`
    const summary = `${cause}, so some of what the ${command} command said is lost`
    const detail = isFull ? 'There is no space left on device.' : ''
    super([{ severity: 'error', summary, detail }])
  }
}

export function describeDiagnostic({ summary, detail }: Diagnostic): string {
  return detail && detail !== summary ? `${summary}\n${detail}` : summary
}

/** Runs Terraform commands in one directory. */
export class Cli {
  readonly tool: Tool
  readonly directory: string
  readonly scratch: Scratch
  readonly env: NodeJS.ProcessEnv

  constructor(private readonly options: CliOptions) {
    this.tool = options.tool
    this.directory = options.directory
    this.scratch = options.scratch
    this.env = { ...options.env, TF_IN_AUTOMATION: '1', TF_INPUT: '0' }
  }

  /** Runs a long command, which a cancellation interrupts. */
  async stream(
    args: string[],
    onEvent: (event: UiEvent) => void,
    { successes = [0], toleratesErrors = false, canBeCutOff = () => false }: StreamOptions = {},
  ): Promise<Result> {
    const withheld: UiEvent[] = []
    const { cancel: interrupt } = this.options
    const overdue = graceAfter(interrupt, PROVIDER_GRACE_MS)
    const cutOff = new AbortController()
    const cutOffIfHarmless = () => {
      if (overdue.aborted && canBeCutOff()) cutOff.abort()
    }
    onAbort(overdue, cutOffIfHarmless)
    const forceStop = AbortSignal.any([this.options.forceStop, cutOff.signal])
    const seen = { tear: false }
    const exit = await this.run(args, { interrupt, forceStop }, (line, stream) => {
      const event = stream === 'stdout' ? parseEvent(line) : textEvent(line, stream)
      // Half an event may hold half a secret, which would not be recognised.
      if (isTorn(event)) seen.tear = true
      else if (event.type === 'diagnostic' || stream === 'stderr') withheld.push(event)
      else onEvent(event)
      cutOffIfHarmless()
    })
    const shown = withoutStackTraces(withheld)
    // With a variable file that it cannot read, Terraform 1.15 reports the error, plans with the
    // defaults, and exits as if all were well.
    const hasFailed = !successes.includes(exit) || (!toleratesErrors && shown.some(isErrorEvent))
    const errors = hasFailed ? errorsOf(args, exit, shown) : []
    // A process that is killed can stop half-way through a line too.
    return {
      exit,
      withheld: shown,
      errors,
      loss: this.lossOf(args, seen.tear && typeof exit === 'number'),
    }
  }

  /**
   * Runs a short command and returns what it printed. A cancellation does not interrupt it: state
   * must still be repaired then.
   */
  async capture(args: string[], controls: Partial<Controls> = {}): Promise<string> {
    const printed: string[] = []
    const complaints: UiEvent[] = []
    const exit = await this.run(
      args,
      { interrupt: this.options.forceStop, ...controls },
      (line, stream) => {
        if (stream === 'stdout') printed.push(line)
        else complaints.push(textEvent(line, stream))
      },
    )
    if (exit === 0) return printed.join('\n')
    const loss = this.lossOf(args)
    if (loss) throw loss
    throw new CommandError(errorsOf(args, exit, withoutStackTraces(complaints)))
  }

  /** Captures a command that writes nothing and takes no lock, and so may be given up on. */
  async read(args: string[], defaults: NodeJS.ProcessEnv = {}): Promise<string> {
    const { cancel, forceStop } = this.options
    const limits = [forceStop, graceAfter(cancel, READ_GRACE_MS), timeLimit(LONGEST_READ_MS)]
    const printed = await this.capture(args, {
      abandon: AbortSignal.any(limits),
      env: { ...defaults, ...this.env },
    })
    // A state that is lost whole would pass for an empty one.
    const loss = this.lossOf(args)
    if (loss) throw loss
    return printed
  }

  private lossOf([command = '']: string[], isTorn = false): LostOutput | undefined {
    const isFull = this.scratch.isFull()
    return isFull || isTorn ? new LostOutput(command, this.scratch, isFull) : undefined
  }

  private run(args: string[], controls: Controls, onLine: Invocation['onLine']): Promise<Exit> {
    const { tool, directory: cwd, scratch, env } = this
    const { runProcess, forceStop } = this.options
    return runProcess({ file: tool.file, args, cwd, env, scratch, forceStop, onLine, ...controls })
  }
}

function isErrorEvent(event: UiEvent): boolean {
  return event.type === 'diagnostic' && event.diagnostic.severity === 'error'
}

function errorsOf(args: string[], exit: Exit, events: UiEvent[]): Diagnostic[] {
  const isError = ({ severity }: Diagnostic) => severity === 'error'
  const reported = events.flatMap((event) => (event.type === 'diagnostic' ? event.diagnostic : []))
  const text = events.flatMap((event) => (event.type === 'text' ? event.message : [])).join('\n')
  const errors = [...reported, ...readDiagnostics(text)].filter(isError)
  if (errors.length > 0) return asOneCrash(errors, text)
  const ending = typeof exit === 'number' ? `exited with code ${exit}` : `was ended by ${exit}`
  const detail = text.trim().split('\n').slice(0, 20).join('\n')
  return [{ severity: 'error', summary: `The ${args[0] ?? ''} command ${ending}`, detail }]
}
