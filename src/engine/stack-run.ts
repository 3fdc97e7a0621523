import type { Classifier } from '../diagnose/types.js'
import type { Platforms } from '../platforms/platform.js'
import type { Budget } from '../runtime/budget.js'
import type { Settings } from '../settings/settings.js'
import type { Clock } from '../support/clock.js'
import type { Stack } from '../terraform/real-stack.js'
import type { Host } from '../runtime/host.js'
import type { Journal } from '../record/ledger.js'
import type { Stop } from '../record/record.js'
import type { Secrets } from '../secrets/secrets.js'
import type { Transcript } from '../runtime/transcript.js'

/** Everything that the steps of a run share. */
export interface Context extends Pick<Host, 'env' | 'hurry' | 'confirm'> {
  settings: Settings
  stack: Stack
  platforms: Platforms
  classify: Classifier
  clock: Clock
  budget: Budget
  journal: Journal
  secrets: Secrets
  log: Transcript
  /** Aborts on a cancellation and on the `timeout` input. Its reason is then a `Halt`. */
  cancel: AbortSignal
}

/** Ends a run early. Whatever explains it is in the journal by then. */
export class Halt extends Error {
  override name = 'Halt'

  constructor(readonly stop: Stop) {
    super(stop.message)
  }
}
