import type { UiEvent } from '../terraform/events/events.js'

/**
 * Where a run tells its story as it goes. Text arrives redacted, may span lines, and comes partly
 * from Terraform and the cluster, so an implementation must keep it from being read as commands.
 */
export interface Log {
  /** Starts a section, ending the one before it. */
  group?(title: string): void
  endGroup?(): void
  /** Terraform's own output. `renderEvent` gives the text that Terraform would have printed. */
  output(event: UiEvent): void
  /** tf-recover's own words. */
  info(text: string): void
  /** Called about once a second during a wait, and with null when it ends. */
  progress(wait: Progress | null): void
  /** Offers a sensitive value to whatever else masks this log. It must not be printed. */
  mask?(secret: string): void
  /** For a reader that may be slow: resolves once all that was written has been delivered. */
  drained?(): Promise<void>
  /** A program reads it, and it reaches people only through another run's transcript. */
  readonly isRelayed?: true
}

export interface Progress {
  /** What is awaited, such as "Deployment web/api to be deleted". */
  waitingFor: string
  elapsedSeconds: number
  /** Until the pause ends or, for a watch, until the budget does. */
  remainingSeconds: number
}

const SECONDS_BETWEEN_LINES = 10

/** Progress for a log that cannot redraw: a line when a wait starts, then one now and then. */
export function occasionalProgress(
  show: (wait: Progress) => void,
): (wait: Progress | null) => void {
  let due = 0
  return (wait) => {
    if (!wait) {
      due = 0
    } else if (Math.round(wait.elapsedSeconds) >= due) {
      due = Math.round(wait.elapsedSeconds) + SECONDS_BETWEEN_LINES
      show(wait)
    }
  }
}
