import { writeSync } from 'node:fs'
import { constants } from 'node:os'
import { codeOf } from '../../support/errors.js'
import type { Exit } from '../../terraform/cli/process.js'

// The shim's own signals, output and exit.

export type Stream = 'stdout' | 'stderr'

/** How the run tells a shim to end its providers. */
export const HURRY_SIGNAL = 'SIGUSR2'

export const SHIM_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', HURRY_SIGNAL] as const

const DESCRIPTORS = { stdout: 1, stderr: 2 }
const FULL_PIPE_PAUSE_MS = 5

/**
 * An interrupt may come from the run and again from a wrapper that passes it on, as Terragrunt
 * does. However many arrive, they count as one.
 */
export function trapShimSignals(): { cancel: AbortSignal; cutOff: AbortSignal } {
  const cancel = new AbortController()
  const cutOff = new AbortController()
  for (const name of SHIM_SIGNALS) process.on(name, () => cancel.abort())
  process.on(HURRY_SIGNAL, () => cutOff.abort())
  return { cancel: cancel.signal, cutOff: cutOff.signal }
}

/**
 * Writes at once, and carries on if the reader has gone. `process.stdout` would make the pipe
 * non-blocking for every other process of the suite that shares it.
 */
export function writeTo(stream: Stream, data: string | Buffer): void {
  let rest = Buffer.from(data)
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(DESCRIPTORS[stream], rest))
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_PAUSE_MS)
    }
  }
}

/** Ends this process the way that Terraform ended. */
export function endAs(exit: Exit): never {
  if (typeof exit === 'number') process.exit(exit)
  process.removeAllListeners(exit)
  process.kill(process.pid, exit)
  // Node ignores some signals.
  process.exit(128 + constants.signals[exit])
}
