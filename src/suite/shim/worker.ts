// A call is two processes. The one that the suite started only waits, so the suite may kill it, as a
// Go context does. Its worker then stops Terraform in good order, which nothing else would.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { listProcesses } from '../../support/process-table.js'
import { graceAfter } from '../../support/signals.js'
import type { Exit } from '../../terraform/cli/process.js'
import { chdirIn } from './call.js'
import { descriptorsIn, type Request } from './pass-through.js'
import { SHIM_SIGNALS, trapShimSignals } from './process.js'

/** A worker's command line has this after the exchange: its stack, and its parent's process id. */
const TAG = /^--worker=(\w+):(\d+)$/
const POLL_MS = 25
/** How long a provider may ignore the interrupt once the caller is gone. */
const PROVIDER_GRACE_MS = 10_000

export interface Worker {
  stack: string
  parent: number
}

export function readWorker(word = ''): Worker | undefined {
  const [, stack, parent] = TAG.exec(word) ?? []
  return stack === undefined ? undefined : { stack, parent: Number(parent) }
}

/** Has a worker carry out the call, with this process's input, output and signals. */
export async function runWorker(exchange: string, [file = '', ...args]: string[]): Promise<Exit> {
  const directory = path.resolve(chdirIn(args) ?? '.')
  const stack = createHash('sha256').update(directory).digest('hex').slice(0, 12)
  const tag = `--worker=${stack}:${process.pid}`
  for (const name of SHIM_SIGNALS) process.on(name, () => child.kill(name))
  const child = spawn(process.execPath, [process.argv[1] ?? '', exchange, tag, file, ...args], {
    stdio: ['inherit', 'inherit', 'inherit', ...descriptorsIn(args, process.env)],
    // The suite may kill a whole process group.
    detached: true,
  })
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
  return code ?? signal
}

/** The signals of a worker, for which the end of its parent is an interrupt too. */
export function signalsOf({ parent }: Worker): Pick<Request, 'cancel' | 'cutOff'> {
  const { cancel, cutOff } = trapShimSignals()
  const orphaned = new AbortController()
  setInterval(() => {
    // Terragrunt kills a call 30 seconds after an interrupt. Then the run says when time is up.
    if (process.ppid !== parent && !cancel.aborted) orphaned.abort()
  }, POLL_MS).unref()
  return {
    cancel: AbortSignal.any([cancel, orphaned.signal]),
    cutOff: AbortSignal.any([cutOff, graceAfter(orphaned.signal, PROVIDER_GRACE_MS)]),
  }
}

/**
 * Waits for the killed calls of a stack. The suite takes them to be over, and a `destroy` that read
 * state before they had saved it would miss objects. Terratest takes no lock.
 */
export async function awaitKilledCalls({ stack }: Worker, request: Request): Promise<void> {
  const mark = ` ${request.exchange} --worker=${stack}:`
  const isAtWork = () =>
    listProcesses().some(
      ({ pid, parent, command }) =>
        pid !== process.pid && command.includes(mark) && !command.includes(`${mark}${parent} `),
    )
  while (!request.cancel.aborted && isAtWork()) await setTimeout(4 * POLL_MS)
}
