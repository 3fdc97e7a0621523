import { isAboutTheRun } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { refuse } from '../../policy/model.js'
import { pushUnsavedState, saveByHand } from './push.js'
import { timeLimit } from '../../support/signals.js'
import { haltOn, openCases, stopCase } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import { learnKubeconfigSecrets } from '../learn-secrets.js'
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
export async function withStateSaved(
  context: Context,
  errors: Diagnostic[],
): Promise<Diagnostic[]> {
  const unsaved = errors.filter((error) => context.classify(error).class === 'state-unsaved')
  if (unsaved.length > 0) await saveState(context, unsaved)
  return causesAmong(context, errors)
}

/** The errors that are neither about unsaved state nor a mere consequence of another. */
export function causesAmong({ classify }: Context, errors: Diagnostic[]): Diagnostic[] {
  const others = errors.filter((error) => classify(error).class !== 'state-unsaved')
  const causes = others.filter((error) => error.address ?? classify(error).rule !== INTERRUPTED)
  if (others.length < errors.length) return causes.filter((error) => !isAboutTheRun(error))
  return causes.length > 0 ? causes : errors
}

/** Gets the state that an apply could not save into the backend, or halts. */
export async function saveState(context: Context, errors: readonly Diagnostic[]): Promise<void> {
  const { stack, classify, clock, journal, cancel, log } = context
  log.endGroup()
  await learnKubeconfigSecrets(context)
  const [one] = await openCases(context, 'apply', errors.slice(0, 1))
  if (!one) return
  const { entry, decision } = one
  entry.message = errors.map(({ summary, detail }) => `${summary}\n${detail}`).join('\n\n')
  let refusal = decision.step.kind === 'refuse' ? decision.step : undefined
  if (!refusal) {
    entry.recovery = 'push-state'
    const waiting = {
      waitingFor: 'the backend to take the unsaved state',
      run: (signal: AbortSignal) =>
        pushUnsavedState({ state: stack.state, classify, clock }, signal),
    }
    const until = cancel.aborted ? timeLimit(LAST_CHANCE_MS) : cancel
    const [ending] = await waitTogether(context, [{ entry, waiting }], until)
    if (ending === 'done') {
      journal.did(entry, 'Pushed errored.tfstate to the backend.')
      entry.status = 'recovered'
      return
    }
    refusal =
      typeof ending === 'object' ? ending : refuse('The run was stopped before it was pushed.')
  }
  const file = stack.state.unsavedFile
  const advice = entry.recovery ? refusal.nextStep : undefined
  stopCase(context, one, {
    ...refusal,
    nextStep: advice ?? (file === undefined ? undefined : saveByHand(file)),
  })
  throw haltOn(context)
}

/** Deals with an `errored.tfstate` from an earlier run. Applying over it would fork the state. */
export async function settleEarlierState(context: Context): Promise<void> {
  const { stack, journal, settings } = context
  const file = stack.state.unsavedFile
  if (file === undefined) return
  if (settings.command === 'plan') {
    journal.notice(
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
    journal.notice(
      'warning',
      `${file} is older than the state in the backend. Delete it if it has been dealt with.`,
    )
    return
  }
  const error = {
    ...UNSAVED,
    detail: 'An earlier apply left the state that it could not save in errored.tfstate.',
  }
  if (isSameStack || stack.state.isEncrypted(file)) return saveState(context, [error])
  // An empty backend would take any state, even that of another workspace.
  for (const one of await openCases(context, 'apply', [error])) {
    stopCase(
      context,
      one,
      refuse('Nothing shows that it belongs to this backend and workspace.', saveByHand(file)),
    )
  }
  throw haltOn(context)
}
