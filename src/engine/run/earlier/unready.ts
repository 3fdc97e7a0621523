// An earlier run may have changed an object that never became ready, and no later plan shows that.
// So the object is read after this run's apply, and the run fails while it is not ready.
import { partition, uniq } from 'es-toolkit/array'
import type { OperationEntry } from '../../../journal/format.js'
import { advice } from '../../../messages/advice.js'
import type { ResponseCode } from '../../../messages/leftovers.js'
import { decide } from '../../../policy/decide.js'
import { isReadinessHidden } from '../../../policy/leftovers.js'
import { intervenes } from '../../../policy/model.js'
import { sortOperations } from '../../../policy/open-operations.js'
import { liveOf } from '../../../policy/status.js'
import { noteRecovered } from '../../../record/open-failures.js'
import { Round } from '../../act/round.js'
import { enterResource } from '../../decide.js'
import type { Failure } from '../../failure.js'
import { noteAdvice } from '../../failures/enter.js'
import { readState } from '../../failures/poll.js'
import { mayHaveUnappliedValues, runOf } from '../../journal/earlier.js'
import { forget, tellOf } from '../../journal/tell.js'
import { observerOf } from '../../observe/observer.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import { followMoves } from './moves.js'

/** Whether `assume-absent` lists the exact address. A wildcard does not dismiss this check. */
export function isDismissed({ settings }: StackRun, { address }: OperationEntry): boolean {
  return settings.assumeAbsent.some(({ pattern }) => pattern === address)
}

export async function requireReady(run: PlannedRun): Promise<void> {
  const { journal, ledger, settings } = run
  if (!journal || journal.earlier.operations.length === 0) return
  const state = await readState(run)
  const earlier = await followMoves(run, state)
  const { unready, over } = sortOperations(earlier, state)
  const contract = await run.contract()
  const tell = (one: OperationEntry, response: ResponseCode) =>
    tellOf(run, runOf(earlier, one), one.address, 'not-seen-ready', response)
  const updated = new Set(
    ledger.all('operation-ended').flatMap((one) => (one.outcome === 'complete' ? one.address : [])),
  )
  const [dismissed, open] = partition(unready, (one) => isDismissed(run, one))
  for (const one of dismissed) tell(one, 'assumed')
  // If this run made an update that the earlier run only planned, the earlier run never began it.
  const [unbegun, doubtful] = partition(
    open,
    (one) => one.result === 'planned' && updated.has(one.address),
  )
  forget(run, [
    ...over.filter((one) => unready.every(({ address }) => address !== one.address)),
    ...dismissed,
    ...unbegun,
  ])

  // An address outside this run's targets stays open, for a run that includes it.
  const changes = uniq(doubtful.flatMap(({ address }) => contract.change(address) ?? []))
  if (changes.length === 0) return
  const observer = await observerOf(
    run,
    contract.plan,
    changes.map(({ address }) => address),
  )
  const failures = new Map<Failure, OperationEntry[]>()
  for (const status of await observer.ofRecorded(changes)) {
    const { address } = status
    const own = doubtful.filter((one) => one.address === address)
    const hasUnappliedValues =
      !updated.has(address) &&
      own.some((one) => one.hasUnappliedValues && !mayHaveUnappliedValues(one))
    const trigger = { kind: 'unready', hasUnappliedValues } as const
    const decision = decide(status, trigger, settings)
    if (intervenes(decision)) {
      const failure = await enterResource(run, address, { trigger, status, decision, observer })
      noteAdvice(run, failure, 'caution', advice('mend-or-dismiss', address))
      failures.set(failure, own)
      for (const one of own) tell(one, 'stopped')
      continue
    }
    forget(run, own)
    const mayHaveWaited = own.some(({ wasWaiting }) => wasWaiting !== false)
    const isHidden = isReadinessHidden(status, mayHaveWaited) && !updated.has(address)
    if (isHidden)
      ledger.notice(
        'warning',
        `An earlier run did not see ${address} become ready, and this run cannot read it. Check it yourself.`,
      )
    if (isHidden || liveOf(status) === 'ready')
      for (const one of own) tell(one, isHidden ? 'unreadable' : 'ready')
  }

  await new Round(run, 0).act([...failures.keys()])
  const awaited = [...failures.values()].flat()
  noteRecovered(ledger, ({ id }) => [...failures.keys()].some((one) => one.id === id))
  forget(run, awaited)
  for (const one of awaited) tell(one, 'ready')
}
