import { onAbort } from './signals.js'

/** Waits for `work`, but no longer than until `signal` aborts. */
export function untilAborted(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, resolve)
    work.then(() => resolve(), reject).finally(stopListening)
  })
}
