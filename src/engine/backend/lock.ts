// Waits for the state lock. Releases a lock only if it provably belongs to this run or to a dead
// run, or if the `unlock` input names it.
import { advice } from '../../messages/advice.js'
import { input } from '../../messages/inputs.js'
import { reason } from '../../messages/reasons.js'
import { step } from '../../messages/steps.js'
import type { WaitResult } from '../../platforms/observation.js'
import { unlockIt } from '../../policy/advice.js'
import { isOwnLock } from '../../policy/own-lock.js'
import type { FailureRef } from '../../record/events.js'
import { failureStop } from '../../record/ledger.js'
import { Halt } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { formatDuration, listSome } from '../../support/text.js'
import { CommandError } from '../../terraform/cli/cli.js'
import { lockIn, type HeldLock } from '../../terraform/state/lock-info.js'
import { poll } from '../failures/poll.js'
import type { Waiting } from '../failures/wait-together.js'
import type { StackRun } from '../stack-run.js'
import { releaseIfLeft } from './earlier-lock.js'

/** The result of one try to take the lock. `lock` is unset if the backend names no holder. */
export type Probe =
  { kind: 'free' | 'held'; lock?: HeldLock } | { kind: 'unknown'; lock?: undefined; reason: string }

const NO_HOLDER = 'The backend does not say who holds the lock.'

/** Parses the held lock from an error message of this stack's backend. */
export function heldLockIn({ stack }: StackRun, message: string): HeldLock | undefined {
  return lockIn(message, stack.sources.stateLocation().type)
}

export async function probeLock(run: StackRun, signal: AbortSignal): Promise<Probe> {
  try {
    await run.stack.lock.try(signal)
    return { kind: 'free' }
  } catch (error) {
    const errors = error instanceof CommandError ? error.errors : []
    return errors.some((diagnostic) => run.classify(diagnostic).class === 'state-lock')
      ? { kind: 'held', lock: heldLockIn(run, messageOf(error)) }
      : { kind: 'unknown', reason: messageOf(error).split('\n')[0] ?? '' }
  }
}

/** The wait until the lock can be taken. `message` is the error that said it was held. */
export function waitingForLock(run: StackRun, failure: FailureRef, message = ''): Waiting {
  return {
    waitingFor: 'the state lock',
    run: (signal) => waitForLock(run, failure, message, signal),
  }
}

async function waitForLock(
  run: StackRun,
  failure: FailureRef,
  message: string,
  signal: AbortSignal,
): Promise<WaitResult> {
  const { clock, log } = run.runtime
  let lock = heldLockIn(run, message)
  const announce = (seen: HeldLock) => {
    const fact = describeLock(seen, clock.now())
    run.ledger.about(failure, { type: 'evidence-added', evidence: [fact] })
    const hint = `If its run is dead, cancel this one, and run again with ${input('unlock', seen.id)}.`
    log.info(run.settings.isOfScript ? fact : `${fact} ${hint}`)
  }
  if (lock) announce(lock)
  else if (message.includes('Lock Info:')) {
    const fact = `${NO_HOLDER} The "Lock Info" in its error is this run's own request.`
    run.ledger.about(failure, { type: 'evidence-added', evidence: [fact] })
    log.info(fact)
  }
  const result = await poll(run, signal, async (): Promise<WaitResult | undefined> => {
    const probe = await probeLock(run, signal)
    if (probe.kind === 'free') return { kind: 'done' }
    if (probe.kind === 'unknown') return probe
    if (probe.lock && probe.lock.id !== lock?.id) announce(probe.lock)
    lock = probe.lock ?? lock
    if (probe.lock) await releaseIfOwn(run, failure, probe.lock, signal).catch(() => false)
    return undefined
  })
  if (result) return result
  const nextStep = lock
    ? unlockIt(lock.id, run.settings)
    : advice('wait-for-holder', run.stack.sources.stateLocation().type)
  return { kind: 'unfinished', facts: [], advice: nextStep }
}

/** Resolves to whether `lock` was released. The caller must have just seen it held. */
export async function releaseIfOwn(
  run: StackRun,
  failure: FailureRef,
  lock: HeldLock,
  signal: AbortSignal,
): Promise<boolean> {
  const { stack, settings, ledger } = run
  const isOwn = isOwnLock(lock, ledger.all('lock-left'), stack.lock.ownHolder())
  const isStillHeld = async () => (await probeLock(run, signal)).lock?.id === lock.id
  if (!isOwn) return releaseIfLeft(run, failure, lock, { signal, isStillHeld })
  if (!settings.recover.includes('unlock')) return false
  await stack.lock.release(lock.id, signal)
  ledger.did(failure, step('released-lock', lock.id))
  return true
}

/**
 * Releases the lock if the `unlock` input names it, which is the user's word that its holder is
 * dead. If another lock is held, or none, the run just continues.
 */
export async function unlockAsAsked(run: StackRun): Promise<void> {
  const { settings, stack, ledger } = run
  const { cancel, clock } = run.runtime
  const { unlock: ids } = settings
  if (ids.length === 0) return
  const named = listSome(ids)
  const failed = (id: string, why: string) =>
    new Halt(failureStop('state-lock', reason('unlock-failed', id, why)))
  const probe = await probeLock(run, cancel)
  cancel.throwIfAborted()
  if (probe.kind === 'unknown') throw failed(named, `could not be read: ${probe.reason}`)
  if (probe.kind === 'free') {
    // Most Terragrunt units will not be locked, so only a lone stack gets the notice.
    const isAlone = (settings.stack?.name ?? '.') === '.'
    if (isAlone)
      ledger.notice('info', `${input('unlock')} names ${named}, but the state is not locked.`)
    return
  }
  const { lock } = probe
  const held = lock ? describeLock(lock, clock.now()) : NO_HOLDER
  const id = ids.find((one) => one === lock?.id)
  if (id === undefined) {
    ledger.notice(
      'warning',
      `${input('unlock')} names ${named}, but the lock that is held does not have that ID, so it was not released. ${held}`,
    )
    return
  }
  await stack.lock.release(id, cancel).catch((error: unknown) => {
    throw failed(id, `could not be released: ${messageOf(error)}`)
  })
  const after = await probeLock(run, cancel)
  if (after.lock?.id === id)
    throw failed(id, 'is still held, although the backend accepted the request to release it.')
  ledger.notice(
    'warning',
    `${held} It is released now, because ${input('unlock')} names it. Objects that its run was creating may be missing from state.`,
  )
}

export function describeLock({ id, who, operation, created }: HeldLock, now: number): string {
  const doing = operation?.replace('OperationType', '').toLowerCase()
  const what = doing && doing !== 'invalid' ? ` (${doing})` : ''
  const age =
    created === undefined ? '' : ` for ${formatDuration(Math.max(0, now - created) / 1000)}`
  return `Lock ${id} has been held by ${who ?? 'someone'}${what}${age}.`
}
