import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'

/** A name that no other test uses, fit for any Kubernetes object. */
export function unique(prefix = 'lab') {
  return `${prefix}-${randomBytes(4).toString('hex')}`
}

/** Polls until `predicate` gives something truthy, and returns that. */
export async function until(predicate, { timeout = 120_000, interval = 50 } = {}) {
  const deadline = Date.now() + timeout
  for (;;) {
    const result = await predicate()
    if (result) return result
    if (Date.now() > deadline) throw new Error(`Still false after ${timeout} ms: ${predicate}`)
    await setTimeout(interval, undefined)
  }
}

/** Starts `server` on a free loopback port, and returns the port. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  // One that is opened while the file is being cleaned up must not keep its worker alive.
  if (process.env.JEST_WORKER_ID) server.unref()
  return server.address().port
}

/** Stops an HTTP server without waiting for its clients. */
export function shut(server) {
  return new Promise((resolve) => {
    server.close(() => resolve())
    server.closeAllConnections()
  })
}

/** One word of a shell's command line. */
export const quoted = (word) => `'${word.replaceAll("'", String.raw`'\''`)}'`
