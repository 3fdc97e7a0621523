// Frees the lock that a Terraform of this run has left, by dying or by failing to release it.
import type { Diagnostic } from '../../diagnose/types.js'
import type { WaitResult } from '../../platforms/observation.js'
import { unlockIt } from '../../policy/advice.js'
import { isOwnLock } from '../../policy/own-lock.js'
import type { FailureRef } from '../../record/events.js'
import { lastChance } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { isFailedUnlock } from '../../terraform/cli/death.js'
import { enterFailure } from '../observe/classify.js'
import { haltFor } from '../failures/halt.js'
import { waitTogether } from '../failures/wait-together.js'
import type { StackRun } from '../stack-run.js'
import { describeLock, pollPauseMs, probeLock, releaseIfOwn, type Probe } from './lock.js'

const CAUSE = 'Terraform ended without releasing its state lock.'
const LOOK_FOR_IT = {
  text: 'Once the backend answers, run again. If that finds the lock held, it gives the ID for "unlock".',
}
/** A backend that turns a release away this often is not going to take it. */
const MOST_REFUSALS = 3

/**
 * Halts unless every lock that this run may have left is gone. Resolves to those of `errors` that
 * are about something else. It takes no process if no command has ended that way.
 */
export async function freeOwnLock(
  run: StackRun,
  phase: FailureRef['phase'],
  errors: readonly Diagnostic[] = [],
): Promise<Diagnostic[]> {
  const { ledger, runtime } = run
  const others = errors.filter((error) => !isFailedUnlock(error))
  const last = ledger.events.findLast(({ type }) => type === 'lock-left' || type === 'lock-checked')
  if (last?.type !== 'lock-left') return others
  const until = lastChance(runtime)
  const first = await probeLock(run, until)
  const complaint = errors.find(isFailedUnlock)
  if (!complaint && isSettled(run, first)) return others
  const failure = enterFailure(ledger, {
    ...{ address: null, resourceType: null, location: null, phase },
    ...{ class: 'state-lock', rule: 'state-unlock-failed', reason: CAUSE },
    message: complaint ? describeDiagnostic(complaint) : CAUSE,
  })
  ledger.about(failure, { type: 'recovery-begun', recovery: 'unlock' })
  const waiting = {
    waitingFor: "this run's own state lock to be released",
    run: (signal: AbortSignal) => release(run, failure, first, signal),
  }
  const [ending] = await waitTogether(run, [{ failure, waiting }], until)
  if (ending === 'done') {
    ledger.about(failure, { type: 'failure-recovered' })
    return others
  }
  ledger.append({ type: 'lock-checked', isHeldByAnother: false })
  const { reason = 'The run was stopped before it was released.', nextStep = LOOK_FOR_IT } =
    typeof ending === 'object' ? ending : {}
  throw haltFor(run, [{ ...failure, class: 'state-lock', cause: CAUSE, refusal: reason, nextStep }])
}

/** Whether the lock is free, or is one that nothing shows to be ours. If so, that is noted. */
function isSettled({ stack, ledger, runtime }: StackRun, probe: Probe): boolean {
  if (probe.kind === 'unknown') return false
  const lock = probe.kind === 'held' ? probe.lock : undefined
  if (lock) {
    if (isOwnLock(lock, ledger.all('lock-left'), stack.lock.ownHolder())) return false
    ledger.notice(
      'warning',
      `${describeLock(lock, runtime.clock.now())} Nothing shows that it is this run's, so it is ` +
        `left alone. If its run is dead, release it with "unlock: ${lock.id}".`,
    )
  }
  ledger.append({ type: 'lock-checked', isHeldByAnother: probe.kind === 'held' })
  return true
}

async function release(
  run: StackRun,
  failure: FailureRef,
  first: Probe,
  signal: AbortSignal,
): Promise<WaitResult & { said?: string }> {
  const { clock } = run.runtime
  const refusals: string[] = []
  for (let tries = 0, probe = first; ; probe = await probeLock(run, signal)) {
    if (isSettled(run, probe)) return { kind: 'done', said: 'Saw that its lock is gone.' }
    const lock = probe.kind === 'held' ? probe.lock : undefined
    const facts = [
      ...(lock ? [describeLock(lock, clock.now())] : []),
      ...(probe.kind === 'unknown' ? [`The last look at it said: ${probe.reason}`] : []),
    ]
    const advice = lock ? unlockIt(lock.id, run.settings) : LOOK_FOR_IT
    if (!run.settings.recover.includes('unlock')) {
      return { kind: 'hopeless', reason: '"recover" does not allow unlock', facts, advice }
    }
    try {
      // Only the next look proves it: a backend may answer that it has, and keep the lock.
      if (lock && (await releaseIfOwn(run, failure, lock, signal)) && tries++ === 0) continue
    } catch (error) {
      refusals.push(`The release said: ${messageOf(error).replace(/\s+/g, ' ')}`)
    }
    facts.push(...refusals.slice(-1))
    if (refusals.length === MOST_REFUSALS) {
      return { kind: 'hopeless', reason: 'the backend refuses', facts, advice }
    }
    await clock.sleep(pollPauseMs(tries++), signal)
    if (signal.aborted) return { kind: 'unfinished', facts, advice }
  }
}
