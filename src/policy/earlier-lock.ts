// A lock that an earlier run left may be released only if the journal is authentic, proves that the
// lock is that run's, and that run is certainly dead. Each refusal here is a clause.
import type { RunEntry } from '../journal/format.js'
import { input } from '../messages/inputs.js'
import type { HeldLock } from '../terraform/state/lock-info.js'
import type { Policy } from './model.js'
import { isOwnLock } from './own-lock.js'

/** A runner that loses contact with GitHub keeps working for its lease plus five minutes. */
const DEAD_AFTER_MS = 10 * 60_000

export interface Suspect {
  run: RunEntry
  /** The journal proves that the lock is this run's. Otherwise only its time fits. */
  isProven: boolean
}

export type Release =
  | { kind: 'release' }
  | { kind: 'refuse'; why: string }
  /** It depends on when this job ended. */
  | { kind: 'ask'; job: string }

/** The earlier run that took the lock, or may have. */
export function suspectOf(runs: readonly RunEntry[], lock: HeldLock): Suspect | undefined {
  const holder = runs.find(({ locks }) => locks && isOwnLock(lock, locks.left, locks.holder))
  const run = holder ?? runs.findLast((one) => mayHaveTaken(one, lock))
  return run && { run, isProven: holder !== undefined }
}

export function decideRelease(suspect: Suspect, isAuthentic: boolean, policy: Policy): Release {
  if (!isAuthentic) return no(`only a journal with a ${input('state-passphrase')} can prove that`)
  if (!suspect.isProven) return no('the journal does not prove that')
  if (policy.command === 'plan') return no('a plan releases no lock of another run')
  if (!policy.recover.includes('unlock')) return no(`${input('recover')} does not allow unlock`)
  if (suspect.run.status === 'ended') return { kind: 'release' }
  const { id, isHosted } = suspect.run.job ?? {}
  if (isHosted && id !== undefined) return { kind: 'ask', job: id }
  return no(
    'that run never reported that it had finished, and tf-recover can check that only for a job on a GitHub-hosted runner',
  )
}

/** `ended` is undefined while the job runs. */
export function decideByJob(ended: number | undefined, now: number) {
  if (ended === undefined) return no('GitHub says that its job is still running')
  if (now - ended >= DEAD_AFTER_MS) return { kind: 'release' } as const
  return no(
    'its job ended less than 10 minutes ago, so its runner may still be applying. After those 10 minutes, a re-run releases the lock',
  )
}

const no = (why: string) => ({ kind: 'refuse', why }) as const

function mayHaveTaken(earlier: RunEntry, { created }: HeldLock): boolean {
  const isSince = created === undefined || created >= earlier.startedAt
  if (earlier.status === 'ended') return isSince && (created ?? Infinity) <= earlier.writtenAt
  return isSince && (created ?? 0) <= earlier.writtenAt + DEAD_AFTER_MS
}
