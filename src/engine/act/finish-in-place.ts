// Ends an operation as its provider would have, once the object is ready: marks the object as done,
// and records the planned values. Nothing is sent again, so nothing is rendered or run again.
import { describeDropped } from '../../policy/adoption.js'
import { refuse, type Evidence, type Refusal } from '../../policy/model.js'
import { messageOf } from '../../support/errors.js'
import type { Failure } from '../failures/failure.js'
import type { StackRun } from '../stack-run.js'
import { importNow } from './state-writer.js'
import { plannedRecord } from './planned-record.js'

export async function finishInPlace(run: StackRun, failure: Failure): Promise<'done' | Refusal> {
  const { ledger } = run
  const { evidence } = failure
  if (!evidence) return 'done'
  const ending = await finishObject(run, evidence)
  if (ending !== 'done') return ending
  const { address, state, target } = evidence
  ledger.append({ type: 'readiness-awaited', address, isOwnWork: true, isEdited: false })
  ledger.did(failure, `Finished ${target.label} in place.`)
  if (state === 'absent') {
    ledger.append({ type: 'import-done', address })
    ledger.did(failure, `Imported it as ${target.importId ?? ''}.`)
  } else if (state === 'tainted') {
    ledger.append({ type: 'untainted', address })
    ledger.did(failure, 'Untainted it.')
  }
  return 'done'
}

/** The object comes first: state must not have the planned values of one that turns out another. */
export async function finishObject(run: StackRun, evidence: Evidence): Promise<'done' | Refusal> {
  const { stack, platforms, settings, runtime } = run
  const { address, state, target, change } = evidence
  const cannot = (why: string, text: string) =>
    refuse(`${target.label} is ready, but cannot be finished: ${why}.`, { text })
  if (!settings.recover.includes('patch')) {
    return cannot('"recover" does not allow patch', 'Add patch to the "recover" input.')
  }
  const { edit, dropped, hidesSecrets } = await plannedRecord(run, change)
  if (dropped.length > 0) {
    const why = `no plan knows what it was given, and ${describeDropped(dropped)}`
    return cannot(why, target.lastingFix?.text ?? 'Run again.')
  }
  runtime.cancel.throwIfAborted()
  const result = await platforms.patch(target, 'finish', runtime.forceStop)
  if (result.kind === 'failed') return cannot(result.reason, 'Run again once it can be patched.')
  if (result.kind === 'changed') {
    return cannot('it has just been changed', 'Find out what else manages it, and run again.')
  }
  try {
    if (state !== 'absent') await stack.state.edit(address, edit)
    else await importNow(stack, { address, id: target.importId ?? '' }, { edit, hidesSecrets })
    return 'done'
  } catch (error) {
    const input = { absent: 'adopt', tainted: 'keep', tracked: undefined }[state]
    return refuse(`${target.label} is finished, but could not be recorded: ${messageOf(error)}`, {
      text: input ? `Run again, with ${address} in "${input}".` : 'Run again.',
    })
  }
}
