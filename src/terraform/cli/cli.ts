// Runs Terraform's commands, and reads the flags that users give them.
import path from 'node:path'
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import type { Scratch } from '../../support/scratch.js'
import { graceAfter, onAbort, timeLimit } from '../../support/signals.js'
import { isComplaint, isTorn, parseEvent, textEvent } from '../events/events.js'
import type { Reader, UiEvent } from '../events/events.js'
import { asOneCrash, withoutStackTraces } from './crash.js'
import { EndWatch } from './death.js'
import { endOrphans, type Launch, type ProcessEvent } from './launch.js'
import { lastOutputAt, rejoinProcess, runProcess, type Exit, type Invocation } from './process.js'
import type { Tool } from './tool.js'

interface CliOptions {
  tool: Tool
  directory: string
  env: NodeJS.ProcessEnv
  scratch: Scratch
  cancel: AbortSignal
  cutOff: AbortSignal
  forceStop: AbortSignal
  onProcess(event: ProcessEvent): void
}

export interface Result {
  exit: Exit
  /** At least one if the command failed, and none if it did not. */
  errors: Diagnostic[]
  /** Diagnostics and standard error, not yet shown: they may quote secrets not yet known. */
  withheld: UiEvent[]
  /** The warnings of a command without JSON events, such as `init`. They are already in the log. */
  printedWarnings?: Diagnostic[]
  /** Set if a part of the output may be missing. */
  loss?: LostOutput
}

interface StreamOptions {
  successes?: Exit[]
  /** For `test`: an error belongs to one test file, and does not by itself fail the command. */
  toleratesErrors?: boolean
  /** Whether providers that ignore the interrupt may be ended now, without waiting for `cutOff`. */
  canBeCutOff?: () => boolean
  /** The command is needed to repair state, so it runs even if the run is already cancelled. */
  isRepair?: boolean
  /** Interrupts the command. If it is set, cancelling the run does not. */
  until?: AbortSignal
  /** Follow this command instead of starting one. Another process started and interrupted it. */
  rejoins?: Launch
  /**
   * Turns provider logging on, and receives all of standard error. None of that is shown, since any
   * line may be part of the log, which holds secrets.
   */
  onLog?: (line: string) => void
  /** The output is about objects outside the stack, so no file keeps it and TF_LOG is off. */
  isPrivate?: boolean
  /** Parses the output of a command that runs without `-json`. */
  reader?: Reader
}

type Controls = Pick<Invocation, 'interrupt' | 'abandon' | 'input'> &
  Partial<Pick<Invocation, 'cutOff' | 'env' | 'keepsOutput' | 'onLog'>>

/** A backend that accepts a connection and never answers must not hold a run for ever. */
const LONGEST_READ_MS = 5 * 60_000
const READ_GRACE_MS = 5000
/** The time limit for a read that starts after a cancellation, in order to repair state. */
const LATE_READ_MS = 60_000
/** How long providers get to obey an interrupt. Short, to repair state before the next signal. */
const PROVIDER_GRACE_MS = 4000

const AS_TEXT: Reader = { read: (line, stream) => [textEvent(line, stream)] }
const AS_EVENTS: Reader = {
  read: (line, stream) => [stream === 'stdout' ? parseEvent(line) : textEvent(line, stream)],
}

/** A short command failed. Its message is Terraform's own, and is not redacted. */
export class CommandError extends Error {
  override name = 'CommandError'

  constructor(readonly errors: Diagnostic[]) {
    super(errors.map(describeDiagnostic).join('\n'))
  }
}

/** Output was lost to a full disk. Terraform ignores failed writes to it, and carries on. */
export class LostOutput extends CommandError {
  override name = 'LostOutput'

  constructor(command: string, { directory }: Scratch, isFull: boolean) {
    const place = `the temporary directory ${path.dirname(directory)}`
    const cause = `The disk of ${place} ${isFull ? 'is' : 'may have been'} full`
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
    options: StreamOptions = {},
  ): Promise<Result> {
    const { successes = [0], toleratesErrors = false, canBeCutOff = () => false } = options
    const withheld: UiEvent[] = []
    const { cancel, forceStop } = this.options
    const isLate = options.isRepair === true && cancel.aborted
    const interrupt = options.until ?? (isLate ? timeLimit(LATE_READ_MS, forceStop) : cancel)
    const overdue = graceAfter(interrupt, PROVIDER_GRACE_MS)
    const early = new AbortController()
    const cutOffIfHarmless = () => {
      if (overdue.aborted && canBeCutOff()) early.abort()
    }
    onAbort(overdue, cutOffIfHarmless)
    const cutOff = AbortSignal.any([isLate ? forceStop : this.options.cutOff, early.signal])
    const seen = { tear: false }
    const onOutput = (event: UiEvent) => {
      // Drop a truncated event: it may hold part of a secret, which redaction would miss.
      if (isTorn(event)) seen.tear = true
      else if (event.type === 'diagnostic' || isComplaint(event)) withheld.push(event)
      else onEvent(event)
      cutOffIfHarmless()
    }
    const { onLog, isPrivate = false, reader = AS_EVENTS } = options
    const env = onLog ? withProviderLog(this.env) : isPrivate ? withoutLog(this.env) : this.env
    const controls = { interrupt, cutOff, keepsOutput: !isPrivate, onLog, env }
    const { exit, death } = await this.run(args, controls, reader, onOutput, options.rejoins)
    const shown = withoutStackTraces(withheld)
    const errors = errorsIn(shown)
    // With a variable file that it cannot read, Terraform 1.15 reports the error, plans with the
    // defaults, and exits as if all were well.
    const hasFailed = !successes.includes(exit) || (!toleratesErrors && errors.length > 0)
    const reported = hasFailed && !death ? errorsOf(args, exit, shown) : []
    // A truncated line does not suggest a full disk if the process was killed.
    const loss = this.lossOf(args, seen.tear && !death)
    return { exit, withheld: shown, errors: death ? [death, ...errors] : reported, loss }
  }

