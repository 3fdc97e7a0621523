// The flake history: its file, and the trends that are read from it.
import path from 'node:path'
import { input } from '../../messages/inputs.js'
import type { RunRecord } from '../../record/record.js'
import { messageOf } from '../../support/errors.js'
import { graceAfter, timeLimit } from '../../support/signals.js'
import { readContext } from '../context.js'
import { appendRun, hasHistory, readHistory } from './file.js'
import type { Run } from './first-seen.js'
import { lineOf } from './format.js'
import { LatestRuns } from './latest-runs.js'

/** Several times what 30 of the longest runs take. */
const MOST_MEGABYTES = 50
const TIME_LIMIT_MS = 120_000
/** A cancelled step is killed after ten seconds, and its report is yet to be written. */
const CANCELLED_TIME_LIMIT_MS = 1_000

/** Adds a run to a history, and its label's trends to the record. It never changes the outcome. */
export async function keepHistory(
  record: RunRecord,
  { root, file }: { root: string; file: string },
  env: NodeJS.ProcessEnv,
  cancel = new AbortController().signal,
): Promise<RunRecord> {
  const warned = (text: string): RunRecord => ({
    ...record,
    notices: [...record.notices, { level: 'warning', text }],
  })
  const limit = timeLimit(TIME_LIMIT_MS, graceAfter(cancel, CANCELLED_TIME_LIMIT_MS))
  const why = (error: unknown) =>
    limit.aborted ? 'there was no time to read it' : messageOf(error).replace(/\.$/, '')
  const location = path.resolve(root, file)
  const read = (visit: (run: Run) => void) =>
    readHistory(location, (run) => run.label === record.label && visit(run), limit)
  const latest = new LatestRuns(MOST_MEGABYTES)

  try {
    const skipped = (await hasHistory(location)) ? await read((run) => latest.add(run)) : undefined
    if (skipped?.newer) {
      return warned(
        `${file} was written by a newer version of tf-recover, so it is left as it is, without ` +
          `this run. Upgrade tf-recover, or give ${input('history-file')} another path.`,
      )
    }
    const context = readContext(env)
    const commit = context?.sha || env.GITHUB_SHA || null
    const line = lineOf(record, { commit, runUrl: context?.runUrl || null })
    await appendRun(location, line)
    latest.add(line)
  } catch (error) {
    return warned(`This run could not be added to the history in ${file}: ${why(error)}.`)
  }
  try {
    return { ...record, history: await latest.trends(read) }
  } catch (error) {
    return warned(`This run was added to ${file}, but its trends are not shown: ${why(error)}.`)
  }
}
