// What the main step tells its post step, through the runner, and how that one takes over.
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import * as core from '@actions/core'
import { listProcesses } from '../support/process-table.js'
import { signalProcess } from '../support/processes.js'

/**
 * To be called as the run begins: a step that is killed cannot do it later. The directory `scratch`
 * is there for as long as the run is unfinished. `stem` is of the paths of its summary and report.
 */
export function handOver(scratch: string, stem: string): void {
  save('stem', stem)
  save('script', path.basename(process.argv[1] ?? ''))
  save('pid', String(process.pid))
  save('scratch', scratch)
}

/** The post step has nothing to do. `post` in main.ts sees that before it loads anything. */
export function takeBack(): void {
  save('scratch', '')
}

/** The step has set its outputs, and its run is over. */
export function signOff(): void {
  save('pid', '')
}

/** It has a `main` unless that step had signed off when the runner let go of it. */
export function readHandOver() {
  const [pid, script] = [Number(core.getState('pid')), core.getState('script')]
  const main = pid > 0 ? { pid, script } : undefined
  return { scratch: core.getState('scratch'), stem: core.getState('stem'), main }
}

function save(name: 'stem' | 'script' | 'pid' | 'scratch', value: string): void {
  try {
    core.saveState(name, value)
  } catch {
    // The disk is full, which the run reports for itself.
  }
}

const POLL_MS = 200
/** The runner's own signals, with no long pause between: the post step finishes whatever is left. */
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
  // Its id may have been given to another process since.
  const isRunning = () =>
    listProcesses().some((one) => one.pid === pid && one.command.includes(script))
  for (const [signal, ms] of SIGNALS) {
    if (!isRunning()) return
    signalProcess(pid, signal)
    for (let waited = 0; waited < ms && isRunning(); waited += POLL_MS) await setTimeout(POLL_MS)
  }
}
