// Releases a lock that this run's Terraform left behind, by dying or by failing to unlock.
import { compact } from 'es-toolkit/array'
import type { Diagnostic } from '../../diagnose/types.js'
import { advice, type Advice } from '../../messages/advice.js'
import { input } from '../../messages/inputs.js'
import { reason } from '../../messages/reasons.js'
import { step, type Step } from '../../messages/steps.js'
import type { WaitResult } from '../../platforms/observation.js'
import { unlockIt } from '../../policy/advice.js'
import { refuse } from '../../policy/model.js'
import { isOwnLock } from '../../policy/own-lock.js'
import type { FailureRef } from '../../record/events.js'
import { lastChance } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { isFailedUnlock } from '../../terraform/cli/death.js'
import { enterFinding } from '../failures/enter.js'
import { haltFor } from '../failures/halt.js'
import { poll } from '../failures/poll.js'
import { waitForState } from '../failures/wait-together.js'
import type { StackRun } from '../stack-run.js'
import { describeLock, probeLock, releaseIfOwn, type Probe } from './lock.js'

const FINDING = {
  class: 'state-lock',
  rule: 'state-unlock-failed',
  reason: 'Terraform ended without releasing its state lock.',
} as const
/** After this many refusals to release the lock, stop trying. */
const MOST_REFUSALS = 3

/**
 * Halts unless every lock that this run may have left is gone. Resolves to the `errors` that are
 * not about unlocking. Starts no process unless a command may have left a lock.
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
  const first = await probeLock(run, lastChance(runtime))
  const complaint = errors.find(isFailedUnlock)
  if (!complaint && isNotOurs(run, first)) return others

  const message = complaint && describeDiagnostic(complaint)
  const failure = await enterFinding(run, { ...FINDING, phase, message })
  ledger.about(failure, { type: 'recovery-begun', recovery: 'unlock' })
  const waiting = {
    waitingFor: "this run's own state lock to be released",
    run: (signal: AbortSignal) => release(run, failure, first, signal),
  }
  const refusal = await waitForState(run, failure, waiting, refuse(reason('stopped-before-unlock')))
  if (!refusal) {
    ledger.about(failure, { type: 'failure-recovered' })
    return others
  }
  ledger.append({ type: 'lock-checked', isHeldByAnother: false })
  const nextStep = refusal.nextStep ?? advice('find-lock')
  throw haltFor(run, [{ ...failure, refusal: refuse(refusal.reason, nextStep) }])
}

/** Whether the lock is free or not provably ours. If so, records the check in the ledger. */
function isNotOurs({ stack, ledger, runtime }: StackRun, probe: Probe): boolean {
  if (probe.kind === 'unknown') return false
  const { lock } = probe
  if (lock) {
    if (isOwnLock(lock, ledger.all('lock-left'), stack.lock.ownHolder())) return false
    ledger.notice(
      'warning',
      `${describeLock(lock, runtime.clock.now())} Nothing shows that it is this run's, so it is ` +
        `left alone. If its run is dead, release it with ${input('unlock', lock.id)}.`,
    )
  }
  ledger.append({ type: 'lock-checked', isHeldByAnother: probe.kind === 'held' })
  return true
}

async function release(run: StackRun, failure: FailureRef, first: Probe, signal: AbortSignal) {
  const refusals: string[] = []
  const known = [first]
  let left = { facts: [] as string[], advice: advice('find-lock') as Advice }
  let hasReleased = false
  const attempt = async (): Promise<(WaitResult & { done?: Step }) | undefined> => {
    const probe = known.pop() ?? (await probeLock(run, signal))
    if (isNotOurs(run, probe)) return { kind: 'done', done: step('saw-lock-gone') }
    const { lock } = probe
    const facts = compact([
      lock && describeLock(lock, run.runtime.clock.now()),
      probe.kind === 'unknown' && `The last attempt to read the lock gave: ${probe.reason}`,
    ])
    left = { facts, advice: lock ? unlockIt(lock.id, run.settings) : advice('find-lock') }
    if (!run.settings.recover.includes('unlock'))
      return { kind: 'hopeless', reason: `${input('recover')} does not allow unlock`, ...left }

    const isReleased =
      lock &&
      (await releaseIfOwn(run, failure, lock, signal).catch((error: unknown) => {
        refusals.push(`The attempt to release it gave: ${messageOf(error).replace(/\s+/g, ' ')}`)
      }))
    // Probe again to confirm: a backend may report success and still keep the lock.
    if (isReleased && !hasReleased) {
      hasReleased = true
      return attempt()
    }
    facts.push(...refusals.slice(-1))
    return refusals.length < MOST_REFUSALS
      ? undefined
      : { kind: 'hopeless', reason: 'the backend refuses to release it', ...left }
  }
  return (await poll(run, signal, attempt)) ?? ({ kind: 'unfinished', ...left } as const)
}
