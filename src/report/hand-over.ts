// What the main step tells its post step, through the runner, and how that one takes over.
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import * as core from '@actions/core'
import { listProcesses } from '../support/process-table.js'
import { signalProcess } from '../support/processes.js'

/**
 * Call this as the run begins, since a killed step cannot do it later. `scratch` exists while the
 * run is unfinished. `stem` is the path of the summary and the report, without an extension.
 */
export function handOver(scratch: string, stem: string): void {
  save('stem', stem)
  save('script', path.basename(process.argv[1] ?? ''))
  save('pid', String(process.pid))
  save('scratch', scratch)
}

/** Tells the post step that it has nothing to do. `post` in main.ts checks that first. */
export function dismissPostStep(): void {
  save('scratch', '')
}

/** Records that the main step has set its outputs, and its run is over. */
export function signOff(): void {
  save('pid', '')
}

/** What the main step saved. `main` is set unless that step called `signOff` in time. */
export function readHandOver() {
  const [pid, script] = [Number(core.getState('pid')), core.getState('script')]
  const main = pid > 0 ? { pid, script } : undefined
  return { scratch: core.getState('scratch'), stem: core.getState('stem'), main }
}

function save(name: 'stem' | 'script' | 'pid' | 'scratch', value: string): void {
  try {
    core.saveState(name, value)
  } catch {
    // The disk is full. The run reports that itself.
  }
}

const POLL_MS = 200
/** The signals that the runner would send, with shorter waits: the post step finishes the rest. */
const SIGNALS = [
  ['SIGINT', 1000],
  ['SIGTERM', 5000],
  ['SIGKILL', Infinity],
] as const

/**
 * Resolves once the main step's process is gone, since two must never work on one ledger.
 * In a container job the runner signals only `docker exec`, so a cancelled step's process works on.
 */
export async function endMainStep({ pid, script }: { pid: number; script: string }): Promise<void> {
  // Check the command too, since the PID may have been reused.
  const isRunning = () =>
    listProcesses().some((one) => one.pid === pid && one.command.includes(script))
  for (const [signal, ms] of SIGNALS) {
    if (!isRunning()) return
    signalProcess(pid, signal)
    for (let waited = 0; waited < ms && isRunning(); waited += POLL_MS) await setTimeout(POLL_MS)
  }
}
