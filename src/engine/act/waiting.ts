import type { Goal } from '../../platforms/platform.js'
import { liveObject, type WaitResult } from '../../platforms/observation.js'
import { can } from '../../platforms/target.js'
import { formatDuration } from '../../support/text.js'
import type { Wait } from '../../policy/model.js'
import type { Failure } from '../failures/failure.js'
import type { StackRun } from '../stack-run.js'
import { waitForLock } from '../backend/lock.js'

/** A wait that is ready to run. */
export interface Waiting {
  /** Completes "waiting for". */
  waitingFor: string
  /** How long it takes, if that is known beforehand. */
  lengthMs?: number
  /** Resolves to the result, and to what was done, in words. */
  run(signal: AbortSignal): Promise<WaitResult & { said?: string }>
}

const LOOK_AGAIN_MS = 5000
const SHORTEST_MS = 100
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
  const limit = 'limit' in step ? step.limit : undefined
  if (!limit) return unlimited(run, step, failure, pauseMs)
  const spent = run.ledger.all('time-spent').filter(({ id }) => id === failure.id)
  const leftMs = spent.reduce((left, { seconds }) => left - seconds * 1000, limit.ms)
  const waiting = unlimited(run, step, failure, () => Math.min(pauseMs(), leftMs))
  const over = { kind: 'hopeless', ...limit, facts: [] as string[] } as const
  if (!waiting || leftMs < SHORTEST_MS)
    return waiting && { ...waiting, run: () => Promise.resolve(over) }
  // A pause ends in one more try. A watch has seen that this would be of no use.
  if (waiting.lengthMs !== undefined) return waiting
  return {
    ...waiting,
    lengthMs: Math.min(leftMs, run.budget.remainingMs),
    async run(signal) {
      const time = new AbortController()
      void run.runtime.clock.sleep(leftMs, time.signal).then(() => time.abort())
      const result = await waiting.run(AbortSignal.any([signal, time.signal]))
      const isOver = time.signal.aborted
      time.abort()
      if (result.kind !== 'unfinished') return result
      return isOver ? over : { ...result, advice: limit.advice }
    },
  }
}

function unlimited(
  run: StackRun,
  step: Wait,
  failure: Failure,
  pauseMs: () => number,
): Waiting | undefined {
  const { clock } = run.runtime
  const { target, observation } = failure.evidence ?? {}
  const label = target?.label ?? 'it'
  const until =
    (goal: Goal) =>
    async (signal: AbortSignal): Promise<WaitResult> =>
      target && observation
        ? run.platforms.watch(target, goal, observation, signal)
        : { kind: 'unknown', reason: 'it cannot be watched' }

  const pause = async (signal: AbortSignal) => {
    const ms = pauseMs()
    if (ms <= 0) return { kind: 'unfinished' as const, facts: [] }
    await clock.sleep(ms, signal)
    const after = failure.cause ? ` for ${failure.cause} to take effect` : ''
    return { ...DONE, said: `Paused ${formatDuration(ms / 1000)}${after} before trying again.` }
  }
  // A watch that cannot see, or whose all-clear has been wrong before, leaves only a pause.
  const orPause = (waitingFor: string, watch: (signal: AbortSignal) => Promise<WaitResult>) => ({
    waitingFor,
    run: async (signal: AbortSignal) => {
      const started = clock.now()
      const result = await watch(signal)
      const wasInstant = result.kind === 'done' && clock.now() - started < 1000
      return result.kind === 'unknown' || (wasInstant && failure.repeated) ? pause(signal) : result
    },
  })

  switch (step.kind) {
    case 'retry':
    case 'replan':
      return undefined
    case 'look-again':
      return {
        waitingFor: `${label} to ${failure.evidence?.observation.kind === 'unknown' ? 'be seen' : 'exist'}`,
        lengthMs: LOOK_AGAIN_MS,
        run: (signal) => clock.sleep(LOOK_AGAIN_MS, signal).then(() => DONE),
      }
    case 'await-lock':
      return orPause('the state lock', (signal) => waitForLock(run, failure, signal))
    case 'await-ready':
      if (liveObject(observation)?.readiness === 'ready') return undefined
      return { waitingFor: `${label} to be ready`, run: until('ready') }
    case 'await-deletion': {
      const what = observation?.kind === 'deleting' ? observation.label : label
      if (target && can(target, 'observe')) return orPause(`${what} to be deleted`, until('gone'))
      break
    }
    case 'probe':
      if (target?.blocker) return orPause(target.blocker, until('unblocked'))
      break
    case 'backoff':
  }
  const fault = failure.cause ? `the delay after ${failure.cause}` : 'the fault'
  return { waitingFor: `${fault} to pass`, lengthMs: pauseMs(), run: pause }
}
