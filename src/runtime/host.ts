import type { Journals } from '../journal/journals.js'
import type { RunRecord } from '../record/record.js'
import type { KnownSecrets } from '../secrets/secrets.js'
import type { Scratch } from '../support/scratch.js'
import type { Log } from './log.js'

/** What all the runs in one process share. */
export interface ProcessHost {
  /** Aborts at the first SIGINT or SIGTERM: Terraform is interrupted, once. */
  cancel: AbortSignal
  /** Aborts when nothing is to be waited for any more. Providers are ended, and repairs given up. */
  forceStop: AbortSignal
  /** Aborts when providers are to be ended, if that is before `forceStop`. */
  cutOff?: AbortSignal
  /** Aborts when this process may be about to be killed. */
  lastCall?: AbortSignal
  /** Shares secrets between runs. Without it, each run knows only those that it has found. */
  knownSecrets?: KnownSecrets
  /** Without it, a run reads no journal and writes none. */
  journals?: Journals
}

/** What an entry point gives one run. */
export interface Host extends ProcessHost {
  log: Log
  /** The environment for Terraform and for finding clusters. A run never changes it. */
  env: NodeJS.ProcessEnv
  /**
   * Called with the record so far, in case the run never returns: on `lastCall`, or when an
   * inherited run is out of time.
   */
  provisional?(record: RunRecord): void
  /** Called with the run's scratch directory, from which another process can finish the run. */
  begun?(scratch: Scratch): void
  /** The scratch directory of an earlier process's run to finish. `cancel` has already aborted. */
  inherited?: string
  /** Asks whether to apply the plan that was just shown. Without it, the plan is applied. */
  confirm?(question: string, signal: AbortSignal): Promise<boolean>
}
