import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import { exec } from '@actions/exec'
import which from 'which'
import { readLines } from '../diagnose/log/lines.js'
import type { Run } from '../runtime/runtime.js'
import { codeOf } from '../support/errors.js'
import { Pacer } from '../support/pacer.js'
import { signalProcess } from '../support/processes.js'
import { untilAborted } from '../support/until-aborted.js'
import type { Exit } from '../terraform/cli/process.js'
import { listProcesses } from '../support/process-table.js'
import { ProcessTree } from './process-tree.js'

export interface SuiteCommand {
  script: string
  env: NodeJS.ProcessEnv
  shimMark: string
  /** The directory in which the shims leave their reports. */
  exchange: string
  /**
   * Short of a cancellation, no more is read until it resolves, so a slow log holds up the suite
   * instead of filling memory.
   */
  onLines(lines: string[]): Promise<void>
}

/** How long an interrupted suite may take to end by itself. A runner allows 7.5 seconds. */
const GRACE_MS = 5000
/** How long output is awaited from what the suite left running. */
const LINGER_MS = 1000
const TICK_MS = 50

/** Runs the test command to its end, and with it every process that it started. */
export async function runCommand(run: Run, command: SuiteCommand): Promise<Exit> {
  const { settings, ledger } = run
  const { scratch, clock, cancel, cutOff } = run.runtime
  const { script, env, shimMark: mark, exchange } = command
  const bash = which.sync('bash', { path: env.PATH ?? '', nothrow: true })
  const args = [...(bash ? ['-o', 'pipefail'] : []), '-e', '-c', script]
  const { output, input } = await openPipe(scratch.file('output'))
  const child = spawn(bash ?? '/bin/sh', args, {
    cwd: settings.directory,
    env,
    stdio: ['ignore', input, input],
    // In a session of its own, a terminal's Ctrl-C does not reach it as well as ours.
    detached: true,
  })
  closeSync(input)

  let delivery = Promise.resolve()
  const reading = (async () => {
    const pacer = new Pacer()
    for await (const lines of readLines(untilClosed(output), 'utf-8')) {
      // A shim that is blocked on a full pipe could not pass its interrupt on.
      await (delivery = untilAborted(command.onLines(lines), cancel))
      if (pacer.isDue) await pacer.pause()
    }
  })()
  const over = new AbortController()
  // A failure to read is thrown once the suite has ended.
  void reading.catch(() => undefined).finally(() => over.abort())
  const linger = async () => {
    for (let waited = 0; waited < LINGER_MS && !over.signal.aborted; waited += TICK_MS) {
      // Time that the log takes does not count: the suite's last lines may still be in the pipe.
      await delivery.catch(() => undefined)
      await clock.sleep(TICK_MS, over.signal)
    }
  }

  try {
    await once(child, 'spawn')
    const system = { clock, list: listProcesses, signal: signalProcess }
    const { pid = NaN } = child
    ledger.append({ type: 'suite-started', pid, mark, exchange })
    const tree = new ProcessTree(pid, mark, system)
    const exited = once(child, 'exit') as Promise<[number | null, NodeJS.Signals]>
    await untilAborted(exited.then(linger), cancel)
    ledger.append({ type: 'process-interrupted', pid })
    await tree.end(cancel.aborted ? GRACE_MS : 0, cutOff)
    const [code, signal] = await exited
    await linger()
    return code ?? signal
  } finally {
    output.destroy()
    await reading
  }
}

/**
 * One real pipe for both streams keeps their lines in order. Node's own are sockets, on which a
 * script cannot open `/dev/stdout`.
 */
async function openPipe(file: string): Promise<{ output: Socket; input: number }> {
  await exec('mkfifo', ['-m', '600', file], { silent: true })
  const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK)
  const input = openSync(file, 'w')
  rmSync(file)
  return { output: new Socket({ fd, writable: false }), input }
}

/** A daemon may hold the pipe open for ever. Closing it from this end is no error. */
async function* untilClosed(output: Socket): AsyncGenerator<Uint8Array> {
  try {
    yield* output as AsyncIterable<Uint8Array>
  } catch (error) {
    if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE') throw error
  }
}
