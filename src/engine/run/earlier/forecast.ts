// For `plan`: reports what the apply will do about the leftovers of earlier runs. Writes nothing.
import type { OperationEntry } from '../../../journal/format.js'
import type { ResponseCode } from '../../../messages/leftovers.js'
import { sortOperations } from '../../../policy/open-operations.js'
import { findAdoptEntry } from '../../../settings/adopt.js'
import { messageOf } from '../../../support/errors.js'
import { runOf } from '../../journal/earlier.js'
import { tellOf } from '../../journal/tell.js'
import type { PlannedRun } from '../../stack-run.js'
import { noteCovered, unended } from './catch-up.js'
import { rebuiltBy } from './in-place.js'
import { lookFor, type LostCreate } from './look.js'
import { leftBy } from './lost-work.js'
import { followMoves } from './moves.js'

export async function forecastLeftovers(run: PlannedRun): Promise<void> {
  const { journal, ledger, settings, stack } = run
  if (!journal || journal.earlier.operations.length === 0) return
  try {
    const state = await stack.state.read()
    const earlier = await followMoves(run, state)
    // If the journal carries that run's unsaved state, pushing it will record the finished work.
    const isCarried = (one: OperationEntry) => runOf(earlier, one).unsaved?.text !== undefined
    const { lost, tainted, unready } = sortOperations(earlier, state)
    noteCovered(run, tainted, state)
    for (const one of unended(earlier)) tellOf(run, one, null, 'no-ending', 'will-check')
    for (const one of unready) {
      if (one.result !== 'planned')
        tellOf(run, runOf(earlier, one), one.address, 'not-seen-ready', 'will-read')
    }

    const contract = await run.contract()
    const isWhole = stack.args.mode === 'normal' && run.first.scope.length === 0
    const creates = lost.filter((one) => one.action === 'create' && !isCarried(one))
    const inPlan = creates.filter(({ address }) => isWhole || contract.change(address))
    const { findings } = await lookFor(run, earlier, inPlan, await rebuiltBy(run))
    for (const found of findings) {
      const { operation } = found
      const { address } = operation
      const response = forecastOf(found)
      const isAssumed = response === 'will-stop' && findAdoptEntry(settings.assumeAbsent, address)
      if (response && !isAssumed)
        tellOf(run, runOf(earlier, operation), address, leftBy(operation), response)
    }
  } catch (error) {
    run.runtime.cancel.throwIfAborted()
    ledger.notice(
      'warning',
      `tf-recover could not check what an earlier run has left: ${messageOf(error)}`,
    )
  }
}

function forecastOf(found: LostCreate): ResponseCode | undefined {
  if (found.kind === 'harmless' || found.kind === 'rebuilt') return undefined
  if (found.kind !== 'decided') return found.kind === 'replaced' ? 'will-import' : 'will-stop'
  if (found.decision.refusal) return 'will-stop'
  if (found.status.target.search?.kind === 'too-early') return 'will-check'
  return found.decision.actions.length > 0 ? 'will-import' : undefined
}
