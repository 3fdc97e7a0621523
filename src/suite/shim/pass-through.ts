import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, fstatSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { messageOf } from '../../support/errors.js'
import { endProviders } from '../../support/processes.js'
import { graceAfter, onAbort } from '../../support/signals.js'
import { addsFlags } from '../../terraform/cli/flags.js'
import { descriptorOf } from '../../terraform/cli/read-once.js'
import type { Exit } from '../../terraform/cli/process.js'
import { writeTo } from './process.js'
import { shell } from './shell.js'

/** One call of the shim. */
export interface Request {
  /** The directory that the shims share with their run. */
  exchange: string
  /** The real executable. */
  file: string
  args: string[]
  env: NodeJS.ProcessEnv
  cancel: AbortSignal
  cutOff: AbortSignal
}

/** Once its providers are ended, a shim still has state to put in order. */
const TIDYING_MS = 45_000

export function forceStopOf({ cutOff }: Request): AbortSignal {
  return graceAfter(cutOff, TIDYING_MS)
}

interface Listeners {
  /** It takes standard error, in place of the caller. */
  onStderr?: (chunk: Buffer) => void
  /** It hears standard output, as well as the caller. */
  overhear?: (chunk: Buffer) => void
  /** The same for standard error, unless the caller has both in one place. */
  captureErrors?: (chunk: Buffer) => void
}

/** How long output is still read after the exit, when something left running holds it open. */
const LINGER_MS = 1000
const CANNOT_RUN = 126

/** What a child needs from 3 on for paths such as `/dev/fd/3`, since Node closes those for it. */
export function descriptorsIn(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): (number | 'ignore')[] {
  // The variables are searched, not split: a call also passes through when they cannot be read.
  const added = Object.entries(env).flatMap(([name, text = '']) => (addsFlags(name) ? text : []))
  const files = [...args, ...added].flatMap((text) => text.match(/\/[\w/]+/g) ?? [])
  const named = files.flatMap((file) => (existsSync(file) ? (descriptorOf(file) ?? []) : []))
  const all = Array.from({ length: Math.max(0, ...named) + 1 }, (_, number) => number)
  return all.slice(3).map((number) => (named.includes(number) ? number : 'ignore'))
}

/**
 * Runs the real Terraform with the call's own arguments, input and output. The shim stays only to
 * guard it: it gets one interrupt at most, and its output stays open even if the test dies first.
 */
export async function passThrough(
  { file, args, env, cancel, cutOff }: Request,
  { onStderr, overhear, captureErrors }: Listeners = {},
): Promise<Exit> {
  if (cancel.aborted) return 1
  const [out, err] = [fstatSync(1), fstatSync(2)]
  const relay = (to: typeof out) => (to.isFIFO() || to.isSocket() ? 'pipe' : 'inherit')
  // Two relays into one pipe would lose the order of its lines.
  const isJoined = !onStderr && out.dev === err.dev && out.ino === err.ino && out.ino !== 0
  const script = `exec "$0" "$@"${isJoined ? ' 2>&1' : ''}`
  const [program, ...options] = shell()
  const child = spawn(program, [...options, '-c', script, file, ...args], {
    env,
    stdio: [
      'inherit',
      overhear ? 'pipe' : relay(out),
      (onStderr ?? captureErrors) ? 'pipe' : relay(err),
      ...descriptorsIn(args, env),
    ],
    detached: true,
  })
  child.stdout?.on('data', (chunk: Buffer) => {
    writeTo('stdout', chunk)
    overhear?.(chunk)
  })
  child.stderr?.on('data', onStderr ?? ((chunk: Buffer) => writeTo('stderr', chunk)))
  if (captureErrors) child.stderr?.on('data', captureErrors)
  const closed = new Promise((resolve) => child.once('close', resolve))
  const listeners = [
    onAbort(cancel, () => child.kill('SIGINT')),
    onAbort(cutOff, () => endProviders(child.pid)),
  ]
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    await Promise.race([closed, setTimeout(LINGER_MS)])
    return code ?? signal
  } catch (error) {
    writeTo('stderr', `tf-recover: ${file} could not be run: ${messageOf(error)}\n`)
    return CANNOT_RUN
  } finally {
    for (const stopListening of listeners) stopListening()
  }
}
