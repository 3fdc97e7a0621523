// Plans, applies and recovers one stack. `job.ts` starts it, and `loop.ts` is its heart.
import type { Platforms } from '../platforms/platforms.js'
import type { Run } from '../runtime/runtime.js'
import type { SavedPlan, Stack } from '../terraform/stack.js'
import type { Contract } from './contract/contract.js'
import type { ProviderReader } from './observe/provider-reader.js'

/** A run on one stack. */
export interface StackRun extends Run {
  stack: Stack
  platforms: Platforms
  reader: ProviderReader
}

/** One that has made its first plan, or has been given it. */
export interface PlannedRun extends StackRun {
  first: SavedPlan
  /** Reading a plan takes about as long as applying it, so a clean run does without. */
  contract: () => Promise<Contract>
  /** Settles once the plan is in the ledger. */
  isRecorded: Promise<void>
}
