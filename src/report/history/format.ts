import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { fingerprint } from '../../diagnose/fingerprint.js'
import type { RunRecord } from '../../record/record.js'
import { clip, oneLine } from '../text.js'
import { subjectOf } from '../verdict.js'

/** The version of a line of history. Adding a field does not change it. */
export const HISTORY_VERSION = 1

const MOST_FAILURES = 100
const LONGEST_MESSAGE = 200
const LONGEST_FIX = 600

const failure = z.object({
  fingerprint: z.string(),
  test: z.string().optional(),
  address: z.string().nullable(),
  class: z.string(),
  rule: z.string(),
  message: z.string(),
  recovered: z.boolean(),
  seconds: z.number().nonnegative(),
  fix: z.string().nullable(),
  /** False if `fix` only says how to get that one run through. */
  isLasting: z.boolean().optional(),
})

export type PastFailure = z.infer<typeof failure>

export const historyLine = z.object({
  version: z.literal(HISTORY_VERSION),
  /** Identifies a run, so that one that is in two files is counted once. */
  id: z.string(),
  startedAt: z.iso.datetime({ offset: true }),
  label: z.string(),
  command: z.string(),
  outcome: z.string(),
  attempts: z.number(),
  seconds: z.number(),
  commit: z.string().nullable(),
  runUrl: z.string().nullable(),
  engine: z.object({ name: z.string(), version: z.string() }).nullable(),
  providers: z.record(z.string(), z.string()),
  // Not `z.array`, whose report of every error in a damaged line would take too much memory.
  failures: z.custom<PastFailure[]>(
    (list) => Array.isArray(list) && list.every((one) => failure.safeParse(one).success),
  ),
})

export type HistoryLine = z.infer<typeof historyLine>
type Origin = Pick<HistoryLine, 'commit' | 'runUrl'>

/** Everything here comes from the record, which is redacted. */
export function lineOf(record: RunRecord, origin: Origin): HistoryLine {
  const { startedAt, label, command, outcome, attempts, seconds, engine, providers } = record
  // Failures that an interrupt caused are not flakes.
  const isCut = record.stop?.kind === 'cancelled' || record.stop?.kind === 'timeout'
  const flakes = record.failures.filter(({ recovery }) => !isCut || recovery !== null)
  const failures = flakes.slice(0, MOST_FAILURES).map((one) => {
    const fix = one.lastingFix?.text ?? one.nextStep?.text.replace(/:$/, '.')
    // Add the stack, since units may share addresses. Not for scripts, to keep old fingerprints.
    const address = one.stack !== undefined && command !== 'run' ? subjectOf(one) : one.address
    return {
      fingerprint: fingerprint({ ...one, address }),
      ...(one.test && { test: clip(oneLine(one.test), LONGEST_MESSAGE) }),
      address,
      class: one.class,
      rule: one.rule,
      message: clip(oneLine(one.message), LONGEST_MESSAGE),
      recovered: one.status === 'recovered',
      seconds: one.seconds,
      fix: fix ? clip(fix, LONGEST_FIX) : null,
      ...(fix && { isLasting: Boolean(one.lastingFix) }),
    }
  })
  const run = { id: randomUUID(), startedAt, label, command, outcome, attempts, seconds }
  return { version: HISTORY_VERSION, ...run, ...origin, engine, providers, failures }
}
