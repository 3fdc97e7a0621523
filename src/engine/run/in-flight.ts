// For a run that was interrupted, or whose Terraform died: what was under way, and what becomes of it.
import { traitsOf } from '../../platforms/traits.js'
import type { Ledger } from '../../record/ledger.js'
import type { InFlight } from '../../record/record.js'
import { textAt } from '../../support/json.js'
import type { Operation } from '../../terraform/events/operations.js'
import { isChange, type ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Progress } from '../contract/progress.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import type { StackRun } from '../stack-run.js'

type Outlook = Pick<InFlight, 'fate' | 'next'>

const DONE = { fate: 'It finished, and state has that.', next: 'Leaves it alone.' }
const UNSAVED = {
  fate: 'Only the unsaved state says how it ended.',
  next: 'Must push that state first.',
}
const UNREAD = {
  fate: 'State could not be read to see how it ended.',
  next: 'Plans it again. Read that plan before you apply it.',
}
const MAY_EXIST = {
  fate: 'It is not in state, but may exist.',
  next: 'Creates it again, which makes a duplicate or fails on its name. Look for it first, and import it.',
}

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
  const unknown = isUnsaved(ledger) ? UNSAVED : UNREAD
  const isWaitedOn = (address: string) =>
    ledger.all('recovery-begun').some((one) => one.address === address)
  const operations = started.flatMap(({ change, last }) => {
    const { address } = change
    const outlook = state ? outlookOf(change, last, saved.get(address), ledger) : unknown
    const isDone = state ? outlook === DONE : last.outcome === 'complete' && !hasDied(ledger)
    // One that failed by itself, before any interrupt, is reported as that failure.
    const wasOver =
      last.ended < since &&
      (isDone ||
        (last.outcome === 'errored' &&
          since < Infinity &&
          !hasDied(ledger) &&
          outlook !== MAY_EXIST &&
          !isWaitedOn(address)))
    return wasOver ? [] : { address, action: last.action, ...outlook }
  })
  ledger.append({ type: 'left-in-flight', operations })
}

/** Without the plan nothing can be put into state, so all that a dead Terraform began is in doubt. */
export function noteAllInFlight(ledger: Ledger): void {
  if (!hasDied(ledger)) return
  const operations = ledger
    .all('operation-begun')
    .flatMap(({ address, action }) => (action === 'read' ? [] : { address, action, ...UNREAD }))
  ledger.append({ type: 'left-in-flight', operations })
}

export function hasDied(ledger: Ledger): boolean {
  return ledger.all('process-ended').some((one) => one.hasDied)
}

function outlookOf(
  change: ResourceChange,
  { action, outcome, started, ended, id }: Operation,
  instance: StateInstance | undefined,
  ledger: Ledger,
): Outlook {
  const { address } = change
  const isUnfinished = traitsOf(change.type).isUnfinished?.(instance?.values) === true
  if (isUnfinished && !instance?.tainted && outcome !== 'complete' && action !== 'delete') {
    return { fate: 'It is in state, and not finished.', next: 'Finishes it in place.' }
  }
  if (action === 'update') {
    if (outcome === 'complete') return DONE
    return {
      fate: 'It may be updated in part, or not be ready.',
      next: 'Updates what still differs, and does not wait for the rest.',
    }
  }
  if (action === 'delete') {
    if (outcome !== 'complete') {
      return { fate: 'It is still in state.', next: 'Destroys it, if it is still there.' }
    }
    const isHalf = change.action === 'replace' && !instance
    return isHalf ? { fate: 'The old object is destroyed.', next: 'Creates the new one.' } : DONE
  }
  if (outcome === 'complete') {
    if (instance && (id ?? textAt(instance.values, 'id')) === textAt(instance.values, 'id'))
      return DONE
    return { ...MAY_EXIST, fate: `It was created${id ? `, as ${id}` : ''}, but is not in state.` }
  }
  if (instance?.tainted) {
    return {
      fate: 'It is in state, as tainted.',
      next: 'Destroys it, and creates it again, unless "keep" lists it.',
    }
  }
  const isOld =
    change.before !== null && textAt(instance?.values, 'id') === textAt(change.before, 'id')
  const isRecorded = [...ledger.all('import-done'), ...ledger.all('object-recorded')].some(
    (one) => one.address === address,
  )
  if (instance && (!isOld || isRecorded)) {
    return { fate: 'It is in state, but may not be ready.', next: 'Keeps it.' }
  }
  const seen = ledger.all('object-seen').findLast((one) => one.address === address)
  const isUnanswered =
    ended === Infinity ||
    ledger
      .all('write-failed')
      .some((one) => one.address === address && one.started === started && one.effect !== 'refused')
  const wasNotMade = seen?.found === 'absent' || !isUnanswered
  return wasNotMade ? { fate: 'It was not created.', next: 'Tries to create it again.' } : MAY_EXIST
}
