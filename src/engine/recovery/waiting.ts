import type { Goal } from '../../platforms/platform.js'
import type { Platforms } from '../../platforms/platforms.js'
import { liveObject, type WaitResult } from '../../platforms/sighting.js'
import { can } from '../../platforms/target.js'
import { formatDuration } from '../../support/text.js'
import type { Wait } from '../../policy/model.js'
import type { Failure } from '../evidence/failure.js'
import { waitForLock, type StateTools } from '../state/lock.js'

/** A wait that is ready to run. */
export interface Waiting {
  /** Completes "waiting for". */
  waitingFor: string
  /** How long it takes, if that is known beforehand. */
  lengthMs?: number
  /** Resolves to the result, and to what was done, in words. */
  run(signal: AbortSignal): Promise<WaitResult & { said?: string }>
}

export interface WaitTools extends StateTools {
  platforms: Platforms
  /** The same for every failure of one attempt, so that they are retried together. */
  pauseMs(): number
}

const DONE = { kind: 'done' } as const

/** The wait that a step calls for; undefined if there is nothing left to wait for. */
export function waitingFor(
  step: Wait,
  failure: Pick<Failure, 'message' | 'repeated' | 'evidence'>,
  tools: WaitTools,
): Waiting | undefined {
  const { target, sighting } = failure.evidence ?? {}
  const label = target?.label ?? 'it'
  const until =
    (goal: Goal) =>
    async (signal: AbortSignal): Promise<WaitResult> =>
      target && sighting
        ? tools.platforms.watch(target, goal, sighting, signal)
        : { kind: 'blind', reason: 'it cannot be watched' }

  const pause = async (signal: AbortSignal) => {
    const ms = tools.pauseMs()
    if (ms <= 0) return { kind: 'unfinished' as const, facts: [] }
    await tools.clock.sleep(ms, signal)
    return { ...DONE, said: `Paused ${formatDuration(ms / 1000)} before trying again.` }
  }
  // A watch that cannot see, or whose all-clear has been wrong before, leaves only a pause.
  const orPause = (waitingFor: string, watch: (signal: AbortSignal) => Promise<WaitResult>) => ({
    waitingFor,
    run: async (signal: AbortSignal) => {
      const started = tools.clock.now()
      const result = await watch(signal)
      const wasInstant = result.kind === 'done' && tools.clock.now() - started < 1000
      return result.kind === 'blind' || (wasInstant && failure.repeated) ? pause(signal) : result
    },
  })

  switch (step.kind) {
    case 'retry':
      return undefined
    case 'await-lock':
      return orPause('the state lock', (signal) => waitForLock(tools, failure.message, signal))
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
  return { waitingFor: 'the fault to pass', lengthMs: tools.pauseMs(), run: pause }
}
