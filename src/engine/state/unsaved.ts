// State comes first: what an apply could not save is pushed before anything else is done.
import path from 'node:path'
import { isAboutTheRun } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { refuse, type Refusal } from '../../policy/model.js'
import { noteRecovered } from '../../record/standing.js'
import { lastChance } from '../../runtime/runtime.js'
import { UserError } from '../../support/errors.js'
import { textAt } from '../../support/json.js'
import { isDeath, isFailedUnlock } from '../../terraform/cli/death.js'
import { classifyError } from '../evidence/classify.js'
import type { Failure } from '../evidence/failure.js'
import { decideOn } from '../evidence/judge.js'
import { haltOn } from '../halt.js'
import { learnFileCredentials } from '../learn-secrets.js'
import { waitTogether } from '../recovery/wait-together.js'
import type { StackRun } from '../stack-run.js'
import { freeOwnLock } from './own-lock.js'
import { pushUnsavedState } from './push.js'
import { isUnsaved, notePushed, offerUnsaved, saveByHand } from './rescue.js'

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
  const failure = await enterUnsaved(run, errors, file)
  const { step } = failure.decision
  // Whoever names a file to restore has allowed its push.
  const isRefused = step.kind === 'refuse' && file === run.stack.state.unsavedFile
  const refusal = isRefused ? { ...step, nextStep: undefined } : await push(run, failure, file)
  if (!refusal) return
  const nextStep = refusal.nextStep ?? (file === undefined ? undefined : saveByHand(run, file))
  throw haltOn(run, [[failure, { ...refusal, nextStep }]])
}

async function enterUnsaved(run: StackRun, errors: readonly Diagnostic[], file?: string) {
  if (file !== undefined && file === run.stack.state.unsavedFile) await offerUnsaved(run, file)
  const message = errors.map(({ summary, detail }) => `${summary}\n${detail}`).join('\n\n')
  return decideOn(run, await classifyError(run, 'apply', errors[0] ?? UNSAVED, message))
}

async function push(run: StackRun, failure: Failure, file?: string): Promise<Refusal | undefined> {
  const { ledger, settings, stack } = run
  const name = file === stack.state.unsavedFile ? 'errored.tfstate' : settings.restoreState
  ledger.about(failure, { type: 'recovery-begun', recovery: 'push-state' })
  const waiting = {
    waitingFor: 'the backend to take the unsaved state',
    run: (signal: AbortSignal) => pushUnsavedState(run, failure, file, signal),
  }
  const [ending] = await waitTogether(run, [{ failure, waiting }], lastChance(run.runtime))
  if (typeof ending === 'object') return ending
  if (ending !== 'done') return refuse('The run was stopped before it was pushed.')
  notePushed(ledger)
  ledger.did(failure, `Pushed ${name ?? ''} to the backend.`)
  ledger.about(failure, { type: 'failure-recovered' })
  return undefined
}

/**
 * Deals with state that an earlier run could not save: the plain copy of `restore-state`, if there
 * is one, and then an `errored.tfstate`. Applying over either would fork the state.
 */
export async function settleEarlierState(run: StackRun, restored?: string): Promise<void> {
  const { stack, ledger, settings } = run
  if (restored !== undefined) await settle(run, restored, settings.restoreState ?? '')
  const file = stack.state.unsavedFile
  if (file === undefined) return
  if (settings.command !== 'plan') return settle(run, file, file)
  ledger.notice(
    'warning',
    `${file} holds state that an earlier apply could not save, so this plan may be wrong.`,
  )
}

async function settle(run: StackRun, file: string, name: string): Promise<void> {
  const { state } = run.stack
  const isRestored = file !== state.unsavedFile
  const unsaved = state.readUnsaved(file)
  if (isRestored && !unsaved?.lineage && !unsaved?.instances[0]) {
    throw new UserError(
      `"restore-state" is ${name}, which is not a state file. Nothing was applied.`,
    )
  }
  const saved = await state.read()
  const isSameStack = unsaved?.lineage !== undefined && unsaved.lineage === saved.lineage
  const ids = new Map(saved.instances.map(({ address, values }) => [address, textAt(values, 'id')]))
  // The state of a first apply gets its lineage only when it is saved.
  const isDealtWith = unsaved?.lineage
    ? isSameStack &&
      unsaved.serial < saved.serial &&
      unsaved.instances.every(({ address }) => ids.has(address))
    : unsaved?.instances[0] &&
      unsaved.instances.every(
        (one) => ids.has(one.address) && ids.get(one.address) === textAt(one.values, 'id'),
      )
  if (isDealtWith) {
    const text = `${name} is older than the state in the backend. Delete it if it has been dealt with.`
    run.ledger.notice('warning', text)
    return
  }
  const error = {
    ...UNSAVED,
    detail: `An earlier apply left the state that it could not save in ${path.basename(name)}.`,
  }
  // An empty backend would take any state, even that of another workspace, so it takes a person's word.
  const isVouchedFor = isRestored && saved.instances.length === 0
  if (isSameStack || isVouchedFor || state.isEncrypted(file)) return saveState(run, [error], file)
  const reason = 'Nothing shows that it belongs to this backend and workspace.'
  const failure = await enterUnsaved(run, [error], file)
  throw haltOn(run, [[failure, refuse(reason, saveByHand(run, file))]])
}
