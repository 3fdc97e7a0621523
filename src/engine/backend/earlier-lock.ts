// Releases a lock that an earlier run left, if the policy allows.
import type { Journals } from '../../journal/journals.js'
import { step } from '../../messages/steps.js'
import { decideByJob, decideRelease, suspectOf, type Suspect } from '../../policy/earlier-lock.js'
import type { FailureRef } from '../../record/events.js'
import { messageOf } from '../../support/errors.js'
import { timeLimit } from '../../support/signals.js'
import type { HeldLock } from '../../terraform/state/lock-info.js'
import { nameOf, tellOf } from '../journal/tell.js'
import type { StackRun } from '../stack-run.js'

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
  const suspect = suspectOf(journal.earlier.runs, lock)
  if (!suspect) return false

  const { run: earlier, isProven } = suspect
  const obstacle = await obstacleTo(run, journal.journals, suspect, signal)
  if (obstacle !== undefined) {
    const whose = `The lock ${isProven ? 'belongs' : 'may belong'} to ${nameOf(run, earlier)}`
    ledger.about(failure, { type: 'evidence-added', evidence: [`${whose}, but ${obstacle}.`] })
    if (isProven || earlier.status === 'applying')
      tellOf(run, earlier, null, 'lock', 'not-released')
    return false
  }
  // Check again: asking GitHub took time, and some backends release a lock whatever its ID.
  if (!(await isStillHeld())) return false
  await stack.lock.release(lock.id, signal)
  ledger.about(failure, { type: 'recovery-begun', recovery: 'unlock' })
  ledger.did(failure, step('released-earlier-lock', lock.id))
  tellOf(run, earlier, null, 'lock', 'released')
  return true
}

/** Why the lock must not be released, as a clause. Undefined if it may be. */
async function obstacleTo(
  run: StackRun,
  journals: Journals,
  suspect: Suspect,
  signal: AbortSignal,
) {
  let release = decideRelease(suspect, journals.facts.isEncrypted, run.settings)
  if (release.kind === 'ask') {
    try {
      const ended = await journals.endOfJob(release.job, timeLimit(ASKING_MS, signal))
      release = decideByJob(ended, run.runtime.clock.now())
    } catch (error) {
      return `GitHub could not be asked about its job, which needs the "actions: read" permission: ${messageOf(error)}`
    }
  }
  return release.kind === 'release' ? undefined : release.why
}
