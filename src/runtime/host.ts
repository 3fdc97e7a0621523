import type { Log } from './log.js'
import type { RunRecord } from '../record/record.js'

/** What an entry point gives a run. */
export interface Host {
  log: Log
  /** The environment for Terraform and for finding clusters. */
  env: NodeJS.ProcessEnv
  /** Aborts at the first SIGINT or SIGTERM: Terraform is interrupted, once. */
  cancel: AbortSignal
  /** Aborts at the second: this process is about to be killed. */
  forceStop: AbortSignal
  /** Called upon `forceStop` with the record so far, in case the run never returns. */
  provisional?(record: RunRecord): void
  /** Asks whether to apply the plan that was just shown. Without it, the plan is applied. */
  confirm?(question: string, signal: AbortSignal): Promise<boolean>
}
