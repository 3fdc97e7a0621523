import type { SavedPlan } from '../../terraform/stack.js'
import type { Failure } from '../failures/failure.js'
import type { StackRun } from '../stack-run.js'

/** The counts are those of the first plan, so only this says that a retry destroys something. */
export async function noteReplacements(
  { ledger }: StackRun,
  failures: readonly Failure[],
  next: SavedPlan | undefined,
): Promise<void> {
  const tainted = failures.filter(
    ({ evidence }) => evidence?.state === 'tainted' && !evidence.isOnlyInState,
  )
  if (!next || tainted.length === 0) return
  const { changes } = await next.details()
  const replaced = new Set(changes.flatMap((one) => (one.action === 'replace' ? one.address : [])))
  for (const failure of tainted.filter(({ address }) => replaced.has(address ?? ''))) {
    ledger.did(failure, 'Planned to destroy its tainted object, and to create it anew.')
  }
}
