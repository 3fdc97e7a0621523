// The recoveries that change a live object or state.
import { can } from '../../platforms/target.js'
import {
  isWait,
  recoveryOf,
  refuse,
  type Recording,
  type Refusal,
  type Tainting,
  type Write,
} from '../../policy/model.js'
import { messageOf } from '../../support/errors.js'
import type { Failure, Refused } from '../failures/failure.js'
import { haltOnAny } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { importNow } from './state-writer.js'
import { ownRecord } from './own-record.js'
import { noteDifferences } from '../observe/takeover.js'

/** `changed` if the object was no longer as it had been seen, so that nothing was written. */
type WriteEnding = 'done' | 'changed' | Refusal

/** Resolves to the failures whose objects changed before they could be written. */
export async function writeAll(run: StackRun, failures: readonly Failure[]): Promise<Failure[]> {
  const { ledger, stack } = run
  const { clock, cancel } = run.runtime
  cancel.throwIfAborted()
  const broken = failures.filter(({ decision }) => decision.step.kind === 'drop-identity')
  if (broken.length > 0)
    await stack.state.dropNullIdentities(broken.map(({ address }) => address ?? ''))
  for (const failure of broken) ledger.did(failure, 'Removed its null identity from state.')
  const endings = await Promise.all(
    failures.map(async (failure): Promise<WriteEnding> => {
      const { step } = failure.decision
      if (step.kind === 'refuse' || isWait(step)) return 'done'
      const started = clock.now()
      ledger.about(failure, { type: 'recovery-begun', recovery: recoveryOf(step) })
      const ending = await write(run, failure, step)
      ledger.about(failure, { type: 'time-spent', seconds: (clock.now() - started) / 1000 })
      return ending
    }),
  )
  cancel.throwIfAborted()
  const refused = failures.flatMap((failure, index): Refused[] => {
    const ending = endings[index]
    return typeof ending === 'object' ? [[failure, ending]] : []
  })
  haltOnAny(run, refused)
  return failures.filter((_, index) => endings[index] === 'changed')
}

/** Gets an object into state or, for an import, has the next plan do so. */
export async function putInState(
  run: StackRun,
  failure: Failure,
  recording: Recording | Tainting,
): Promise<'done' | Refusal> {
  const { stack, ledger } = run
  const address = failure.address ?? ''
  switch (recording.kind) {
    case 'import':
      ledger.append({
        type: 'import-planned',
        address,
        importId: recording.id,
        failure: failure.id,
        isOwn: failure.evidence?.createdByThisRun === true,
        warning: recording.warning,
      })
      return 'done'
    case 'untaint':
      try {
        await stack.state.untaint(address)
      } catch (error) {
        return refuse(`It is ready, but could not be untainted: ${messageOf(error)}`)
      }
      ledger.append({ type: 'untainted', address })
      ledger.did(failure, 'Untainted it.')
      return 'done'
    case 'taint':
      try {
        const { edit } = (await ownRecord(run, failure.evidence?.create)) ?? {}
        await importNow(stack, { address, id: recording.id }, { edit, isTainted: true })
      } catch (error) {
        return refuse(`It is half made, and could not be recorded as tainted: ${messageOf(error)}`)
      }
      ledger.append({ type: 'found-tainted', address })
      ledger.did(failure, 'Recorded it in state as tainted, so that the retry replaces it.')
      return 'done'
  }
}

async function write(run: StackRun, failure: Failure, step: Write): Promise<WriteEnding> {
  const { ledger, platforms } = run
  const { cancel } = run.runtime
  if (step.kind === 'import' || step.kind === 'untaint') return putInState(run, failure, step)
  if (!failure.evidence) return 'done'
  const { address, target } = failure.evidence
  const isForced = step.kind === 'force-fields'
  // A manifest that shared its keys with our patch would meet a conflict at its next change.
  const mode = isForced || (step.kind === 'patch' && can(target, 'force')) ? 'force' : 'merge'
  const result = await platforms.patch(target, mode, cancel)
  if (result.kind === 'changed') return 'changed'
  if (result.kind === 'failed')
    return refuse(`${target.label} could not be patched: ${result.reason}.`)
  noteDifferences(run, failure, failure.evidence.overwrites ?? [], true)
  if (isForced) ledger.did(failure, `Took over the declared fields of ${target.label} by force.`)
  else ledger.did(failure, `Patched the declared keys into ${target.label}.`)
  if (step.kind === 'patch-only') {
    ledger.about(failure, {
      type: 'caveat-found',
      warning: step.warning,
      lastingFix: step.lastingFix,
    })
    ledger.append({ type: 'left-out', address })
  }
  if (step.kind !== 'patch') return 'done'
  // The import is as sound without the claim, which only warns off other states.
  const claim = mode === 'merge' ? await platforms.patch(target, 'claim', cancel) : undefined
  return claim?.kind === 'changed' ? 'changed' : putInState(run, failure, step.then)
}
