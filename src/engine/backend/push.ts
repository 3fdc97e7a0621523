import { advice, type Advice } from '../../messages/advice.js'
import type { WaitResult } from '../../platforms/observation.js'
import type { FailureRef } from '../../record/events.js'
import { messageOf } from '../../support/errors.js'
import { graceAfter } from '../../support/signals.js'
import { untilAborted } from '../../support/until-aborted.js'
import { HUNG_MS } from '../../terraform/backend/lock.js'
import { DIVERGED } from '../../terraform/backend/store.js'
import { CommandError } from '../../terraform/cli/cli.js'
import type { Origin } from '../../terraform/state/origin.js'
import { poll } from '../failures/poll.js'
import type { StackRun } from '../stack-run.js'
import { adviceOn, saveByHand } from './export-unsaved.js'
import { describeLock, heldLockIn, releaseIfOwn } from './lock.js'
import { judgeUnsaved } from './unsaved-verdict.js'

/**
 * Retries pushing unsaved state until the backend accepts it. Never forces the push, and never
 * overwrites another run's work. `origin` is given if this run's own apply left the file.
 */
export async function pushUnsavedState(
  run: StackRun,
  failure: FailureRef,
  file: string | undefined,
  signal: AbortSignal,
  origin?: Origin,
): Promise<WaitResult> {
  const { state } = run.stack
  const { clock, log } = run.runtime
  if (file === undefined) return hopeless('Terraform left no errored.tfstate to push')
  if (state.isEncrypted(file)) {
    const reason = 'OpenTofu has encrypted it, and `state push` reads only plain state'
    return hopeless(reason, advice('copy-encrypted-state', file))
  }
  const unsaved = state.readUnsaved(file)
  if (!unsaved) return hopeless(`${file} cannot be read as a state`)
  const met = new Set<string>()
  let left = { facts: [] as string[], advice: saveByHand(run, file) }
  const attempt = async (): Promise<WaitResult | undefined> => {
    try {
      const judging = judgeUnsaved(run, unsaved, signal, origin)
      const hung = graceAfter(signal, HUNG_MS)
      await untilAborted(judging, hung)
      if (hung.aborted) throw new Error('The backend did not answer.')
      const verdict = await judging
      if (verdict.kind !== 'push') return hopeless(verdict.reason, adviceOn(run, verdict, file))
      await state.pushUnsaved(file, signal, verdict.over)
      return { kind: 'done' }
    } catch (error) {
      const message = messageOf(error)
      const lock = heldLockIn(run, message)
      const isNew = !met.has(lock?.id ?? message)
      met.add(lock?.id ?? message)
      // Another run wrote state after the check. Check again, to report what that run changed.
      if (DIVERGED.test(message) && isNew) return attempt()

      const held = lock ? [describeLock(lock, clock.now())] : []
      if (lock && isNew) log.info(held.join())
      // The outage that stopped the state from being saved may also have left our lock held.
      const isFreed = lock && (await releaseIfOwn(run, failure, lock, signal).catch(() => false))
      if (isFreed && isNew) return attempt()

      left = {
        facts: [...held, `The last push said: ${message.replace(/\s+/g, ' ')}`],
        advice: saveByHand(run, file, lock?.id),
      }
      // Give up only on a clear rejection. A push is safe to repeat, so unknown errors are retried.
      const isRefused =
        error instanceof CommandError &&
        error.errors.some((one) => run.classify(one).class === 'permanent')
      return DIVERGED.test(message) || isRefused
        ? { kind: 'hopeless', reason: 'the backend rejected the state', ...left }
        : undefined
    }
  }
  return (await poll(run, signal, attempt)) ?? { kind: 'unfinished', ...left }
}

function hopeless(reason: string, advice?: Advice): WaitResult {
  return { kind: 'hopeless', reason, facts: [], advice }
}
