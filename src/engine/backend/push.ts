import type { WaitResult } from '../../platforms/observation.js'
import type { FailureRef } from '../../record/events.js'
import { messageOf } from '../../support/errors.js'
import { graceAfter } from '../../support/signals.js'
import { untilAborted } from '../../support/until-aborted.js'
import { CommandError } from '../../terraform/cli/cli.js'
import { lockIn } from '../../terraform/state/lock-info.js'
import { HUNG_MS } from '../../terraform/state/lock.js'
import type { Origin } from '../../terraform/state/origin.js'
import { DIVERGED } from '../../terraform/state/store.js'
import type { StackRun } from '../stack-run.js'
import { describeLock, pollPauseMs, releaseIfOwn } from './lock.js'
import { adviceOn, saveByHand } from './export-unsaved.js'
import { judgeUnsaved } from './unsaved-verdict.js'

/**
 * Pushes the state that an apply could not save until the backend takes it, never by force, and
 * never over another run's. `origin` is given if this run's own apply has left the file.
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
  if (file === undefined) {
    return { kind: 'hopeless', reason: 'Terraform left no errored.tfstate to push', facts: [] }
  }
  if (state.isEncrypted(file)) {
    const reason = 'OpenTofu has encrypted it, and `state push` reads only plain state'
    const text =
      `The only copy of the new state is ${file}. Keep it before this machine goes away, and apply ` +
      'nothing until it is in the backend. If nothing else has written there since, put the file, ' +
      "as it is, in place of the backend's copy."
    return { kind: 'hopeless', reason, facts: [], advice: { text } }
  }
  const unsaved = state.readUnsaved(file)
  if (!unsaved) return { kind: 'hopeless', reason: `${file} cannot be read as a state`, facts: [] }
  const met = new Set<string>()
  for (let tries = 0; ; tries++) {
    try {
      const judging = judgeUnsaved(run, unsaved, signal, origin)
      const hung = graceAfter(signal, HUNG_MS)
      await untilAborted(judging, hung)
      if (hung.aborted) throw new Error('The backend did not answer.')
      const verdict = await judging
      if (verdict.kind !== 'push') {
        const advice = adviceOn(run, verdict, file)
        return { kind: 'hopeless', reason: verdict.reason, facts: [], advice }
      }
      await state.pushUnsaved(file, signal, verdict.over)
      return { kind: 'done' }
    } catch (error) {
      const message = messageOf(error)
      // Another run has got in since the verdict. The next one names its work.
      if (DIVERGED.test(message) && !met.has(message)) {
        met.add(message)
        continue
      }
      const lock = lockIn(message)
      const held = lock ? [describeLock(lock, clock.now())] : []
      const isNew = lock !== undefined && !met.has(lock.id)
      if (isNew) log.info(held.join())
      if (lock) met.add(lock.id)
      // The outage that kept the state from being saved may have kept the lock too.
      const isFreed = lock && (await releaseIfOwn(run, failure, lock, signal).catch(() => false))
      if (isFreed && isNew) continue
      const facts = [...held, `The last push said: ${message.replace(/\s+/g, ' ')}`]
      const advice = saveByHand(run, file, lock?.id)
      // Only a refusal is final: a push repeats nothing, so an unknown error is worth another.
      const isRefused = (error instanceof CommandError ? error.errors : [])
        .map((diagnostic) => run.classify(diagnostic).class)
        .some((found) => found === 'permanent')
      if (DIVERGED.test(message) || isRefused) {
        return { kind: 'hopeless', reason: 'the backend refused it', facts, advice }
      }
      await clock.sleep(pollPauseMs(tries), signal)
      if (signal.aborted) return { kind: 'unfinished', facts, advice }
    }
  }
}
