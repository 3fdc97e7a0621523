// The unfinished work of other runs, minus what this run has already dealt with.
import type { Journal, OperationEntry, RunEntry } from '../../journal/format.js'
import { isOnlyInState, isSeenThroughProvider } from '../../platforms/traits.js'
import type { LedgerEvent } from '../../record/events.js'
import { typeOf } from '../../terraform/address.js'

export type Earlier = Required<Pick<Journal, 'runs' | 'operations' | 'plans' | 'inputs'>>

export function earlierIn(
  stored: Journal | undefined,
  own: string,
  events: readonly LedgerEvent[],
): Earlier {
  const { runs = [], operations = [], plans = [], inputs = [] } = stored ?? {}
  const [closed, pushed] = [new Set<string>(), new Set<string>()]
  const moves = new Map<string, string>()
  /** By address, until when this run takes over. Operations begun after that stay open. */
  const takenUntil = new Map<string, number>()
  const finished = new Set(
    operations.flatMap((one) =>
      one.result === 'done' && one.action === 'create' ? one.address : [],
    ),
  )
  let applyBegun = Infinity
  for (const event of events) {
    if (event.type === 'apply-begun') applyBegun = event.at
    if (event.type === 'leftover-moved') moves.set(event.from, event.to)
    if (event.type === 'leftovers-closed')
      for (const address of event.addresses) closed.add(`${event.run} ${address}`)
    if (event.type === 'leftover-state-closed') pushed.add(event.run)
    // A finished create stays open until state also has the arguments that an import cannot read.
    const isHalfway = event.type === 'import-done' && finished.has(event.address)
    if (takesOver(event) && !isHalfway) takenUntil.set(event.address, applyBegun)
  }
  const isOpen = ({ run, address, started }: OperationEntry) =>
    run !== own &&
    !closed.has(`${run} ${address}`) &&
    started > (takenUntil.get(address) ?? -Infinity)
  return {
    runs: runs.flatMap((one) =>
      one.id === own ? [] : { ...one, unsaved: pushed.has(one.id) ? undefined : one.unsaved },
    ),
    operations: operations
      .filter(isOpen)
      .map((one) => ({ ...one, address: moves.get(one.address) ?? one.address }))
      .filter(isOpen),
    plans,
    inputs: inputs.filter(({ run }) => run !== own),
  }
}

/** Whether the event makes this run responsible for the address, in place of earlier runs. */
function takesOver(event: LedgerEvent): event is LedgerEvent & { address: string } {
  if (event.type === 'write-failed') return event.action === 'create' && event.effect !== 'refused'
  if (event.type === 'operation-ended')
    return /^(create|delete)$/.test(event.action) && event.outcome === 'complete'
  return event.type === 'untainted' || event.type === 'import-done'
}

export function runOf({ runs }: Earlier, { run }: { run: string }): RunEntry {
  const found = runs.find(({ id }) => id === run)
  if (!found) throw new Error(`The journal has no run ${run}.`)
  return found
}

/** While an apply runs, its journal is written at least this often. */
export const HEARTBEAT_MS = 30_000

/** An operation with no end is assumed to outlast the journal's last write by this much. */
export const OUTLASTS_MS = HEARTBEAT_MS * 1.5

/** When an operation may have run. */
export function periodOf(earlier: Earlier, operation: OperationEntry) {
  const { started, ended = runOf(earlier, operation).writtenAt + OUTLASTS_MS } = operation
  return { started, ended }
}

/**
 * Whether the operation is an update that may have failed and left values in state that no refresh
 * corrects. Only cloud types count: a direct read shows whether any other object has its values.
 */
export function mayHaveUnappliedValues(operation: OperationEntry): boolean {
  const { address, action, result, hasUnappliedValues } = operation
  const type = typeOf(address)
  const isOfCloud = isSeenThroughProvider(type) && !isOnlyInState(type)
  return action === 'update' && result !== 'done' && hasUnappliedValues !== false && isOfCloud
}
