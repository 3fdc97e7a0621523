import type { WaitResult } from '../../platforms/sighting.js'
import type { Advice } from '../../support/advice.js'
import { messageOf } from '../../support/errors.js'
import { shellWord } from '../../support/text.js'
import { CommandError } from '../../terraform/cli/cli.js'
import { describeLock, pollPauseMs, unlockCommand, type StateTools } from './lock.js'
import { command } from '../../policy/advice.js'

/** What `state push` says when the backend has a state that this one must not overwrite. */
const DIVERGED = /lineage|cannot (import|overwrite) .*serial/is

/** Pushes the state that an apply could not save, never by force, until the backend takes it. */
export async function pushUnsavedState(
  { state, classify, clock }: StateTools,
  signal: AbortSignal,
): Promise<WaitResult> {
  const file = state.unsavedFile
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
  for (let tries = 0; ; tries++) {
    try {
      await state.pushUnsaved(file, signal)
      return { kind: 'done' }
    } catch (error) {
      const message = messageOf(error)
      const lock = describeLock(message, clock.now())
      const facts = [...lock.facts, `The last push said: ${message.replace(/\s+/g, ' ')}`]
      const advice = saveByHand(file, lock.id)
      // Only a refusal is final: a push repeats nothing, so an unknown error is worth another.
      const isRefused = (error instanceof CommandError ? error.errors : [])
        .map((diagnostic) => classify(diagnostic).class)
        .some((found) => found === 'permanent')
      if (DIVERGED.test(message) || isRefused) {
        return { kind: 'hopeless', reason: 'the backend refused it', facts, advice }
      }
      await clock.sleep(pollPauseMs(tries), signal)
      if (signal.aborted) return { kind: 'unfinished', facts, advice }
    }
  }
}

export function saveByHand(file: string, lockId?: string): Advice {
  const unlock = lockId ? [unlockCommand(lockId)] : []
  return command(
    `The only copy of the new state is ${file}. It holds secrets. Keep it before this machine goes ` +
      `away, and apply nothing until it is pushed${lockId ? ', once you are sure that the lock is dead' : ''}:`,
    [...unlock, `terraform state push ${shellWord(file)}`].join('\n'),
  )
}
