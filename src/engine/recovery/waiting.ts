import type { Goal } from '../../platforms/platform.js'
import { liveObject, type WaitResult } from '../../platforms/sighting.js'
import { can } from '../../platforms/target.js'
import { formatDuration } from '../../support/text.js'
import type { Wait } from '../../policy/model.js'
import type { Failure } from '../evidence/failure.js'
import type { StackRun } from '../stack-run.js'
import { waitForLock } from '../state/lock.js'

/** A wait that is ready to run. */
export interface Waiting {
  /** Completes "waiting for". */
  waitingFor: string
  /** How long it takes, if that is known beforehand. */
  lengthMs?: number
  /** Resolves to the result, and to what was done, in words. */
  run(signal: AbortSignal): Promise<WaitResult & { said?: string }>
}

const DONE = { kind: 'done' } as const

/**
 * The wait that a step calls for; undefined if there is nothing left to wait for. `pauseMs` is the
 * same for every failure of one attempt, so that they are retried together.
 */
export function waitingFor(
  run: StackRun,
  step: Wait,
  failure: Failure,
  pauseMs: () => number,
): Waiting | undefined {
  const { clock } = run.runtime
  const { target, sighting } = failure.evidence ?? {}
  const label = target?.label ?? 'it'
  const until =
    (goal: Goal) =>
    async (signal: AbortSignal): Promise<WaitResult> =>
      target && sighting
        ? run.platforms.watch(target, goal, sighting, signal)
        : { kind: 'blind', reason: 'it cannot be watched' }

  const pause = async (signal: AbortSignal) => {
    const ms = pauseMs()
    if (ms <= 0) return { kind: 'unfinished' as const, facts: [] }
    await clock.sleep(ms, signal)
    return { ...DONE, said: `Paused ${formatDuration(ms / 1000)} before trying again.` }
  }
  // A watch that cannot see, or whose all-clear has been wrong before, leaves only a pause.
  const orPause = (waitingFor: string, watch: (signal: AbortSignal) => Promise<WaitResult>) => ({
    waitingFor,
    run: async (signal: AbortSignal) => {
      const started = clock.now()
      const result = await watch(signal)
      const wasInstant = result.kind === 'done' && clock.now() - started < 1000
      return result.kind === 'blind' || (wasInstant && failure.repeated) ? pause(signal) : result
    },
  })

  switch (step.kind) {
    case 'retry':
      return undefined
    case 'await-lock':
      return orPause('the state lock', (signal) => waitForLock(run, failure, signal))
    case 'await-ready':
      if (liveObject(sighting)?.readiness === 'ready') return undefined
      return { waitingFor: `${label} to be ready`, run: until('ready') }
    case 'await-deletion': {
      const what = sighting?.kind === 'deleting' ? sighting.label : label
      if (target && can(target, 'look')) return orPause(`${what} to be deleted`, until('gone'))
      break
    }
    case 'probe':
      if (target?.blocker) return orPause(target.blocker, until('unblocked'))
      break
    case 'backoff':
  }
  return { waitingFor: 'the fault to pass', lengthMs: pauseMs(), run: pause }
}
