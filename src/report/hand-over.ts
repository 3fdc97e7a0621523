// What the main step tells its post step, through the runner.
import path from 'node:path'
import * as core from '@actions/core'

export interface HandOver {
  /** The run's scratch directory, which is there for as long as the run is unfinished. */
  scratch: string
  /** Of the paths of its summary and its report. */
  stem: string
}

/** The main step's process. */
export interface MainStep {
  pid: number
  script: string
}

/** To be called as the run begins: a step that is killed cannot do it later. */
export function handOver({ scratch, stem }: HandOver): void {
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
export function readHandOver(): HandOver & { main?: MainStep } {
  const [pid, script] = [Number(core.getState('pid')), core.getState('script')]
  const main = pid > 0 ? { pid, script } : undefined
  return { scratch: core.getState('scratch'), stem: core.getState('stem'), main }
}

function save(name: keyof HandOver | keyof MainStep, value: string): void {
  try {
    core.saveState(name, value)
  } catch {
    // The disk is full, which the run reports for itself.
  }
}