  /**
   * Runs a short command and returns what it printed. A cancellation does not interrupt it: state
   * must still be repaired then.
   */
  async capture(args: string[], given: Partial<Controls> = {}): Promise<string> {
    const printed: string[] = []
    const complaints: UiEvent[] = []
    const { forceStop } = this.options
    const controls = { interrupt: forceStop, cutOff: forceStop, ...given }
    const { exit } = await this.run(args, controls, AS_TEXT, (event) => {
      if (isComplaint(event)) complaints.push(event)
      else printed.push(event.raw)
    })
    if (exit === 0) return printed.join('\n')
    const loss = this.lossOf(args)
    if (loss) throw loss
    throw new CommandError(errorsOf(args, exit, withoutStackTraces(complaints)))
  }

  /** Captures a read-only command. It takes no lock, so it can safely be killed on a timeout. */
  async read(args: string[], defaults: NodeJS.ProcessEnv = {}): Promise<string> {
    const { cancel, forceStop } = this.options
    const grace = graceAfter(cancel, cancel.aborted ? LATE_READ_MS : READ_GRACE_MS)
    const abandon = AbortSignal.any([forceStop, grace, timeLimit(LONGEST_READ_MS)])
    const printed = await this.capture(args, { abandon, env: { ...defaults, ...this.env } })
    // On a full disk, `state pull` could print nothing, which would look like an empty state.
    const loss = this.lossOf(args)
    if (loss) throw loss
    return printed
  }

  private lossOf([command = '']: string[], isTorn = false): LostOutput | undefined {
    const isFull = this.scratch.isFull()
    return isFull || isTorn ? new LostOutput(command, this.scratch, isFull) : undefined
  }

  private async run(
    args: string[],
    controls: Controls & Pick<Invocation, 'cutOff'>,
    reader: Reader,
    onEvent: (event: UiEvent) => void,
    rejoins?: Launch,
  ): Promise<{ exit: Exit; death: Diagnostic | undefined }> {
    const { tool, directory: cwd, scratch, env } = this
    const onProcess = (event: ProcessEvent) => this.options.onProcess(event)
    const watch = new EndWatch(args[0], rejoins && (() => lastOutputAt(rejoins)))
    const take = (event: UiEvent) => {
      watch.observe(event)
      onEvent(event)
    }
    const onLine: Invocation['onLine'] = (line, stream) => reader.read(line, stream).forEach(take)
    const start = rejoins ? rejoinProcess(rejoins) : runProcess
    const invocation = { file: tool.file, args, cwd, env, scratch, onLine, onProcess, ...controls }
    const ending = await start(invocation)
    reader.end?.().forEach(take)
    const { exit, death, leftLock } = watch.judge(ending)
    if (death) endOrphans(ending.launch)
    if (leftLock) onProcess({ type: 'lock-left', ...leftLock })
    onProcess({ type: 'process-ended', pid: ending.launch.pid, hasDied: death !== undefined })
    return { exit, death }
  }
}

/**
 * Google's provider logs its requests only if `TF_LOG` is set. The user's own settings are left out:
 * they could send the log to a file, or turn a part of it off.
 */
function withProviderLog(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...withoutLog(env), TF_LOG: 'JSON', TF_LOG_PROVIDER: 'DEBUG' }
}

function withoutLog(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^TF_(TEMP_)?LOG/i.test(name)))
}

const isError = ({ severity }: Diagnostic) => severity === 'error'

function errorsIn(events: UiEvent[]): Diagnostic[] {
  return events.flatMap((one) => (one.type === 'diagnostic' ? one.diagnostic : [])).filter(isError)
}

function errorsOf(args: string[], exit: Exit, events: UiEvent[]): Diagnostic[] {
  const text = events.flatMap((event) => (event.type === 'text' ? event.message : [])).join('\n')
  const errors = [...errorsIn(events), ...readDiagnostics(text).filter(isError)]
  if (errors.length > 0) return asOneCrash(errors, text)
  const ending = typeof exit === 'number' ? `exited with code ${exit}` : `was ended by ${exit}`
  const detail = text.trim().split('\n').slice(0, 20).join('\n')
  return [{ severity: 'error', summary: `The ${args[0] ?? ''} command ${ending}`, detail }]
}
