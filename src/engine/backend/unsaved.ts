// State comes first: what an apply could not save is pushed before anything else is done.
import { isAboutTheRun } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { refuse, type Refusal } from '../../policy/model.js'
import { noteRecovered } from '../../record/open-failures.js'
import { lastChance } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { isDeath, isFailedUnlock } from '../../terraform/cli/death.js'
import type { Origin } from '../../terraform/state/origin.js'
import { classifyError } from '../observe/classify.js'
import type { Failure } from '../failures/failure.js'
import { decideOn } from '../decide.js'
import { haltOn } from '../failures/halt.js'
import { learnFileCredentials } from '../observe/learn-secrets.js'
import { waitTogether } from '../failures/wait-together.js'
import type { StackRun } from '../stack-run.js'
import { freeOwnLock } from './own-lock.js'
import { pushUnsavedState } from './push.js'
import { isUnsaved, notePushed, offerUnsaved, saveByHand } from './export-unsaved.js'
import { ownOrigin } from './unsaved-verdict.js'

export const INTERRUPTED = 'terraform-interrupted'

export const UNSAVED: Diagnostic = {
  severity: 'error',
  summary: 'Failed to persist state to backend',
  detail: 'An apply left the state that it could not save in errored.tfstate.',
}

/**
 * Pushes any state that these errors say is unsaved, and frees any lock that was left. Resolves to
 * the causes among the other errors.
 */
export async function withStateSaved(run: StackRun, errors: Diagnostic[]): Promise<Diagnostic[]> {
  const unsaved = errors.filter((error) => run.classify(error).class === 'state-unsaved')
  // Terraform may have died between writing the file and saying so.
  const isUnsaid = errors.some(isDeath) && run.stack.state.unsavedFile !== undefined
  if (!wasPushed(run) && (unsaved.length > 0 || isUnsaid)) await saveState(run, unsaved)
  await freeOwnLock(run, 'apply', errors)
  return causesAmong(run, errors)
}

/** Whether an earlier process of this run has got the last apply's state into the backend. */
function wasPushed({ ledger, stack }: StackRun): boolean {
  const { events } = ledger
  const last = events.findLast(
    (one) =>
      one.type === 'state-unsaved' || (one.type === 'process-started' && one.command === 'apply'),
  )
  if (last?.type !== 'state-unsaved' || stack.state.unsavedFile !== undefined) return false
  // Only a push that has worked removes the file.
  if (isUnsaved(ledger)) notePushed(ledger)
  noteRecovered(ledger, (failure) => failure.class === 'state-unsaved')
  return true
}

/** The errors that are neither about unsaved state nor a mere consequence of another. */
export function causesAmong({ classify }: StackRun, errors: Diagnostic[]): Diagnostic[] {
  const others = errors.filter(
    (error) => classify(error).class !== 'state-unsaved' && !isFailedUnlock(error),
  )
  const causes = others.filter((error) => error.address ?? classify(error).rule !== INTERRUPTED)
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
  const { step } = failure.decision
  // Whoever names a file to restore has allowed its push.
  const isRefused = step.kind === 'refuse' && file === run.stack.state.unsavedFile
  const refusal = isRefused
    ? { ...step, nextStep: undefined }
    : await push(run, failure, file, origin)
  if (!refusal) return
  const nextStep = refusal.nextStep ?? (file === undefined ? undefined : saveByHand(run, file))
  throw haltOn(run, [[failure, { ...refusal, nextStep }]])
}

/** Has the file say where it comes from, for a later run, if this run's apply has left it. */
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
  const [error = UNSAVED] = errors
  // The rule's own advice is for a person who has to push it.
  const advice =
    'Find out why the backend did not take the state, and whether it has room and allows writes.'
  const found = { ...run.classify(error, { phase: 'apply' }), advice }
  return decideOn(run, await classifyError(run, 'apply', error, message, found))
}

async function push(
  run: StackRun,
  failure: Failure,
  file?: string,
  origin?: Origin,
): Promise<Refusal | undefined> {
  const { ledger, settings, stack } = run
  const name = file === stack.state.unsavedFile ? 'errored.tfstate' : settings.restoreState
  ledger.about(failure, { type: 'recovery-begun', recovery: 'push-state' })
  const waiting = {
    waitingFor: 'the backend to take the unsaved state',
    run: (signal: AbortSignal) => pushUnsavedState(run, failure, file, signal, origin),
  }
  const [ending] = await waitTogether(run, [{ failure, waiting }], lastChance(run.runtime))
  if (typeof ending === 'object') return ending
  if (ending !== 'done') return refuse('The run was stopped before it was pushed.')
  notePushed(ledger)
  ledger.did(failure, `Pushed ${name ?? ''} to the backend.`)
  ledger.about(failure, { type: 'failure-recovered' })
  return undefined
}
