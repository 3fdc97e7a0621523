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
  // Ignore failure: the process is already gone, which is what every caller wants.
  unlessThrown(() => process.kill(pid, signal))
}

/**
 * Kills Terraform's children, which are its providers. Terraform waits for a provider that ignores
 * the interrupt, and saves state only once that provider is gone.
 */
export function endProviders(terraform: number | undefined): void {
  for (const { pid, parent } of listProcesses()) {
    if (parent === terraform) signalProcess(pid, 'SIGKILL')
  }
}
