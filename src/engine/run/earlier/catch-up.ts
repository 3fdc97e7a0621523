// Before its first plan, an apply deals with what earlier runs have left out of state.
import { uniqBy } from 'es-toolkit/array'
import type { OperationEntry } from '../../../journal/format.js'
import { refuseUnlessAllowed } from '../../../policy/allowed.js'
import { sortOperations } from '../../../policy/open-operations.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { isSameVersion, type State } from '../../../terraform/state/state.js'
import { describeLock, probeLock, waitingForLock } from '../../backend/lock.js'
import { enterFinding } from '../../failures/enter.js'
import { haltFor } from '../../failures/halt.js'
import { readState } from '../../failures/poll.js'
import { waitTogether } from '../../failures/wait-together.js'
import { runOf, type Earlier } from '../../journal/earlier.js'
import { forget, tellOf } from '../../journal/tell.js'
import type { StackRun } from '../../stack-run.js'
import { rebuiltBy } from './in-place.js'
import { recoverLostWork } from './lost-work.js'
import { followMoves } from './moves.js'
import { warnOfSuperseded } from './superseded.js'
import { requireApplied } from './unapplied.js'

/** Safe to call again: it then does only what is new. Starts no process if nothing is open. */
export async function catchUp(run: StackRun, reviewed?: SavedPlan): Promise<void> {
  const { journal, stack } = run
  if (!journal || journal.earlier.operations.length === 0) return
  // The lock's holder, or a run with no recorded end, may have changed the journal since the read.
  if ((await awaitLock(run)) || unended(journal.earlier).length > 0) await journal.readAgain()

  stack.state.changed()
  const state = await readState(run)
  const earlier = await followMoves(run, state)
  const { lost, tainted, unready, superseded, over } = sortOperations(earlier, state)
  noteCovered(run, tainted, state)
  const operations = [...lost, ...superseded, ...over]
  for (const one of unended({ ...earlier, operations }))
    tellOf(run, one, null, 'no-ending', 'checked')
  // Operations are forgotten by address, so keep both halves of a replacement if either is open.
  const open = new Set([...lost, ...tainted, ...unready].map((one) => `${one.run} ${one.address}`))
  warnOfSuperseded(run, earlier, superseded)
  forget(
    run,
    [...over, ...superseded].filter((one) => !open.has(`${one.run} ${one.address}`)),
  )
  const isRebuilt = await rebuiltBy(run, reviewed)
  if (lost.length > 0) {
    run.runtime.log.group('What an earlier run left')
    await recoverLostWork(run, earlier, lost, isRebuilt)
    run.runtime.log.endGroup()
  }
  await requireApplied(run, earlier, unready, { state, isRebuilt })
}

/** Records the taints known to come from a failed create, as nobody has written state since. */
export function noteCovered(
  { ledger }: StackRun,
  tainted: readonly OperationEntry[],
  state: State,
): void {
  const covered = tainted.filter((one) => isSameVersion(one.state, state))
  ledger.append({ type: 'leftovers-covered', addresses: covered.map(({ address }) => address) })
}

/** Whether another run has left something open since the journal was last read. */
export async function hasNewLeftovers({ journal, ledger }: StackRun): Promise<boolean> {
  const hasWaited = ledger.has('failure-seen') || ledger.has('plan-overtaken')
  return (
    (await journal?.readAgain(!hasWaited)) === true && journal?.earlier.operations[0] !== undefined
  )
}

/** The runs with open operations whose last journal write was during an apply. */
export function unended(earlier: Earlier) {
  const runs = uniqBy(earlier.operations, ({ run }) => run).map((one) => runOf(earlier, one))
  return runs.filter(({ status }) => status === 'applying')
}

/** Waits until the state lock is free. Resolves to whether it had to wait. */
async function awaitLock(run: StackRun): Promise<boolean> {
  const { ledger, runtime, settings } = run
  const probe = await probeLock(run, runtime.cancel)
  runtime.cancel.throwIfAborted()
  if (probe.kind !== 'held') return false
  const message = probe.lock && describeLock(probe.lock, runtime.clock.now())
  const finding = { class: 'state-lock', rule: 'state-lock-left', phase: 'plan', message } as const
  const failure = await enterFinding(run, {
    ...finding,
    reason: 'Another run holds the state lock.',
  })
  const refusal = refuseUnlessAllowed(settings, 'wait')
  if (refusal) throw haltFor(run, [{ ...failure, refusal }])

  ledger.about(failure, { type: 'recovery-begun', recovery: 'wait' })
  const waiting = waitingForLock(run, failure)
  const ending = (await waitTogether(run, [{ failure, waiting }])).get(failure)
  runtime.cancel.throwIfAborted()
  if (typeof ending === 'object') throw haltFor(run, [{ ...failure, refusal: ending }])
  ledger.about(failure, { type: 'failure-recovered' })
  return true
}
