// Waits for the state lock, and releases one only if it is provably ours or a person has named it.
import { step } from '../../messages/steps.js'
import type { WaitResult } from '../../platforms/observation.js'
import { unlockIt } from '../../policy/advice.js'
import { isOwnLock } from '../../policy/own-lock.js'
import type { FailureRef } from '../../record/events.js'
import { messageOf } from '../../support/errors.js'
import { formatDuration } from '../../support/text.js'
import { CommandError } from '../../terraform/cli/cli.js'
import { lockIn, type HeldLock } from '../../terraform/state/lock-info.js'
import { poll } from '../failures/poll.js'
import type { StackRun } from '../stack-run.js'

/** What one try to take the lock found. A `held` one has no `lock` if the backend names none. */
export type Probe =
  | { kind: 'free' }
  | { kind: 'held'; lock: HeldLock | undefined }
  | { kind: 'unknown'; reason: string }

export async function probeLock(
  { stack, classify }: StackRun,
  signal: AbortSignal,
): Promise<Probe> {
  try {
    await stack.lock.try(signal)
    return { kind: 'free' }
  } catch (error) {
    const errors = error instanceof CommandError ? error.errors : []
    return errors.some((diagnostic) => classify(diagnostic).class === 'state-lock')
      ? { kind: 'held', lock: lockIn(messageOf(error)) }
      : { kind: 'unknown', reason: messageOf(error).split('\n')[0] ?? '' }
  }
}

/** Waits until the lock can be taken. `message` is the error that said it was held. */
export async function waitForLock(
  run: StackRun,
  failure: FailureRef,
  message: string,
  signal: AbortSignal,
): Promise<WaitResult> {
  const { clock, log } = run.runtime
  let lock = lockIn(message)
  const announce = (seen: HeldLock) => {
    const fact = describeLock(seen, clock.now())
    run.ledger.about(failure, { type: 'evidence-added', evidence: [fact] })
    log.info(
      run.settings.isOfScript
        ? fact
        : `${fact} If its run is dead, cancel this one, and run again with "unlock: ${seen.id}".`,
    )
  }
  if (lock) announce(lock)
  const result = await poll(run, signal, async (): Promise<WaitResult | undefined> => {
    const probe = await probeLock(run, signal)
    if (probe.kind !== 'held') return probe.kind === 'free' ? { kind: 'done' } : probe
    if (probe.lock && probe.lock.id !== lock?.id) announce(probe.lock)
    lock = probe.lock ?? lock
    if (probe.lock) await releaseIfOwn(run, failure, probe.lock, signal).catch(() => false)
    return undefined
  })
  return (
    result ?? { kind: 'unfinished', facts: [], advice: lock && unlockIt(lock.id, run.settings) }
  )
}

/** Resolves to whether it has released `lock`, which must just have been seen. */
export async function releaseIfOwn(
  run: StackRun,
  failure: FailureRef,
  lock: HeldLock,
  signal: AbortSignal,
): Promise<boolean> {
  const { stack, settings, ledger } = run
  const isOwn = isOwnLock(lock, ledger.all('lock-left'), stack.lock.ownHolder())
  if (!settings.recover.includes('unlock') || !isOwn) return false
  await stack.lock.release(lock.id, signal)
  ledger.did(failure, step('released-lock', lock.id))
  return true
}

export function describeLock({ id, who, operation, created }: HeldLock, now: number): string {
  const doing = operation?.replace('OperationType', '').toLowerCase()
  const what = doing && doing !== 'invalid' ? ` (${doing})` : ''
  const age =
    created === undefined ? '' : ` for ${formatDuration(Math.max(0, now - created) / 1000)}`
  return `Lock ${id} has been held by ${who ?? 'someone'}${what}${age}.`
}
