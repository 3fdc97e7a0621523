// A Terraform process, as it can be found again by one that is not its parent.
import { setTimeout } from 'node:timers/promises'
import { listProcesses, type Process } from '../../support/process-table.js'
import { signalProcess } from '../../support/processes.js'

export interface Launch {
  /** It leads a process group. */
  pid: number
  /** Such as `apply`. */
  command: string
  /** A part of its command line that its providers lack. Where it has a plan file, it is that. */
  mark: string
  at: number
  /** It was given `-lock=false`. */
  isLockless: boolean
  /** The stem of the files that have its output. A short command's is not kept. */
  output?: string
}

/** A command that may have ended with the state locked. Times are in epoch milliseconds. */
export interface LeftLock {
  /** As the lock itself spells it. */
  operation: string
  /** A lock that it took was created between these. */
  from: number
  until: number
  /** It was seen to have the lock at `until`. Otherwise it may never have got it. */
  wasHeld: boolean
}

export type ProcessEvent =
  | ({ type: 'process-started' } & Launch)
  | { type: 'process-interrupted'; pid: number }
  | { type: 'process-ended'; pid: number; hasDied: boolean }
  | ({ type: 'lock-left' } & LeftLock)

/** Matches the command line of Terraform or OpenTofu. */
export const ENGINE = /^(?:\S*\/)?(?:terraform|tofu)(?:-bin)?(?: |$)/

const POLL_MS = 200

/** Terraform itself, and any wrapper that is waiting for it. */
function enginesOf({ pid, command, mark }: Launch, table = listProcesses()): Process[] {
  // A wrapper may give Terraform a group of its own, but no other run has our file.
  const isOurs = (one: Process) =>
    one.group === pid || (mark !== command && one.command.includes(` ${command} `))
  return table.filter((one) => one.command.includes(mark) && isOurs(one))
}

export function isRunning(launch: Launch): boolean {
  return enginesOf(launch).length > 0
}

/** Resolves once it has ended, or `signal` has aborted. */
export async function untilEnded(launch: Launch, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted && isRunning(launch)) await setTimeout(POLL_MS)
}

/** Signals the outermost process, as its parent would have. */
export function signalLaunch(launch: Launch, signal: NodeJS.Signals): void {
  const engines = enginesOf(launch)
  for (const { pid, parent } of engines) {
    if (engines.every((other) => other.pid !== parent)) signalProcess(pid, signal)
  }
}

/** Terraform waits for a provider that ignores the interrupt, and saves state once that is gone. */
export function cutOffProviders(launch: Launch): void {
  const table = listProcesses()
  const engines = new Set(enginesOf(launch, table).map(({ pid }) => pid))
  for (const { pid, parent } of table) {
    if (engines.has(parent) && !engines.has(pid)) signalProcess(pid, 'SIGKILL')
  }
}

/** The providers and scripts of a Terraform that has died would go on working, with no lock. */
export function endOrphans({ pid }: Launch): void {
  const group = listProcesses().filter((one) => one.group === pid)
  // With a leader, the id has been given to another process since.
  if (group.length > 0 && group.every((one) => one.pid !== pid)) signalProcess(-pid, 'SIGKILL')
}
