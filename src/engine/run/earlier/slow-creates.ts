// Creates that an earlier run gave up on, leaving tainted objects. `../keep.ts` untaints them.
import type { OperationEntry } from '../../../journal/format.js'
import type { ResponseCode } from '../../../messages/leftovers.js'
import { intervenes, type Decision, type Trigger } from '../../../policy/model.js'
import { textAt } from '../../../support/json.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import type { Failure } from '../../failure.js'
import { runOf } from '../../journal/earlier.js'
import { forget, tellOf } from '../../journal/tell.js'
import { hasSameValues } from '../../journal/values.js'
import type { StackRun } from '../../stack-run.js'

/** The create that has made the tainted object which this change replaces. */
export function slowCreateAt(
  { journal }: StackRun,
  change: ResourceChange,
): OperationEntry | undefined {
  const { address, previousAddress = address, before } = change
  const savedId = textAt(before, 'id')
  return journal?.earlier.operations.findLast(
    (one) =>
      one.address === previousAddress &&
      one.action === 'create' &&
      one.result !== 'done' &&
      (one.isInState ? (one.id ?? savedId) === savedId : !one.old || one.old.id !== savedId),
  )
}

function isCovered({ ledger, stack }: StackRun, address: string): boolean {
  const covered = ledger.all('leftovers-covered').flatMap(({ addresses }) => addresses)
  return covered.includes(address) && !stack.state.othersWork.has(address)
}

/** Whether the journal shows that state has been written since a create left its object tainted. */
export function mayBeTaintedAnew(run: StackRun, address: string): boolean {
  const isLeft = run.journal?.earlier.operations.some(
    (one) => one.address === address && one.isInState,
  )
  return isLeft === true && !isCovered(run, address)
}

export function triggerOfSlow(run: StackRun, change: ResourceChange): Trigger<never> | undefined {
  const create = slowCreateAt(run, change)
  if (!create) return undefined
  return {
    kind: 'slow',
    isCovered: isCovered(run, create.address),
    // A run that was lost, or could not save, has not recorded how its create ended.
    mayHaveTimedOut: create.wasWaiting !== false,
    hasOtherValues: hasSameValues(create, change) === false,
  }
}

/** Returns a function that reports each slow create's outcome. Call it after the recovery. */
export function tellOfSlow(
  run: StackRun,
  changes: readonly ResourceChange[],
  failures: readonly Failure[],
) {
  const { journal, ledger } = run
  const earlier = journal?.earlier
  const creates = changes.flatMap((change) => slowCreateAt(run, change) ?? [])
  return () => {
    const kept = ledger.addressesIn('untainted')
    for (const create of creates) {
      const { address } = create
      const failure = failures.find((one) => one.address === address)
      const response = kept.includes(address) ? 'kept' : failure ? 'stopped' : 'left-to-plan'
      if (earlier) tellOf(run, runOf(earlier, create), address, 'tainted', response)
      if (!failure) forget(run, [create])
    }
  }
}

export function forecastSlow(run: StackRun, change: ResourceChange, decision: Decision): void {
  const [create, earlier] = [slowCreateAt(run, change), run.journal?.earlier]
  const response: ResponseCode = decision.refusal ? 'will-refuse' : 'will-keep'
  if (create && earlier && intervenes(decision))
    tellOf(run, runOf(earlier, create), change.address, 'tainted', response)
}
