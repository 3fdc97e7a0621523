import { setMaxListeners } from 'node:events'

export interface Signals {
  /** The first signal. */
  cancel: AbortSignal
  /** The second signal, whose sender may be about to kill this process. */
  lastCall: AbortSignal
  /** A second Ctrl-C: the user does not want to wait. */
  forceStop: AbortSignal
}

/** A terminal and a wrapper such as npm may each pass on the same Ctrl-C. */
const SAME_KEY_MS = 500

/** Takes over SIGINT, SIGTERM and SIGHUP for the rest of this process. */
export function trapSignals(): Signals {
  const cancel = new AbortController()
  const lastCall = new AbortController()
  const forceStop = new AbortController()
  let first = 0
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      if (!cancel.signal.aborted) {
        first = Date.now()
        cancel.abort()
      } else if (name !== 'SIGINT') lastCall.abort()
      else if (Date.now() - first > SAME_KEY_MS) {
        lastCall.abort()
        forceStop.abort()
      }
    })
  }
  return { cancel: cancel.signal, lastCall: lastCall.signal, forceStop: forceStop.signal }
}

/**
 * Calls `listener` once `signal` has aborted: at once if it already has, where Node's
 * `addAbortListener` would call it later. Returns a function that stops listening.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  // Every command and every wait of a run listens to the same few signals.
  setMaxListeners(0, signal)
  if (signal.aborted) listener()
  else signal.addEventListener('abort', listener, { once: true })
  return () => signal.removeEventListener('abort', listener)
}

/** A signal that aborts `ms` after `signal` does, or `ms` from now if that has aborted already. */
export function graceAfter(signal: AbortSignal, ms: number): AbortSignal {
  const grace = new AbortController()
  onAbort(signal, () => setTimeout(() => grace.abort(), ms).unref())
  return grace.signal
}

/**
 * A signal that aborts in `ms`, or when `signal` does. `AbortSignal.timeout` will not do: on Node 20,
 * one that only `AbortSignal.any` refers to is collected, and never fires.
 */
export function timeLimit(ms: number, signal?: AbortSignal): AbortSignal {
  const late = new AbortController()
  setTimeout(() => late.abort(new Error('no answer')), ms).unref()
  return signal ? AbortSignal.any([signal, late.signal]) : late.signal
}
