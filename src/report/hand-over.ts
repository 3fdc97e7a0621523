// What the main step tells its post step, through the runner.
import * as core from '@actions/core'

export interface HandOver {
  /** The run's scratch directory, which is there for as long as the run is unfinished. */
  scratch: string
  /** Of the paths of its summary and its report. */
  stem: string
}

/** To be called as the run begins: a step that is killed cannot do it later. */
export function handOver({ scratch, stem }: HandOver): void {
  save('stem', stem)
  save('scratch', scratch)
}

/** The post step has nothing to do. `post` in main.ts sees that before it loads anything. */
export function takeBack(): void {
  save('scratch', '')
}

export function readHandOver(): HandOver {
  return { scratch: core.getState('scratch'), stem: core.getState('stem') }
}

function save(name: keyof HandOver, value: string): void {
  try {
    core.saveState(name, value)
  } catch {
    // The disk is full, which the run reports for itself.
  }
}
