// A journal is what one stack's runs leave for the next: who ran, and what is still open. It holds no
// attribute value and no sentence. Anyone who can write to its store can forge one that has no
// passphrase, so every field is checked here, and nothing in it is taken for proof.
import { z } from 'zod'

import { tryParseJson, valueAt } from '../support/json.js'
import { tryParseAddress } from '../terraform/address.js'

/** Adding an optional field does not change it. */
export const JOURNAL_VERSION = 1

const time = z.int().min(0).max(8.64e15)
const digits = z.string().regex(/^\d{1,20}$/)
const hex = z.string().regex(/^[\da-f]{1,64}$/)
const address = z.string().refine((text) => tryParseAddress(text)?.resource?.mode === 'managed')
const objectId = z.string().min(1).max(4096)

/** A state as a run has left it. While the backend has just that, nobody has written since. */
const stateVersion = z.object({ lineage: z.string().optional(), serial: z.int().min(0) })

/** A job of GitHub's, in the repository of whoever reads it. */
const job = z.object({
  runId: digits,
  attempt: z.int().min(1),
  id: digits.optional(),
  /** GitHub's own runners are shut down with their job. */
  isHosted: z.boolean(),
  commit: hex.optional(),
})

const leftLock = z.object({ operation: z.string(), from: time, until: time, wasHeld: z.boolean() })

const run = z.object({
  id: hex,
  job: job.optional(),
  startedAt: time,
  writtenAt: time,
  /** A run that is lost stays as it was last written. */
  status: z.enum(['applying', 'recovering', 'ended']),
  serialBefore: z.int().optional(),
  serialAfter: z.int().optional(),
  /** The locks that its commands may have left, and the name that they hold them under. */
  locks: z.object({ holder: z.string(), left: z.array(leftLock) }).optional(),
  /** Its last apply could not save state. Only an encrypted journal has the `text` of that. */
  unsaved: z.object({ text: z.string().optional() }).optional(),
})

const operation = z.object({
  run: hex,
  address,
  action: z.enum(['create', 'update', 'delete']),
  /** `begun` also stands for one that an interrupt has cut short. */
  result: z.enum(['planned', 'begun', 'done', 'failed']),
  /** For one that is only planned, when its apply started. */
  started: time,
  /** Absent unless it is known that nothing was tried after this. */
  ended: time.optional(),
  /** Of the object that a create made, or that an update is of. */
  id: objectId.optional(),
  /** What state had at the address, if a create or a delete was to take it away. */
  old: z.object({ id: objectId.optional() }).optional(),
  /** It failed in its provider's wait. */
  wasWaiting: z.boolean().optional(),
  /** It failed on an error that no retry cures. */
  wasFinal: z.boolean().optional(),
  /** State has the values of this update, and its object may not. */
  hasUnappliedValues: z.boolean().optional(),
  /** A digest of its planned values but for the sensitive and the unknown, whose places have theirs in `leftOut`. */
  values: z.object({ digest: hex, leftOut: z.array(hex) }).optional(),
  /** State has the object of this create, which did not complete. */
  isInState: z.boolean().optional(),
  /** Absent if someone else may have changed its entry in state. */
  state: stateVersion.optional(),
})

const reviewedPlan = z.object({
  run: hex,
  digest: hex,
  /** The addresses whose changes are made. */
  done: z.array(z.string()),
  isComplete: z.boolean(),
  /** Absent unless every write since the plan was made is by a try of it whose results are known. */
  state: stateVersion.optional(),
})

const journal = z.object({
  version: z.literal(JOURNAL_VERSION),
  stack: z.string(),
  /** Oldest first, as the other lists are. */
  runs: z.array(run),
  operations: z.array(operation),
  plans: z.array(reviewedPlan),
})

export type Journal = z.infer<typeof journal>
export type Job = z.infer<typeof job>
export type RunEntry = z.infer<typeof run>
export type OperationEntry = z.infer<typeof operation>
export type PlanEntry = z.infer<typeof reviewedPlan>
export type StateVersion = z.infer<typeof stateVersion>

/** Throws, with the cause as a clause, unless `text` is a whole journal of this stack. */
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
