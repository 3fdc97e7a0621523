// Recovers after Terraform was killed or crashed during an apply. Its lock is already dealt with.
import { uniq } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import type { Diagnostic } from '../../diagnose/types.js'
import { advice, type Advice } from '../../messages/advice.js'
import { reason, type Reason } from '../../messages/reasons.js'
import { step } from '../../messages/steps.js'
import { importable } from '../../policy/advice.js'
import { refuseUnlessAllowed } from '../../policy/allowed.js'
import { refuse, type Refusal } from '../../policy/model.js'
import type { Ledger } from '../../record/ledger.js'
import { messageOf } from '../../support/errors.js'
import { oneLine } from '../../support/text.js'
import { Operations, type Operation } from '../../terraform/events/operations.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { Unrecorded } from '../act/finished-creates.js'
import { recordFinishedWork } from '../act/finished-work.js'
import { waitingForLock } from '../backend/lock.js'
import { enterFinding, noteAdvice } from '../failures/enter.js'
import type { Stopping } from '../failures/halt.js'
import { waitForState } from '../failures/wait-together.js'
import { enterError } from '../observe/classify.js'
import type { Observer } from '../observe/observer.js'
import type { StackRun } from '../stack-run.js'

/** Gives `death` as each failed write's error. Terraform prints errors last, so theirs are lost. */
export function errorsOfUnfinished(death: Diagnostic, operations: readonly Operation[]) {
  const open = operations.filter((one) => one.outcome === 'errored' && one.action !== 'read')
  return uniq(open.map(({ address }) => address)).map((address) => ({ ...death, address }))
}

export function isFinishedWrite({ outcome, action }: Operation): boolean {
  return outcome === 'complete' && action !== 'read'
}

/** Puts the finished work into state. Resolves to the failures that must stop the run. */
export async function recoverFromDeath(
  run: StackRun,
  death: Diagnostic,
  { plan, operations }: { plan: Plan; operations: readonly Operation[] },
  observer: Pick<Observer, 'targetOf'>,
): Promise<Stopping[]> {
  const { ledger, settings, stack } = run
  const error = await enterError(run, 'apply', death)
  const failure = { ...pick(error, ['id', 'address', 'phase', 'class']), cause: error.reason }
  const stop = (why: Reason, nextStep: Advice): Stopping[] => [
    { ...failure, refusal: refuse(why, nextStep) },
  ]
  const importThem = advice('import-finished-work')
  const hasFinishedAny = operations.some(isFinishedWrite)

  if (hasFinishedAny && ledger.all('lock-checked').at(-1)?.isHeldByAnother) {
    const waiting = waitingForLock(run, failure, error.message)
    const why = reason('work-needs-lock')
    const ending = await waitForState(run, failure, waiting, refuse(why))
    const refusal = ending && refuse(why, ending.nextStep ?? importThem)
    if (refusal) return [{ ...failure, class: 'state-lock', refusal }]
  }

  const stopping: Stopping[] = []
  try {
    const work = await recordFinishedWork(run, plan, operations, observer)
    const { imported, dropped, unrecorded } = work
    ledger.about(failure, { type: 'recovery-begun', recovery: imported[0] ? 'import' : 'wait' })
    if (imported[0]) ledger.did(failure, step('imported-finished', imported))
    if (dropped[0]) ledger.did(failure, step('dropped-destroyed', dropped))
    for (const one of unrecorded) stopping.push(await stopOnUnrecorded(run, one))
  } catch (problem) {
    if (hasFinishedAny) return stop(reason('work-not-recorded', messageOf(problem)), importThem)
  }

  noteAdvice(run, failure, 'lastingFix', error.advice)
  const cutOff = unendedActions(ledger)
  if (cutOff.length > 0)
    stopping.push(...stop(reason('action-cut-off', cutOff), advice('check-action-first')))
  if (stopping.length > 0 || run.runtime.cancel.aborted) return stopping

  const refusal = refuseUnlessAllowed(settings, 'wait')
  if (refusal) return [{ ...failure, refusal }]
  if (error.repeated && !hasFinishedAny) return stop(reason('died-again'), error.advice)
  ledger.did(failure, step('halved-parallelism', stack.halveParallelism()))
  return []
}

/** The actions that did not complete. Like a failed action, they are never invoked again. */
function unendedActions(ledger: Ledger): string[] {
  const work = new Operations()
  for (const event of [...ledger.all('action-begun'), ...ledger.all('action-ended')]) {
    work.observe(event)
  }
  return work.invoked.flatMap(({ address, outcome }) => (outcome === 'complete' ? [] : address))
}

async function stopOnUnrecorded(run: StackRun, one: Unrecorded): Promise<Stopping> {
  const { change, id } = one
  const { address } = change
  const cause = 'Terraform created this object, and died before saving it in state.'
  const finding = { class: 'permanent', rule: 'unrecorded-create', phase: 'apply' } as const
  const failure = await enterFinding(run, { ...finding, reason: cause }, address)
  if (id) run.ledger.about(failure, { type: 'evidence-added', evidence: [`Its ID is ${id}.`] })
  return { ...failure, refusal: refuseUnrecorded(one) }
}

export function refuseUnrecorded({ change, importId, isInState, ...one }: Unrecorded): Refusal {
  const { address } = change
  const why = oneLine(one.reason)
  const object = { address, target: { importId } }
  return isInState
    ? refuse(reason('create-recorded-in-part', why), advice('replace-for-values', address))
    : refuse(reason('create-not-recorded', why), advice('import-unrecorded', importable(object)))
}
