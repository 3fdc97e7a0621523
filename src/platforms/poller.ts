import type { Clock } from '../support/clock.js'
import { onAbort } from '../support/signals.js'
import { factsOf, liveObject, type Observation, type WaitResult } from './observation.js'
import type { Goal, Inspector, Pace } from './platform.js'
import type { Target } from './target.js'

/** For an API that is asked once for each object, and limits requests by caller. */
const BY_REQUEST: Pace = { briskMs: 400, slowestMs: 3000, easing: 0.01, msPerObject: 125 }
const UNREADABLE_AFTER_MS = 60_000

interface Wait {
  target: Target
  ending: typeof whenGone
  last: Observation
  /** When a read of it last worked, and what the reads since have said. */
  answered: number
  problems: string[]
  end(result: WaitResult): void
  fail(error: unknown): void
}

/** Watches the objects of a platform that has no `watch`, by reading all of them again and again. */
export class Poller {
  private readonly waits = new Set<Wait>()
  /** Aborts when the last wait ends. Undefined while there is none. */
  private polling: AbortController | undefined

  constructor(
    private readonly inspector: Inspector,
    private readonly clock: Clock,
  ) {}

  watch(target: Target, goal: Goal, last: Observation, signal: AbortSignal): Promise<WaitResult> {
    if (goal === 'unblocked' || goal === 'idle') {
      return Promise.resolve({
        kind: 'unknown',
        reason: 'tf-recover can read only the object itself, not what is blocking it',
      })
    }
    return new Promise((resolve, fail) => {
      const end = (result: WaitResult) => {
        if (!this.waits.delete(wait)) return
        if (this.waits.size === 0) this.stop()
        resolve(result)
      }
      const ending = goal === 'gone' ? whenGone : whenReady
      const answered = this.clock.now()
      const wait: Wait = { target, ending, last, answered, problems: [], end, fail }
      this.waits.add(wait)
      if (!this.polling) {
        const { signal: polling } = (this.polling = new AbortController())
        this.poll(polling).catch((error: unknown) => {
          if (!polling.aborted) this.failAll(error)
        })
      }
      onAbort(signal, () =>
        end({ kind: 'unfinished', facts: [...factsOf(wait.last), ...wait.problems] }),
      )
    })
  }

  private failAll(error: unknown): void {
    for (const wait of this.waits) wait.fail(error)
    this.waits.clear()
    this.stop()
  }

  private stop(): void {
    this.polling?.abort()
    this.polling = undefined
  }

  private async poll(signal: AbortSignal): Promise<void> {
    const { clock, inspector } = this
    const { briskMs, slowestMs, easing, msPerObject, isPatient } = inspector.pace ?? BY_REQUEST
    const started = clock.now()
    // A call, since `aborted` changes while this function awaits.
    const isOver = () => signal.aborted
    // The waits of one round begin together, and share the first read too.
    await clock.sleep(isPatient ? briskMs : 0, signal)
    while (!isOver()) {
      const waits = [...this.waits]
      const targets = waits.map(({ target }) => target)
      const observations = await inspector.observe(targets, signal)
      if (isOver()) return
      for (const [index, wait] of waits.entries())
        this.observe(wait, observations[index] ?? wait.last)
      // Ease off as the wait grows long, and sooner while the API is failing.
      const silent = clock.now() - Math.max(...waits.map(({ answered }) => answered))
      const eased = Math.min(Math.max((clock.now() - started) * easing, silent / 4), slowestMs)
      await clock.sleep(Math.max(briskMs, this.waits.size * msPerObject, eased), signal)
    }
  }

  private observe(wait: Wait, now: Observation): void {
    const time = this.clock.now()
    if (now.kind === 'unknown') {
      const { reason, isPassing } = now
      wait.problems = [reason]
      if (!isPassing || time - wait.answered >= UNREADABLE_AFTER_MS)
        wait.end({ kind: 'unknown', reason })
      return
    }
    const result = wait.ending(wait.last, now)
    Object.assign(wait, { last: now, answered: time, problems: [] })
    if (result) wait.end(result)
  }
}

function whenGone(before: Observation, now: Observation): WaitResult | undefined {
  if (now.kind !== 'present') return now.kind === 'absent' ? { kind: 'done' } : undefined
  const { uid, unusable, undeletable, facts } = now.object
  if (undeletable) return { kind: 'hopeless', reason: undeletable, facts }
  // An object that was being deleted, and now is not, is a new one with the same name.
  const isNew = before.kind === 'deleting' ? !unusable : uid !== (liveObject(before)?.uid ?? uid)
  return isNew ? { kind: 'done' } : undefined
}

function whenReady(before: Observation, now: Observation): WaitResult | undefined {
  const object = liveObject(now)
  if (!object || object.uid !== liveObject(before)?.uid) {
    const cause = now.kind === 'absent' ? now.cause : undefined
    const reason = cause ? `${cause}, and it no longer exists` : 'it was deleted during the wait'
    return { kind: 'hopeless', reason, facts: [] }
  }
  const { readiness, unusable, facts } = object
  if (readiness === 'pending') return undefined
  if (readiness !== 'failed') return { kind: 'done' }
  return {
    kind: 'hopeless',
    reason: unusable?.reason ?? 'it has failed',
    facts,
    advice: unusable?.advice,
  }
}
