// Terraform was killed, or crashed, during an apply. Its lock has been dealt with by now.
import type { Diagnostic } from '../../diagnose/types.js'
import { importIt } from '../../policy/advice.js'
import type { Ledger } from '../../record/ledger.js'
import { lastChance } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { listSome, shellWord } from '../../support/text.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { Operations, type Operation } from '../../terraform/events/operations.js'
import type { Plan } from '../../terraform/plan/plan.js'
import { classifyError, enterFailure, locate } from '../observe/classify.js'
import type { Inspection } from '../observe/observer.js'
import type { Stopping } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { recordFinishedWork } from '../act/finished-work.js'
import type { Unrecorded } from '../act/import-finished.js'
import { waitForLock } from '../backend/lock.js'
import { waitTogether } from '../failures/wait-together.js'

const RECORD_IT = 'Before the next apply, import what the report lists as created and not in state.'

/** Terraform gives its errors last, so the cause of an operation that had failed is lost with it. */
export function errorsOfUnfinished(death: Diagnostic, operations: readonly Operation[]) {
  const open = operations.filter(
    ({ outcome, action }) => outcome === 'errored' && action !== 'read',
  )
  return [...new Set(open.map(({ address }) => address))].map((address) => ({ ...death, address }))
}

/** Puts the finished work into state. Resolves to whatever keeps the run from going on. */
export async function recoverFromDeath(
  run: StackRun,
  death: Diagnostic,
  { plan, operations }: { plan: Plan; operations: readonly Operation[] },
  inspection: Pick<Inspection, 'targetOf'>,
): Promise<Stopping[]> {
  const { ledger, settings, stack } = run
  const failure = await classifyError(run, 'apply', death, describeDiagnostic(death))
  const stop = (refusal: string, text: string): Stopping[] => [
    { ...failure, cause: failure.reason, refusal, nextStep: { text } },
  ]
  const done = operations.filter(
    ({ outcome, action }) => outcome === 'complete' && action !== 'read',
  )
  if (done.length > 0 && ledger.all('lock-checked').at(-1)?.isHeldByAnother) {
    const waiting = {
      waitingFor: 'the state lock',
      run: (signal: AbortSignal) => waitForLock(run, failure, signal),
    }
    const [ending] = await waitTogether(run, [{ failure, waiting }], lastChance(run.runtime))
    if (ending !== 'done') {
      const { nextStep = { text: RECORD_IT } } = typeof ending === 'object' ? ending : {}
      const refusal = `Its finished work cannot be put into state without the lock. ${RECORD_IT}`
      return [{ ...failure, class: 'state-lock', cause: failure.reason, refusal, nextStep }]
    }
  }
  let unrecorded: Unrecorded[] = []
  try {
    const recorded = await recordFinishedWork(run, plan, operations, inspection)
    const { imported, dropped } = recorded
    ledger.about(failure, { type: 'recovery-begun', recovery: imported[0] ? 'import' : 'wait' })
    if (imported[0]) ledger.did(failure, `Imported what it had created: ${listSome(imported)}.`)
    if (dropped[0]) ledger.did(failure, `Dropped what it had destroyed: ${listSome(dropped)}.`)
    unrecorded = recorded.unrecorded
  } catch (error) {
    if (done.length > 0) {
      return stop(`Its finished work could not be put into state: ${messageOf(error)}`, RECORD_IT)
    }
  }
  ledger.about(failure, { type: 'caveat-found', lastingFix: { text: failure.advice } })
  const stopping = await Promise.all(unrecorded.map((one) => stopOnUnrecorded(run, one)))
  const cutOff = unendedActions(ledger)
  if (cutOff.length > 0) {
    const refusal = `${listSome(cutOff)} had not completed, and may have done a part of its work.`
    stopping.push(...stop(refusal, 'Check what it has done before you run again.'))
  }
  if (stopping.length > 0 || run.runtime.cancel.aborted) return stopping
  if (!settings.recover.includes('wait')) {
    return stop('Going on needs wait, which "recover" does not allow.', 'Run again.')
  }
  if (failure.repeated && done.length === 0) {
    return stop('It has died again, with nothing done in between.', failure.advice)
  }
  ledger.did(failure, `Halved parallelism, to ${stack.halveParallelism()}.`)
  return []
}

/** Like an action that fails, one that is cut off is never tried again. */
function unendedActions(ledger: Ledger): string[] {
  const work = new Operations()
  for (const event of [...ledger.all('action-begun'), ...ledger.all('action-ended')]) {
    work.observe(event)
  }
  return work.invoked.flatMap(({ address, outcome }) => (outcome === 'complete' ? [] : address))
}

async function stopOnUnrecorded(run: StackRun, one: Unrecorded): Promise<Stopping> {
  const { change, id, importId, isInState } = one
  const { address, type: resourceType } = change
  const cause = 'Terraform created it, and died before it had saved that.'
  const failure = enterFailure(run.ledger, {
    ...{ address, resourceType, phase: 'apply', location: await locate(run, address) },
    ...{ class: 'permanent', rule: 'unrecorded-create', reason: cause, message: cause },
  })
  if (id) run.ledger.about(failure, { type: 'evidence-added', evidence: [`Its ID is ${id}.`] })
  const reason = one.reason.replace(/\s+/g, ' ').replace(/\.$/, '')
  const text =
    'The next run would create it a second time. Delete the object, unless a second does no ' +
    'harm, or import it:'
  return {
    ...{ ...failure, class: 'permanent', cause },
    refusal: isInState ? `It is in state now, but ${reason}.` : `It is not in state: ${reason}.`,
    nextStep: isInState
      ? { text: `To get those values, rebuild it with "replace: ${shellWord(address)}".` }
      : importIt(text, { address, target: { importId } }),
  }
}
