// Pushes the state that an apply could not save, before any other recovery.
import { isAboutTheRun } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { advice } from '../../messages/advice.js'
import { reason } from '../../messages/reasons.js'
import { step } from '../../messages/steps.js'
import { refuse } from '../../policy/model.js'
import { noteRecovered } from '../../record/open-failures.js'
import { messageOf } from '../../support/errors.js'
import { isDeath, isFailedUnlock } from '../../terraform/cli/death.js'
import type { Origin } from '../../terraform/state/origin.js'
import { decideOnError } from '../decide.js'
import type { Failure } from '../failure.js'
import { haltOnAll } from '../failures/halt.js'
import { waitForState } from '../failures/wait-together.js'
import { classOf, enterError, ownError } from '../observe/classify.js'
import { learnFileCredentials } from '../observe/learn-secrets.js'
import type { StackRun } from '../stack-run.js'
import { isUnsaved, notePushed, offerUnsaved, saveByHand } from './export-unsaved.js'
import { freeOwnLock } from './own-lock.js'
import { pushUnsavedState } from './push.js'
import { ownOrigin } from './unsaved-verdict.js'

const INTERRUPTED = 'terraform-interrupted'

/** The error for an `errored.tfstate` that Terraform did not report during this run. */
export function unsavedError(
  detail = 'An apply left the state that it could not save in errored.tfstate.',
) {
  return ownError('state-unsaved', 'Failed to persist state to backend', detail)
}

/**
 * Pushes any state that the errors say is unsaved, and releases any lock left behind. Resolves to
 * the other errors, without those that are only consequences.
 */
export async function withStateSaved(run: StackRun, errors: Diagnostic[]): Promise<Diagnostic[]> {
  const unsaved = errors.filter((error) => classOf(run, error).class === 'state-unsaved')
  // Terraform may have died after writing `errored.tfstate` but before reporting it.
  const isUnsaid = errors.some(isDeath) && run.stack.state.unsavedFile !== undefined
  if (!wasPushed(run) && (unsaved.length > 0 || isUnsaid)) await saveState(run, unsaved)
  await freeOwnLock(run, 'apply', errors)
  return causesAmong(run, errors)
}

/** Whether an earlier process of this run has got the last apply's state into the backend. */
function wasPushed({ ledger, stack }: StackRun): boolean {
  const last = ledger.events.findLast(
    (one) =>
      one.type === 'state-unsaved' || (one.type === 'process-started' && one.command === 'apply'),
  )
  if (last?.type !== 'state-unsaved' || stack.state.unsavedFile !== undefined) return false
  // The file is gone, and only a successful push removes it.
  if (isUnsaved(ledger)) notePushed(ledger)
  noteRecovered(ledger, (failure) => failure.class === 'state-unsaved')
  return true
}

/** The errors that are neither about unsaved state nor a mere consequence of another. */
export function causesAmong(run: StackRun, errors: Diagnostic[]): Diagnostic[] {
  const others = errors.filter(
    (error) => classOf(run, error).class !== 'state-unsaved' && !isFailedUnlock(error),
  )
  const causes = others.filter((error) => error.address ?? classOf(run, error).rule !== INTERRUPTED)
  if (others.length < errors.length) return causes.filter((error) => !isAboutTheRun(error))
  return causes.length > 0 ? causes : errors
}

/** Gets the state that an apply could not save into the backend, or halts. */
export async function saveState(
  run: StackRun,
  errors: readonly Diagnostic[],
  file = run.stack.state.unsavedFile,
): Promise<void> {
  run.runtime.log.endGroup()
  await learnFileCredentials(run)
  const origin = file === undefined ? undefined : await markOwn(run, file)
  const failure = await enterUnsaved(run, errors, file)
  const { refusal: refused } = failure.decision
  // A file given in `restore-state` is pushed even if `recover` does not allow pushes.
  const isRefused = refused && file === run.stack.state.unsavedFile
  const refusal = isRefused ? refuse(refused.reason) : await push(run, failure, file, origin)
  if (!refusal) return
  const nextStep = refusal.nextStep ?? (file === undefined ? undefined : saveByHand(run, file))
  haltOnAll(run, [failure], { ...refusal, nextStep })
}

/** If this run's apply left the file, writes its origin into it for a later run to check. */
async function markOwn(run: StackRun, file: string): Promise<Origin | undefined> {
  let origin: Origin | undefined
  try {
    origin = await ownOrigin(run, file)
    if (origin) run.stack.state.markUnsaved(file, origin)
  } catch (error) {
    run.ledger.notice('warning', `${file} could not be marked with its stack: ${messageOf(error)}.`)
  }
  return origin
}

export async function enterUnsaved(run: StackRun, errors: readonly Diagnostic[], file?: string) {
  if (file !== undefined && file === run.stack.state.unsavedFile) await offerUnsaved(run, file)
  const message = errors.map(({ summary, detail }) => `${summary}\n${detail}`).join('\n\n')
  const [error = unsavedError()] = errors
  // Replace the rule's advice, which tells the user to push the state by hand.
  const found = { ...classOf(run, error), advice: advice('check-backend-writes') }
  return decideOnError(run, await enterError(run, 'apply', error, message, found))
}

/** Resolves to a refusal if the state could not be pushed. */
async function push(run: StackRun, failure: Failure, file?: string, origin?: Origin) {
  const { ledger, settings, stack } = run
  const name =
    file === stack.state.unsavedFile
      ? 'errored.tfstate'
      : (settings.restored?.name ?? settings.restoreState)
  ledger.about(failure, { type: 'recovery-begun', recovery: 'push-state' })
  const waiting = {
    waitingFor: 'the backend to take the unsaved state',
    run: (signal: AbortSignal) => pushUnsavedState(run, failure, file, signal, origin),
  }
  const refusal = await waitForState(run, failure, waiting, refuse(reason('stopped-before-push')))
  if (refusal) return refusal
  notePushed(ledger)
  ledger.did(failure, step('pushed-state', name ?? ''))
  ledger.about(failure, { type: 'failure-recovered' })
  return undefined
}
