// State comes first: what an apply could not save is pushed before anything else is done.
import { isAboutTheRun } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { refuse, type Refusal } from '../../policy/model.js'
import { pushUnsavedState, saveByHand } from './push.js'
import { timeLimit } from '../../support/signals.js'
import { classifyError } from '../evidence/classify.js'
import type { Failure } from '../evidence/failure.js'
import { decideOn } from '../evidence/judge.js'
import { haltOn } from '../halt.js'
import type { StackRun } from '../stack-run.js'
import { learnFileCredentials } from '../learn-secrets.js'
import { waitTogether } from '../recovery/wait-together.js'

/** How long a cancelled run tries to save state, which is within the runner's grace period. */
const LAST_CHANCE_MS = 2000

export const INTERRUPTED = 'terraform-interrupted'

export const UNSAVED: Diagnostic = {
  severity: 'error',
  summary: 'Failed to persist state to backend',
  detail: 'An apply left the state that it could not save in errored.tfstate.',
}

/** Pushes any state that these errors say is unsaved. Resolves to the causes among the others. */
export async function withStateSaved(run: StackRun, errors: Diagnostic[]): Promise<Diagnostic[]> {
  const unsaved = errors.filter((error) => run.classify(error).class === 'state-unsaved')
  if (unsaved.length > 0) await saveState(run, unsaved)
  return causesAmong(run, errors)
}

/** The errors that are neither about unsaved state nor a mere consequence of another. */
export function causesAmong({ classify }: StackRun, errors: Diagnostic[]): Diagnostic[] {
  const others = errors.filter((error) => classify(error).class !== 'state-unsaved')
  const causes = others.filter((error) => error.address ?? classify(error).rule !== INTERRUPTED)
  if (others.length < errors.length) return causes.filter((error) => !isAboutTheRun(error))
  return causes.length > 0 ? causes : errors
}

/** Gets the state that an apply could not save into the backend, or halts. */
export async function saveState(run: StackRun, errors: readonly Diagnostic[]): Promise<void> {
  run.runtime.log.endGroup()
  await learnFileCredentials(run)
  const failure = await enterUnsaved(run, errors)
  const { step } = failure.decision
  const refusal =
    step.kind === 'refuse' ? { ...step, nextStep: undefined } : await push(run, failure)
  if (!refusal) return
  const file = run.stack.state.unsavedFile
  const nextStep = refusal.nextStep ?? (file === undefined ? undefined : saveByHand(file))
  throw haltOn(run, [[failure, { ...refusal, nextStep }]])
}

async function enterUnsaved(run: StackRun, errors: readonly Diagnostic[]): Promise<Failure> {
  const message = errors.map(({ summary, detail }) => `${summary}\n${detail}`).join('\n\n')
  return decideOn(run, await classifyError(run, 'apply', errors[0] ?? UNSAVED, message))
}

async function push(run: StackRun, failure: Failure): Promise<Refusal | undefined> {
  const { stack, classify, ledger } = run
  const { clock, cancel } = run.runtime
  ledger.about(failure, { type: 'recovery-begun', recovery: 'push-state' })
  const waiting = {
    waitingFor: 'the backend to take the unsaved state',
    run: (signal: AbortSignal) => pushUnsavedState({ state: stack.state, classify, clock }, signal),
  }
  const until = cancel.aborted ? timeLimit(LAST_CHANCE_MS) : cancel
  const [ending] = await waitTogether(run, [{ failure, waiting }], until)
  if (typeof ending === 'object') return ending
  if (ending !== 'done') return refuse('The run was stopped before it was pushed.')
  ledger.did(failure, 'Pushed errored.tfstate to the backend.')
  ledger.about(failure, { type: 'failure-recovered' })
  return undefined
}

/** Deals with an `errored.tfstate` from an earlier run. Applying over it would fork the state. */
export async function settleEarlierState(run: StackRun): Promise<void> {
  const { stack, ledger, settings } = run
  const file = stack.state.unsavedFile
  if (file === undefined) return
  if (settings.command === 'plan') {
    ledger.notice(
      'warning',
      `${file} holds state that an earlier apply could not save, so this plan may be wrong.`,
    )
    return
  }
  const unsaved = stack.state.readUnsaved(file)
  const saved = await stack.state.read()
  const isSameStack = unsaved?.lineage !== undefined && unsaved.lineage === saved.lineage
  const isIncluded = unsaved?.instances.every(({ address }) =>
    saved.instances.some((instance) => instance.address === address),
  )
  if (isSameStack && unsaved.serial < saved.serial && isIncluded) {
    ledger.notice(
      'warning',
      `${file} is older than the state in the backend. Delete it if it has been dealt with.`,
    )
    return
  }
  const error = {
    ...UNSAVED,
    detail: 'An earlier apply left the state that it could not save in errored.tfstate.',
  }
  if (isSameStack || stack.state.isEncrypted(file)) return saveState(run, [error])
  // An empty backend would take any state, even that of another workspace.
  const reason = 'Nothing shows that it belongs to this backend and workspace.'
  throw haltOn(run, [[await enterUnsaved(run, [error]), refuse(reason, saveByHand(file))]])
}
