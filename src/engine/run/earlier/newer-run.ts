import { advice } from '../../../messages/advice.js'
import { reason } from '../../../messages/reasons.js'
import { refuse, type Refusal } from '../../../policy/model.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { haltOnFinding } from '../../failures/halt.js'
import { runOf } from '../../journal/earlier.js'
import { nameOf } from '../../journal/tell.js'
import type { StackRun } from '../../stack-run.js'

/**
 * Halts a retry if a newer run has applied this stack in the meantime. That run may be a revert
 * that left no trace in state, which the retry would undo. Also halts if another run has since left
 * a create out of state, because only a new run looks for such objects.
 */
export async function yieldToNewerRun(run: StackRun, next: SavedPlan): Promise<void> {
  const { journal, ledger } = run
  if (!journal?.isOpen || !ledger.has('failure-seen') || next.hasChanges === false) return
  if (ledger.runsOf('apply') === 0) return
  await journal.readAgain()
  const [known = [], started = 0] = [
    ledger.all('journal-opened')[0]?.known,
    ledger.all('run-started')[0]?.at,
  ]
  const commit = journal.journals.facts.job?.commit
  const newer = journal.earlier.runs.findLast(
    ({ id, startedAt, job }) =>
      !known.includes(id) &&
      startedAt > started &&
      (commit === undefined || job?.commit !== commit),
  )
  if (newer) {
    const refusal = refuse(reason('would-undo-newer-run'), advice('leave-to-newer-run'))
    await halt(run, `${nameOf(run, newer)} has applied the stack`, refusal)
  }

  const { earlier } = journal
  const lost = earlier.operations.find(
    (one) => !known.includes(one.run) && one.action === 'create' && !one.isInState,
  )
  if (!lost) return
  const what = `${nameOf(run, runOf(earlier, lost))} may have created ${lost.address}, without saving it in state`
  await halt(run, what, refuse(reason('would-repeat-other-run'), advice('run-again')))
}

function halt(run: StackRun, what: string, refusal: Refusal): Promise<never> {
  const finding = { class: 'stale-plan', rule: 'newer-run', phase: 'apply' } as const
  return haltOnFinding(run, { ...finding, reason: `While this run waited, ${what}.` }, refusal)
}
