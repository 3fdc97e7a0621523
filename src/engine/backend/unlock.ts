// The `unlock` input: a person's word that the holder of one lock is dead.
import { Halt } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import type { StackRun } from '../stack-run.js'
import { describeLock, probeLock } from './lock.js'

/** Releases the lock if it has exactly that ID. With any other, or none, the run just goes on. */
export async function unlockAsAsked(run: StackRun): Promise<void> {
  const { settings, stack, ledger } = run
  const { cancel, clock } = run.runtime
  const { unlock: id } = settings
  if (id === undefined) return
  const failed = (why: string) =>
    new Halt({ kind: 'failure', class: 'state-lock', message: `Lock ${id} ${why}` })
  const probe = await probeLock(run, cancel)
  cancel.throwIfAborted()
  if (probe.kind === 'unknown') throw failed(`could not be read: ${probe.reason}`)
  if (probe.kind === 'free') {
    // Of many units, one at most has it.
    if ((settings.stack?.name ?? '.') !== '.') return
    ledger.notice('info', `"unlock" names ${id}, but the state is not locked.`)
    return
  }
  const { lock } = probe
  const held = lock ? describeLock(lock, clock.now()) : 'The backend does not name its lock.'
  if (lock?.id !== id) {
    ledger.notice('warning', `"unlock" names ${id}, so another lock is left alone. ${held}`)
    return
  }
  await stack.lock.release(id, cancel).catch((error: unknown) => {
    throw failed(`could not be released: ${messageOf(error)}`)
  })
  const after = await probeLock(run, cancel)
  if (after.kind === 'held' && after.lock?.id === id) {
    throw failed('is still held, although the backend took its release.')
  }
  ledger.notice(
    'warning',
    `${held} It is released now, as "unlock" asks. What its run was creating may be missing from state.`,
  )
}
