// What a process other than its parent needs in order to find a Terraform process again.
import { setTimeout } from 'node:timers/promises'
import { listProcesses, type Process } from '../../support/process-table.js'
import { signalProcess } from '../../support/processes.js'

export interface Launch {
  /** Also the ID of the process group. */
  pid: number
  /** Such as `apply`. */
  command: string
  /** An argument that tells Terraform from its providers in `ps`, such as its plan file's path. */
  mark: string
  at: number
  /** The command was given `-lock=false`. */
  isLockless: boolean
  /** The path of its output files, without `.stdout` or `.stderr`. Unset if they are not kept. */
  output?: string
}

/** A command that may have ended with the state locked. Times are in epoch milliseconds. */
export interface LeftLock {
  /** The lock's `Operation` field, such as `OperationTypeApply`. */
  operation: string
  /** If the command took a lock, that lock was created between `from` and `until`. */
  from: number
  until: number
  /** The output shows that the command held the lock at `until`. If false, it may never have. */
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
  // A wrapper may move Terraform to another process group, but only this run uses our file.
  const isOurs = (one: Process) =>
    one.group === pid || (mark !== command && one.command.includes(` ${command} `))
  return table.filter((one) => one.command.includes(mark) && isOurs(one))
}

export function isRunning(launch: Launch): boolean {
  return enginesOf(launch).length > 0
}

/** Resolves once the process has ended, or `signal` has aborted. */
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

/** Kills the providers. Terraform waits for one that ignores an interrupt before it saves state. */
export function cutOffProviders(launch: Launch): void {
  const table = listProcesses()
  const engines = new Set(enginesOf(launch, table).map(({ pid }) => pid))
  for (const { pid, parent } of table) {
    if (engines.has(parent) && !engines.has(pid)) signalProcess(pid, 'SIGKILL')
  }
}

/** Kills a dead Terraform's providers and scripts, which would go on working without the lock. */
export function endOrphans({ pid }: Launch): void {
  const group = listProcesses().filter((one) => one.group === pid)
  // If the group still has a leader, the PID has been reused by an unrelated process.
  if (group.length > 0 && group.every((one) => one.pid !== pid)) signalProcess(-pid, 'SIGKILL')
}
