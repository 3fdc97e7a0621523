import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { isRunning, spawnOwned } from './cleanup.js'

/** How long output is still read after an exit, when an orphan holds the pipes open. */
const LINGER_MS = 2000

/** What GitHub's runner sends on cancellation, and how long it waits after each. */
const CANCELLATION = [
  ['SIGINT', 7500],
  ['SIGTERM', 2500],
  ['SIGKILL', 0],
]

const pause = (ms) => setTimeout(ms, undefined, { ref: false })

/**
 * Runs a program. The promise resolves to `finish({code, signal, stdout, stderr, log})`, where `log`
 * is both streams together, and also has `child`, `waitFor` and `cancel`.
 */
export function launch(command, args, { cwd, env, input = '', finish = (result) => result }) {
  const child = spawnOwned(command, args, { cwd, env })
  const output = { stdout: '', stderr: '', log: '' }
  const watchers = new Set()
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      output[name] += chunk
      output.log += chunk
      for (const check of watchers) check()
    })
  }
  // A program is free not to read its input.
  child.stdin.on('error', () => {}).end(input)

  const exited = once(child, 'exit')
  const ended = Promise.race([
    once(child, 'close'),
    exited.then((status) => pause(LINGER_MS).then(() => status)),
  ])
  const result = ended.then(([code, signal]) => finish({ code, signal, ...output }))

  /** Resolves once the log has `wanted`, a string or a pattern. */
  function waitFor(wanted) {
    const { log } = output
    const isIn = (text) =>
      typeof wanted === 'string' ? text.includes(wanted) : text.search(wanted) >= 0
    if (isIn(log)) return Promise.resolve()
    return new Promise((resolve, reject) => {
      const check = () => isIn(output.log) && watchers.delete(check) && resolve()
      watchers.add(check)
      const missed = () => new Error(`The process ended without logging ${wanted}:\n${output.log}`)
      ended.then(() => reject(missed()), reject)
    })
  }

  /** Cancels as the runner does, signalling only the entry process. Resolves to the result. */
  async function cancel() {
    for (const [signal, grace] of CANCELLATION) {
      if (!isRunning(child)) break
      child.kill(signal)
      await Promise.race([exited, pause(grace)])
    }
    return result
  }

  return Object.assign(result, { child, waitFor, cancel })
}

/** The match of `pattern` in what a program that was just launched prints. */
export async function printed(running, pattern) {
  let log = ''
  const collect = (chunk) => (log += chunk)
  const streams = [running.child.stdout, running.child.stderr]
  for (const stream of streams) stream.on('data', collect)
  await running.waitFor(pattern)
  for (const stream of streams) stream.off('data', collect)
  return pattern.exec(log)
}
