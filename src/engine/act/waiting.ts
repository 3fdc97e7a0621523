import { step } from '../../messages/steps.js'
import { explanationOf, liveObject, type WaitResult } from '../../platforms/observation.js'
import type { Goal } from '../../platforms/platform.js'
import { can, type Target } from '../../platforms/target.js'
import type { Wait } from '../../policy/model.js'
import { waitingForLock } from '../backend/lock.js'
import { errorOf, type Failure } from '../failure.js'
import type { Waiting } from '../failures/wait-together.js'
import type { StackRun } from '../stack-run.js'

const READ_AGAIN_MS = 5000
const EXPLAIN_EVERY_MS = 5000
const SHORTEST_MS = 100
const DONE = { kind: 'done' } as const

/**
 * The wait that an action calls for; undefined if there is nothing left to wait for. `pauseMs` is the
 * same for every failure of one attempt, so that they are retried together.
 */
export function waitingFor(
  run: StackRun,
  wait: Wait,
  failure: Failure,
  pauseMs: () => number,
): Waiting | undefined {
  const limit = 'limit' in wait ? wait.limit : undefined
  if (!limit) return unlimited(run, wait, failure, pauseMs)
  const spent = run.ledger.all('time-spent').filter(({ id }) => id === failure.id)
  const leftMs = spent.reduce((left, { seconds }) => left - seconds * 1000, limit.ms)
  const waiting = unlimited(run, wait, failure, () => Math.min(pauseMs(), leftMs))
  const over = { kind: 'hopeless', ...limit, facts: [] as string[] } as const
  if (!waiting || leftMs < SHORTEST_MS)
    return waiting && { ...waiting, run: () => Promise.resolve(over) }
  // A pause is followed by one more try. A watch that reaches the limit fails, as a retry
  // would too.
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
  wait: Wait,
  failure: Failure,
  pauseMs: () => number,
): Waiting | undefined {
  const { clock } = run.runtime
  const { target, observation } = failure.status ?? {}
  const { cause, repeated, message } = errorOf(failure) ?? {}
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
    return { ...DONE, done: step('paused', ms, cause) }
  }
  // Falls back to a pause if the watch cannot read, or passes at once for an error
  // that has recurred.
  const orPause = (watch: Waiting): Waiting => ({
    ...watch,
    async run(signal) {
      const started = clock.now()
      const result = await watch.run(signal)
      const wasInstant = result.kind === 'done' && clock.now() - started < 1000
      return result.kind === 'unknown' || (wasInstant && repeated) ? pause(signal) : result
    },
  })

  switch (wait.kind) {
    case 'retry':
    case 'replan':
      return undefined
    case 'read-again':
      return {
        waitingFor: `${label} to ${observation?.kind === 'unknown' ? 'be seen' : 'exist'}`,
        lengthMs: READ_AGAIN_MS,
        run: (signal) => clock.sleep(READ_AGAIN_MS, signal).then(() => DONE),
      }
    case 'list-again':
      return {
        waitingFor: `${label} to be listed, if it was created`,
        lengthMs: wait.ms,
        async run(signal) {
          await clock.sleep(wait.ms, signal)
          return signal.aborted ? { kind: 'unfinished', facts: [] } : DONE
        },
      }
    case 'await-lock':
      return orPause(waitingForLock(run, failure, message))
    case 'await-ready':
      if (liveObject(observation)?.readiness === 'ready') return undefined
      return {
        waitingFor: `${label} to be ready`,
        run(signal) {
          const over = new AbortController()
          if (target) void logReasons(run, failure, target, AbortSignal.any([signal, over.signal]))
          return until('ready')(signal).finally(() => over.abort())
        },
      }
    case 'await-deletion': {
      const what = observation?.kind === 'deleting' ? observation.label : label
      if (target && can(target, 'observe'))
        return orPause({ waitingFor: `${what} to be deleted`, run: until('gone') })
      break
    }
    case 'probe':
      if (target?.blocker) return orPause({ waitingFor: target.blocker, run: until('unblocked') })
      break
    case 'backoff':
  }
  const fault = cause ? `the delay after ${cause}` : 'the fault'
  return { waitingFor: `${fault} to pass`, lengthMs: pauseMs(), run: pause }
}

/** Logs why an object is not ready, and then each new reason, until `signal` aborts. */
async function logReasons(run: StackRun, failure: Failure, target: Target, signal: AbortSignal) {
  const { clock, log } = run.runtime
  const { address, status } = failure
  const said = new Set<string>()
  let { facts } = explanationOf(status?.observation) ?? {}
  while (facts) {
    for (const fact of facts) {
      if (!said.has(fact)) log.info(`${address}: ${fact}`, address)
      said.add(fact)
    }
    await clock.sleep(EXPLAIN_EVERY_MS, signal)
    if (signal.aborted) return
    facts = await run.platforms.explain(target, signal)
  }
}
