import type { UiEvent } from '../terraform/events/events.js'

/**
 * A run's live output. Text arrives redacted, may span lines, and comes partly from Terraform and
 * the cluster, so an implementation must keep it from being read as workflow commands.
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
  /** Passes a secret to whatever masks this log, such as the runner. It must not be printed. */
  mask?(secret: string): void
  /** For a reader that may be slow: resolves once all that was written has been delivered. */
  drained?(): Promise<void>
  /** Set if a program reads this log. People see it only as part of another run's output. */
  readonly isRelayed?: true
}

export interface Progress {
  /** What is awaited, such as "Deployment web/api to be deleted". */
  waitingFor: string
  elapsedSeconds: number
  /** Until the pause ends or, when watching an object, until the budget runs out. */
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
