import { decideKeep, keepLine } from '../../policy/keep.js'
import { openFailures } from '../../record/open-failures.js'
import { latestOf, type Failure } from '../failures/failure.js'
import type { StackRun } from '../stack-run.js'
import { isUnsaved } from '../backend/export-unsaved.js'

/** For a run that stops: says which slow objects the next run would destroy, and how to keep them. */
export async function warnOfReplacements(run: StackRun, failures: readonly Failure[]) {
  const { ledger, stack, settings } = run
  const standing = openFailures(ledger).map(({ id }) => id)
  const slow = latestOf(failures).filter(({ id, evidence }) => {
    if (evidence?.operation !== 'create' || evidence.isKept) return false
    // As the next run would see it with that line. It checks the arguments itself.
    const step = decideKeep({ ...evidence, hasUsersWord: true, unreadArguments: [] }, settings)
    return standing.includes(id) && step !== undefined && step.kind !== 'refuse'
  })
  if (slow.length === 0 || isUnsaved(ledger)) return
  const { instances = [] } = (await stack.state.read().catch(() => undefined)) ?? {}
  for (const failure of slow) {
    const { address } = instances.find((it) => it.address === failure.address && it.tainted) ?? {}
    if (address) ledger.about(failure, { type: 'caveat-found', caution: keepLine(address) })
  }
}
