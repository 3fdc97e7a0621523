// For a run that was interrupted, or whose Terraform died: what was under way, and what becomes of it.
import { wordFate, type FateCode } from '../../messages/fates.js'
import { traitsOf } from '../../platforms/traits.js'
import type { Ledger } from '../../record/ledger.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../../terraform/events/operations.js'
import { isChange, type ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import type { Progress } from '../contract/progress.js'
import type { StackRun } from '../stack-run.js'

export async function noteInFlight(run: StackRun, progress: Progress): Promise<void> {
  const { ledger, stack } = run
  const since = ledger.all('run-interrupted')[0]?.at ?? Infinity
  const started = progress.contract.plan.changes.flatMap((change) => {
    const { operations } = progress.of(change.address)
    const last = operations.findLast(({ outcome }) => outcome === 'errored')
    const latest = last && !progress.isFinished(change) ? last : operations.at(-1)
    return latest && !change.deposed && change.mode === 'managed' && isChange(change)
      ? { change, last: latest }
      : []
  })
  if (started.length === 0) return
  const state = isUnsaved(ledger) ? undefined : await stack.state.read().catch(() => undefined)
  const saved = new Map(
    state?.instances.flatMap((one) => (one.deposed ? [] : [[one.address, one]])),
  )
  const unknown = isUnsaved(ledger) ? 'state-unsaved' : 'state-unreadable'
  const isWaitedOn = (address: string) =>
    ledger.all('recovery-begun').some((one) => one.address === address)
  const operations = started.flatMap(({ change, last }) => {
    const { address } = change
    const fate = state ? fateOf(change, last, saved.get(address), ledger) : unknown
    const isDone = state ? fate === 'done' : last.outcome === 'complete' && !hasDied(ledger)
    // One that failed by itself, before any interrupt, is reported as that failure.
    const wasOver =
      last.ended < since &&
      (isDone ||
        (last.outcome === 'errored' &&
          since < Infinity &&
          !hasDied(ledger) &&
          fate !== 'may-exist' &&
          !isWaitedOn(address)))
    return wasOver ? [] : { address, action: last.action, ...wordFate(fate, last.id) }
  })
  ledger.append({ type: 'left-in-flight', operations })
}

/** Without the plan nothing can be put into state, so all that a dead Terraform began is in doubt. */
export function noteAllInFlight(ledger: Ledger): void {
  if (!hasDied(ledger)) return
  const operations = ledger
    .all('operation-begun')
    .flatMap(({ address, action }) =>
      action === 'read' ? [] : { address, action, ...wordFate('state-unreadable') },
    )
  ledger.append({ type: 'left-in-flight', operations })
}

export function hasDied(ledger: Ledger): boolean {
  return ledger.all('process-ended').some((one) => one.hasDied)
}

function fateOf(
  change: ResourceChange,
  { action, outcome, started, ended, id }: Operation,
  instance: StateInstance | undefined,
  ledger: Ledger,
): FateCode {
  const { address } = change
  const isDone = outcome === 'complete'
  const isUnfinished = traitsOf(change.type).isUnfinished?.(instance?.values) === true
  if (isUnfinished && !instance?.tainted && !isDone && action !== 'delete') return 'unfinished'
  if (action === 'update') return isDone ? 'done' : 'updated-in-part'
  if (action === 'delete') {
    if (!isDone) return 'not-destroyed'
    return change.action === 'replace' && !instance ? 'old-destroyed' : 'done'
  }
  const savedId = textAt(instance?.values, 'id')
  if (isDone) return instance && (id ?? savedId) === savedId ? 'done' : 'not-in-state'
  if (instance?.tainted) return 'tainted'

  const isOld = change.before !== null && savedId === textAt(change.before, 'id')
  const isRecorded = [...ledger.all('import-done'), ...ledger.all('object-recorded')].some(
    (one) => one.address === address,
  )
  if (instance && (!isOld || isRecorded)) return 'may-not-be-ready'

  const seen = ledger.all('object-seen').findLast((one) => one.address === address)
  const isUnanswered =
    ended === Infinity ||
    ledger
      .all('write-failed')
      .some((one) => one.address === address && one.started === started && one.effect !== 'refused')
  return seen?.found === 'absent' || !isUnanswered ? 'not-created' : 'may-exist'
}
