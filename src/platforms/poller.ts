import type { Clock } from '../support/clock.js'
import type { Goal, Inspector } from './platform.js'
import { factsOf, liveObject, type Sighting, type WaitResult } from './sighting.js'
import type { Target } from './target.js'

const BRISK_MS = 400
const SLOWEST_MS = 3000
/** APIs limit requests by caller, so the waits on one platform share this rate. */
const MS_PER_REQUEST = 125
const BLIND_AFTER_MS = 60_000

/** Watches the objects of a platform that has no `watch`, by looking again and again. */
export class Poller {
  private waiting = 0

  constructor(
    private readonly inspector: Inspector,
    private readonly clock: Clock,
  ) {}

  async watch(
    target: Target,
    goal: Goal,
    last: Sighting,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    if (goal === 'unblocked') return { kind: 'blind', reason: 'only the object itself can be seen' }
    this.waiting++
    try {
      return await this.poll(target, goal === 'gone' ? whenGone : whenReady, last, signal)
    } finally {
      this.waiting--
    }
  }

  private async poll(
    target: Target,
    ending: (before: Sighting, now: Sighting) => WaitResult | undefined,
    first: Sighting,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    const { clock } = this
    const started = clock.now()
    let [last, answered] = [first, started]
    let problems: string[] = []
    // A call, since `aborted` changes while this function awaits.
    const isOver = () => signal.aborted
    while (!isOver()) {
      const [now = last] = await this.inspector.look([target], signal)
      if (now.kind !== 'blind') {
        const result = ending(last, now)
        if (result) return result
        last = now
        answered = clock.now()
        problems = []
      } else if (!isOver()) {
        const { reason, isPassing } = now
        if (!isPassing || clock.now() - answered >= BLIND_AFTER_MS) return { kind: 'blind', reason }
        problems = [reason]
      }
      // Ease off as the wait grows long, and sooner while the API is failing.
      const eased = Math.max((clock.now() - started) / 100, (clock.now() - answered) / 4)
      const share = this.waiting * MS_PER_REQUEST
      await clock.sleep(Math.max(BRISK_MS, share, Math.min(eased, SLOWEST_MS)), signal)
    }
    return { kind: 'unfinished', facts: [...factsOf(last), ...problems] }
  }
}

function whenGone(before: Sighting, now: Sighting): WaitResult | undefined {
  if (now.kind !== 'present') return now.kind === 'absent' ? { kind: 'done' } : undefined
  const { uid, unusable, undeletable, facts } = now.object
  if (undeletable) return { kind: 'hopeless', reason: undeletable, facts }
  // With or without a UID, one that was leaving and is no longer must be a new one.
  const isNew = before.kind === 'deleting' ? !unusable : uid !== (liveObject(before)?.uid ?? uid)
  return isNew ? { kind: 'done' } : undefined
}

function whenReady(before: Sighting, now: Sighting): WaitResult | undefined {
  const object = liveObject(now)
  if (!object || object.uid !== liveObject(before)?.uid) {
    return { kind: 'hopeless', reason: 'it was deleted meanwhile', facts: [] }
  }
  const { readiness, unusable, facts } = object
  if (readiness === 'pending') return undefined
  if (readiness !== 'failed') return { kind: 'done' }
  return { kind: 'hopeless', reason: unusable?.reason ?? 'it has failed', facts }
}
