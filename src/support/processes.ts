import { codeOf, unlessThrown } from './errors.js'
import { listProcesses } from './process-table.js'

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

/** Signals a process, or with a negative id a process group, that may have ended already. */
export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  // If it is gone, that is what every caller is after.
  unlessThrown(() => process.kill(pid, signal))
}

/**
 * Kills the children of Terraform, which are its providers. It waits for one that ignores the
 * interrupt, and saves state once that is gone.
 */
export function endProviders(terraform: number | undefined): void {
  for (const { pid, parent } of listProcesses()) {
    if (parent === terraform) signalProcess(pid, 'SIGKILL')
  }
}
