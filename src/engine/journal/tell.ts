import { groupBy } from 'es-toolkit/array'
import type { RunEntry } from '../../journal/format.js'
import { wordLeftover, type LeftCode, type ResponseCode } from '../../messages/leftovers.js'
import type { Run } from '../../runtime/runtime.js'

/** Reports one leftover of an earlier run. A later call about the same leftover replaces it. */
export function tellOf(
  run: Run,
  earlier: RunEntry,
  address: string | null,
  left: LeftCode,
  response: ResponseCode,
): void {
  const place = { address, startedAt: new Date(earlier.startedAt).toISOString() }
  const leftover = {
    ...place,
    runUrl: urlOf(run, earlier) ?? null,
    ...wordLeftover(left, response),
  }
  run.ledger.append({ type: 'leftover-found', leftover })
}

/** Such as "the run at https://…", to be used in a sentence. */
export function nameOf(run: Run, earlier: RunEntry): string {
  const url = urlOf(run, earlier)
  return url
    ? `the run at ${url}`
    : `the run that started at ${new Date(earlier.startedAt).toISOString()}`
}

/** Takes only numbers from the journal, so a forged journal cannot link to another site. */
function urlOf({ runtime }: Run, { job }: RunEntry): string | undefined {
  const runs = runtime.journals?.facts.runsUrl
  if (!runs || !job) return undefined
  return `${runs}/${job.runId}/${job.id ? `job/${job.id}` : `attempts/${job.attempt}`}`
}

/** Removes these operations of earlier runs from the journal. */
export function forget(
  { ledger }: Run,
  operations: readonly { run: string; address: string }[],
): void {
  for (const [run, own] of Object.entries(groupBy(operations, (one) => one.run)))
    ledger.append({ type: 'leftovers-closed', run, addresses: own.map(({ address }) => address) })
}
