import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync, readFileSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { exec } from '@actions/exec'
import which from 'which'
import { readLines } from '../diagnose/log/lines.js'
import type { Run } from '../runtime/runtime.js'
import { codeOf, unlessThrown } from '../support/errors.js'
import { Pacer } from '../support/pacer.js'
import { listProcesses, type Process } from '../support/process-table.js'
import { untilAborted } from '../support/until-aborted.js'
import type { Exit } from '../terraform/cli/process.js'
import { textEvent } from '../terraform/events/events.js'
import type { Relay } from './exchange/relay.js'
import type { Shims } from './install.js'
import { ProcessTree, systemOf } from './process-tree.js'
import type { CallRequest, Serve } from './shim/request.js'
import { Server } from './shim/server.js'

/** A suite, or Terragrunt. */
export interface ShimmedCommand {
  script: string
  env: NodeJS.ProcessEnv
  shims: Shims
  relay: Relay
  serve: Serve
  /** Reads the next lines of the command's output, and returns those to show. */
  read(lines: string[]): string[]
}

/** How long an interrupted suite may take to end by itself. A runner allows 7.5 seconds. */
const GRACE_MS = 5000
/** How long output is awaited from what the suite left running. */
const LINGER_MS = 1000
const TICK_MS = 50
/** More batches of lines than a pipe and its reader can hold. */
const MOST_BEHIND = 8

/** Runs the command, records its calls in the ledger, and ends every process that it started. */
export async function runCommand(run: Run, command: ShimmedCommand): Promise<Exit> {
  const { settings, ledger } = run
  const { scratch, clock, cancel, cutOff, log } = run.runtime
  const { script, shims, relay } = command
  const PATH = [shims.directory, command.env.PATH].filter(Boolean).join(path.delimiter)
  const bash = which.sync('bash', { path: PATH, nothrow: true })
  const args = [...(bash ? ['-o', 'pipefail'] : []), '-e', '-c', script]
  const { output, input } = await openPipe(scratch.file('output'))
  let delivery = Promise.resolve()
  // Show what the command printed before a call first, so that the log stays in order.
  const server = new Server(relay, async (request) => {
    for (let turn = 0, last; last !== delivery && turn < MOST_BEHIND; turn++) {
      await (last = delivery).catch(() => undefined)
      for (const step of ['resume', 'read', 'split']) await setImmediate(step)
    }
    return command.serve(request)
  })
  const child = spawn(bash ?? '/bin/sh', args, {
    cwd: settings.directory,
    env: { ...command.env, PATH },
    stdio: ['ignore', input, input],
    // A separate session keeps a terminal's Ctrl-C from interrupting the command twice.
    detached: true,
  })
  closeSync(input)

  const deliver = async (lines: string[]) => {
    const shown = command.read(lines)
    if (shown.length > 0) log.output(textEvent(shown.join('\n')))
    // A slow log holds up the command instead of filling memory.
    await log.flushed()
    await log.drained()
  }
  const reading = (async () => {
    const pacer = new Pacer()
    for await (const lines of readLines(untilClosed(output), 'utf-8')) {
      // After a cancellation, stop waiting for the log: a shim blocked on a full pipe cannot end.
      await (delivery = untilAborted(deliver(lines), cancel))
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
    const { pid = NaN } = child
    ledger.append({ type: 'suite-started', pid, mark: shims.mark, exchange: shims.exchange })
    const tree = new ProcessTree(pid, shims.mark, systemOf(clock), server)
    const exited = once(child, 'exit').then(([code, signal]) => (code ?? signal) as Exit)
    await untilAborted(exited.then(linger), cancel)
    ledger.append({ type: 'process-interrupted', pid })
    await tree.end(cancel.aborted ? GRACE_MS : 0, cutOff)
    const exit = await exited
    await linger()
    return exit
  } finally {
    output.destroy()
    await reading.finally(() => server.close().finally(() => relay.collectLast()))
  }
}

/** For a post step: finishes the calls of an earlier process's command, and ends its processes. */
export async function finishCalls<R extends Relay>(
  { settings, ledger, runtime: { clock, cutOff, log } }: Run,
  relayFor: (exchange: string) => R,
  serve: (relay: R, request: CallRequest) => Promise<number>,
): Promise<R | undefined> {
  const started = ledger.all('suite-started').at(-1)
  if (!started) return undefined
  const { pid, mark, exchange } = started
  const relay = relayFor(exchange)
  // With cleanup, wait for the suite too: it could apply while its stacks are being destroyed.
  const isAwaited = (one: Process) =>
    one.command.includes(mark) ||
    (settings.cleanup && one.session === pid && hasOnPath(one, exchange))
  // If none of these is left, the suite's PID may have been reused, so it is not signalled.
  const isThere = listProcesses().some(isAwaited)
  const server = new Server(relay, (request) => serve(relay, request))
  if (isThere || server.isBusy) log.info('Waiting for the calls to Terraform to end.')
  const wasInterrupted = ledger.all('process-interrupted').some((one) => one.pid === pid)
  const tree = new ProcessTree(pid, mark, systemOf(clock), server)
  if (isThere) await tree.end(0, cutOff, wasInterrupted)
  await server.close().finally(() => relay.collectLast())
  return relay
}

/** Only Linux shows another process's environment. */
function hasOnPath({ pid }: Process, exchange: string): boolean {
  return (
    unlessThrown(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))?.includes(exchange) ?? false
  )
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
