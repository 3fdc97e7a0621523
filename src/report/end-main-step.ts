// In a container job the runner signals only `docker exec`, so a cancelled step's process works on.
import { setTimeout } from 'node:timers/promises'
import { listProcesses } from '../support/process-table.js'
import { signalProcess } from '../support/processes.js'
import type { MainStep } from './hand-over.js'

const POLL_MS = 200
/** The runner's own signals, with no long pause between: the post step finishes whatever is left. */
const SIGNALS = [
  ['SIGINT', 1000],
  ['SIGTERM', 5000],
  ['SIGKILL', Infinity],
] as const

/** Resolves once that process is gone, since two must never work on one ledger. */
export async function endMainStep({ pid, script }: MainStep): Promise<void> {
  // Its id may have been given to another process since.
  const isRunning = () =>
    listProcesses().some((one) => one.pid === pid && one.command.includes(script))
  for (const [signal, ms] of SIGNALS) {
    if (!isRunning()) return
    signalProcess(pid, signal)
    for (let waited = 0; waited < ms && isRunning(); waited += POLL_MS) await setTimeout(POLL_MS)
  }
}
