// Reports which operations were running when a run was interrupted or Terraform died.
import { wordFate, type FateCode } from '../../messages/fates.js'
import { traitsOf } from '../../platforms/traits.js'
import type { Ledger } from '../../record/ledger.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../../terraform/events/operations.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import { changesIn } from '../contract/contract.js'
import type { Progress } from '../contract/progress.js'
import type { StackRun } from '../stack-run.js'

export async function noteInFlight(run: StackRun, progress: Progress): Promise<void> {
  const { ledger, stack } = run
  const since = ledger.all('run-interrupted')[0]?.at ?? Infinity
  const started = changesIn(progress.contract.plan).flatMap((change) => {
    const { operations } = progress.of(change.address)
    const last = operations.findLast(({ outcome }) => outcome === 'errored')
    const latest = last && !progress.isFinished(change) ? last : operations.at(-1)
    return latest && !change.deposed ? { change, last: latest } : []
  })
  if (started.length === 0) return
  const state = isUnsaved(ledger) ? undefined : await stack.state.read().catch(() => undefined)
  const current = state?.instances.filter(({ deposed }) => !deposed)
  const saved = new Map(current?.map((one) => [one.address, one]))
  const unknown = isUnsaved(ledger) ? 'state-unsaved' : 'state-unreadable'
  const isDead = hasDied(ledger)
  const waitedOn = ledger.addressesIn('recovery-begun')
  const operations = started.flatMap(({ change, last }) => {
    const { address } = change
    const fate = state ? fateOf(change, last, saved.get(address), ledger) : unknown
    const isDone = state ? fate === 'done' : last.outcome === 'complete' && !isDead
    // An operation that failed before the interrupt is already reported as a failure.
    const hasFailed = last.outcome === 'errored' && since < Infinity && !isDead
    const isReported = hasFailed && fate !== 'may-exist' && !waitedOn.includes(address)
    const wasOver = last.ended < since && (isDone || isReported)
    return wasOver
      ? []
      : { address, action: last.action, ...wordFate(fate, last.id, run.journal?.isOpen) }
  })
  ledger.append({ type: 'left-in-flight', operations })
}

/** With no readable plan, nothing can be recorded, so reports every begun write as in doubt. */
export function noteAllInFlight(ledger: Ledger): void {
  if (!hasDied(ledger)) return
  const writes = ledger.all('operation-begun').filter(({ action }) => action !== 'read')
  const fate = wordFate('state-unreadable')
  const operations = writes.map(({ address, action }) => ({ address, action, ...fate }))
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
  const recorded = [...ledger.addressesIn('import-done'), ...ledger.addressesIn('object-recorded')]
  if (instance && (!isOld || recorded.includes(address))) return 'may-not-be-ready'

  const seen = ledger.all('object-seen').findLast((one) => one.address === address)
  const failed = ledger.all('write-failed').filter((one) => one.address === address)
  const isUnanswered =
    ended === Infinity || failed.some((one) => one.started === started && one.effect !== 'refused')
  return seen?.found === 'absent' || !isUnanswered ? 'not-created' : 'may-exist'
}
