import { messageOf } from '../../../support/errors.js'
import { unreadable, type WaitResult } from '../../observation.js'
import { ApiError } from './api.js'
import type { Cluster, Selection } from './cluster.js'

/** How often to check while a watch is open, in case it has gone deaf, and while none is. */
const WATCHED_INTERVAL_MS = 5000
const POLL_INTERVAL_MS = 400
/** The shortest time between two checks, however busy the object is. */
const LEAST_PAUSE_MS = 50
const REOPEN_MS = 1000
/** A server that has just restarted refuses requests until it has loaded its roles. */
const REFUSAL_GRACE_MS = 3000

/**
 * Calls `check` until it says anything but `unfinished`, or until `signal` aborts.
 *
 * The watches only say when to check again. So one that is forbidden, expired or cut off costs a
 * little time and loses nothing, and there is no resource version to keep.
 */
export async function watchUntil(
  cluster: Cluster,
  selections: Selection[],
  check: () => Promise<WaitResult>,
  signal: AbortSignal,
): Promise<WaitResult> {
  const { clock } = cluster.api
  const finished = new AbortController()
  const watching = AbortSignal.any([signal, finished.signal])
  let bell = new AbortController()
  let open = 0

  const listen = async (selection: Selection) => {
    while (!watching.aborted) {
      try {
        const stream = await cluster.watch(selection, watching)
        open++
        // Check again now, since a change from before the watch opened sends no event.
        bell.abort()
        stream.on('data', () => bell.abort()).on('error', () => undefined)
        await new Promise((resolve) => stream.on('close', resolve))
        open--
        bell.abort()
      } catch (error) {
        if (error instanceof ApiError && error.status === 403) return
      }
      await clock.sleep(REOPEN_MS, watching)
    }
  }
  selections.forEach((selection) => void listen(selection))

  let last: WaitResult = { kind: 'unfinished', facts: [] }
  let trouble: string[] = []
  let refusedSince: number | undefined
  try {
    while (!watching.aborted) {
      bell = new AbortController()
      try {
        last = await check()
        if (last.kind !== 'unfinished') return last
        ;[trouble, refusedSince] = [[], undefined]
      } catch (error) {
        if (signal.aborted) break
        trouble = [`The last read failed: ${messageOf(error)}.`]
        if (!(error instanceof ApiError && error.passing)) refusedSince ??= clock.now()
        if (clock.now() - (refusedSince ?? Infinity) > REFUSAL_GRACE_MS) return unreadable(error)
      }
      const isWatched = open > 0 && open === selections.length && trouble.length === 0
      const interval = isWatched ? WATCHED_INTERVAL_MS : POLL_INTERVAL_MS
      await clock.sleep(LEAST_PAUSE_MS, signal)
      await clock.sleep(interval - LEAST_PAUSE_MS, AbortSignal.any([signal, bell.signal]))
    }
    return last.kind === 'unfinished' ? { ...last, facts: [...last.facts, ...trouble] } : last
  } finally {
    finished.abort()
  }
}
