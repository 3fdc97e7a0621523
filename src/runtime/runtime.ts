// What a command runs in, whether it runs Terraform itself or a test suite that does.
import type { Ledger } from '../record/ledger.js'
import type { Stop } from '../record/record.js'
import type { Secrets } from '../secrets/secrets.js'
import type { RulesFile } from '../settings/rules-parser.js'
import type { Settings } from '../settings/settings.js'
import type { Clock } from '../support/clock.js'
import type { Scratch } from '../support/scratch.js'
import { graceAfter } from '../support/signals.js'
import type { Budget } from './budget.js'
import type { Host } from './host.js'
import type { Transcript } from './transcript.js'

/**
 * One run's environment. The clock, `forceStop` and the known secrets may be shared with other runs
 * in the process. The rest is the run's own.
 */
export interface Runtime extends Pick<Host, 'env' | 'forceStop' | 'confirm' | 'journals'> {
  clock: Clock
  log: Transcript
  secrets: Secrets
  scratch: Scratch
  /** Aborts on a cancellation and on the `timeout` input. Its reason is then a `Halt`. */
  cancel: AbortSignal
  /** Aborts when providers that have ignored the interrupt are to be ended. */
  cutOff: AbortSignal
}

/** How long an interrupted run still tries to save its state, or to release its lock. */
const LAST_CHANCE_MS = 30_000

/** A signal for waits that state depends on. It aborts only some time after a cancellation. */
export function lastChance({ cancel, forceStop }: Runtime): AbortSignal {
  return AbortSignal.any([graceAfter(cancel, LAST_CHANCE_MS), forceStop])
}

/** One piece of work that has settings, time to wait and a report of its own. */
export interface Run {
  runtime: Runtime
  settings: Settings
  rulesFile: RulesFile
  budget: Budget
  ledger: Ledger
}

/** Ends a run early. Whatever explains it is in the ledger by then. */
export class Halt extends Error {
  override name = 'Halt'

  constructor(readonly stop: Stop) {
    super(stop.message)
  }
}
