// A journal is what a stack's run leaves for the next: which runs there were, and what they left
// unfinished. It holds no attribute values or messages. Without a passphrase, anyone who can write
// to the store can forge one, so every field is validated and nothing counts as proof.
import { z } from 'zod'

import { tryParseJson, valueAt } from '../support/json.js'
import { tryParseAddress } from '../terraform/address.js'

/** Adding an optional field does not change the version. */
const JOURNAL_VERSION = 1

const time = z.int().min(0).max(8.64e15)
const digits = z.string().regex(/^\d{1,20}$/)
const hex = z.string().regex(/^[\da-f]{1,64}$/)
const address = z.string().refine((text) => tryParseAddress(text)?.resource?.mode === 'managed')
const objectId = z.string().min(1).max(4096)

/** The version of state that a run left. If the backend still has it, nobody has written since. */
const stateVersion = z.object({ lineage: z.string().optional(), serial: z.int().min(0) })

/** A GitHub Actions job, in the same repository as the run that reads the journal. */
const job = z.object({
  runId: digits,
  attempt: z.int().min(1),
  id: digits.optional(),
  /** The runner is GitHub-hosted, so it is shut down when its job ends. */
  isHosted: z.boolean(),
  commit: hex.optional(),
})

const leftLock = z.object({ operation: z.string(), from: time, until: time, wasHeld: z.boolean() })

const run = z.object({
  id: hex,
  job: job.optional(),
  startedAt: time,
  writtenAt: time,
  /** A run that is killed keeps the status that it last wrote. */
  status: z.enum(['applying', 'recovering', 'ended']),
  serialBefore: z.int().optional(),
  serialAfter: z.int().optional(),
  /** The locks that the run's commands may have left, and the `Who` that those have. */
  locks: z.object({ holder: z.string(), left: z.array(leftLock) }).optional(),
  /** The run's last apply could not save state. Only an encrypted journal has its `text`. */
  unsaved: z.object({ text: z.string().optional() }).optional(),
})

const operation = z.object({
  run: hex,
  address,
  action: z.enum(['create', 'update', 'delete']),
  /** `begun` also covers an operation that an interrupt cut short. */
  result: z.enum(['planned', 'begun', 'done', 'failed']),
  /** If the operation is only `planned`, this is when its apply started. */
  started: time,
  /** Set only if it is known that nothing was tried after this time. */
  ended: time.optional(),
  /** The ID of the object that was created or is being updated. */
  id: objectId.optional(),
  /** The object that state had at the address, if this create or delete was to remove it. */
  old: z.object({ id: objectId.optional() }).optional(),
  /** The operation failed while the provider was waiting for the object. */
  wasWaiting: z.boolean().optional(),
  /** The operation failed with an error that no retry cures. */
  wasFinal: z.boolean().optional(),
  /** State has the values of this update, but the real object may not. */
  hasUnappliedValues: z.boolean().optional(),
  /** A digest of the planned values. `leftOut` has digests of the sensitive and unknown paths. */
  values: z.object({ digest: hex, leftOut: z.array(hex) }).optional(),
  /** The create did not complete, but its object is in state. */
  isInState: z.boolean().optional(),
  /** Absent if another run may have changed the resource's entry in state. */
  state: stateVersion.optional(),
})

/** What an unfinished create or update read besides its arguments, such as a chart's subcharts. */
const inputs = z.object({ run: hex, address, digest: hex, started: time, ended: time })

const reviewedPlan = z.object({
  run: hex,
  digest: hex,
  /** The addresses whose changes have been applied. */
  done: z.array(z.string()),
  isComplete: z.boolean(),
  /** Set only if every write since planning came from an apply of this plan with known results. */
  state: stateVersion.optional(),
})

const journal = z.object({
  version: z.literal(JOURNAL_VERSION),
  stack: z.string(),
  /** Oldest first, like the other lists. */
  runs: z.array(run),
  operations: z.array(operation),
  plans: z.array(reviewedPlan),
  /** An entry outlives its operation's, and its run's: the object may be imported unfinished. */
  inputs: z.array(inputs).optional(),
})

export type Journal = z.infer<typeof journal>
export type Job = z.infer<typeof job>
export type RunEntry = z.infer<typeof run>
export type OperationEntry = z.infer<typeof operation>
export type InputsEntry = z.infer<typeof inputs>
export type PlanEntry = z.infer<typeof reviewedPlan>
export type StateVersion = z.infer<typeof stateVersion>

/** Throws unless `text` is a valid journal of this stack. The message is worded as a clause. */
export function parseJournal(text: string, stack: string): Journal {
  const json = tryParseJson(text)
  const version = valueAt(json, 'version')
  if (typeof version === 'number' && version > JOURNAL_VERSION) {
    throw new Error(`it is in format ${version}, and this release reads format ${JOURNAL_VERSION}`)
  }
  const { data } = journal.safeParse(json)
  const ids = new Set(data?.runs.map(({ id }) => id))
  if (!data || [...data.operations, ...data.plans].some((one) => !ids.has(one.run)))
    throw new Error('it is damaged')
  if (data.stack !== stack) throw new Error('it belongs to another stack')
  return data
}
