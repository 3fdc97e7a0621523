// Releases a lock that an earlier run left, but only if the journal is authentic, proves that the
// lock is that run's, and that run is certainly dead.
import type { RunEntry } from '../../journal/format.js'
import { input } from '../../messages/inputs.js'
import { step } from '../../messages/steps.js'
import { isOwnLock } from '../../policy/own-lock.js'
import type { FailureRef } from '../../record/events.js'
import { messageOf } from '../../support/errors.js'
import { timeLimit } from '../../support/signals.js'
import type { HeldLock } from '../../terraform/state/lock-info.js'
import { nameOf, tellOf } from '../journal/tell.js'
import type { StackRun } from '../stack-run.js'

/** A runner that loses contact with GitHub keeps working for its lease plus five minutes. */
const DEAD_AFTER_MS = 10 * 60_000
const ASKING_MS = 10_000

/** Resolves to whether `lock` was released. The caller must have just seen it held. */
export async function releaseIfLeft(
  run: StackRun,
  failure: FailureRef,
  lock: HeldLock,
  { signal, isStillHeld }: { signal: AbortSignal; isStillHeld: () => Promise<boolean> },
): Promise<boolean> {
  const { journal, ledger, stack } = run
  if (!journal?.isOpen) return false
  await journal.readAgain(true)
  const { runs } = journal.earlier
  const holder = runs.find(({ locks }) => locks && isOwnLock(lock, locks.left, locks.holder))
  const suspect = holder ?? runs.findLast((one) => mayHaveTaken(one, lock))
  if (!suspect) return false

  const obstacle = await obstacleTo(run, holder, signal)
  if (obstacle !== undefined) {
    const whose = `The lock ${holder ? 'belongs' : 'may belong'} to ${nameOf(run, suspect)}`
    ledger.about(failure, { type: 'evidence-added', evidence: [`${whose}, but ${obstacle}.`] })
    if (holder ?? suspect.status === 'applying') tellOf(run, suspect, null, 'lock', 'not-released')
    return false
  }
  // Check again: asking GitHub took time, and some backends release a lock whatever its ID.
  if (!(await isStillHeld())) return false
  await stack.lock.release(lock.id, signal)
  ledger.about(failure, { type: 'recovery-begun', recovery: 'unlock' })
  ledger.did(failure, step('released-earlier-lock', lock.id))
  tellOf(run, suspect, null, 'lock', 'released')
  return true
}

function mayHaveTaken(earlier: RunEntry, { created }: HeldLock): boolean {
  const isSince = created === undefined || created >= earlier.startedAt
  if (earlier.status === 'ended') return isSince && (created ?? Infinity) <= earlier.writtenAt
  return isSince && (created ?? 0) <= earlier.writtenAt + DEAD_AFTER_MS
}

/** Why the lock must not be released, as a clause. Undefined if it may be. */
async function obstacleTo(run: StackRun, holder: RunEntry | undefined, signal: AbortSignal) {
  const { settings, runtime } = run
  const { journals, clock } = runtime
  if (!journals?.facts.isEncrypted)
    return `only a journal with a ${input('state-passphrase')} can prove that`
  if (!holder) return 'the journal does not prove that'
  if (settings.command === 'plan') return 'a plan releases no lock of another run'
  if (!settings.recover.includes('unlock')) return `${input('recover')} does not allow unlock`
  if (holder.status === 'ended') return undefined

  const { id, isHosted } = holder.job ?? {}
  if (!isHosted || id === undefined)
    return 'that run never reported that it had finished, and tf-recover can check that only for a job on a GitHub-hosted runner'
  try {
    const ended = await journals.endOfJob(id, timeLimit(ASKING_MS, signal))
    if (ended === undefined) return 'GitHub says that its job is still running'
    const isDead = clock.now() - ended >= DEAD_AFTER_MS
    return isDead
      ? undefined
      : 'its job ended less than 10 minutes ago, so its runner may still be applying. After those 10 minutes, a re-run releases the lock'
  } catch (error) {
    return `GitHub could not be asked about its job, which needs the "actions: read" permission: ${messageOf(error)}`
  }
}
