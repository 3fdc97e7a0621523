// A call is two processes. The one that the suite started only waits, so the suite may kill it, as a
// Go context does. Its worker then stops Terraform in good order, which nothing else would.
import { spawn } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'
import { listProcesses } from '../../support/process-table.js'
import type { Exit } from '../../terraform/cli/process.js'
import { digestOf } from '../exchange/mailbox.js'
import { descriptorsIn, type Request } from './pass-through.js'
import { exitOf, HURRY_SIGNAL } from './process.js'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', HURRY_SIGNAL] as const
/** A worker's command line has this after the exchange: its stack, and its parent's process id. */
const TAG = /^--worker=\w+:(\d+)$/
const POLL_MS = 25
/** How long a provider may ignore the interrupt once the caller is gone. */
const PROVIDER_GRACE_MS = 10_000

type Given = Omit<Request, 'cancel' | 'cutOff'>

/** The process id of a worker's parent; undefined if `word` is no worker's tag. */
export function parentIn(word = ''): number | undefined {
  const parent = TAG.exec(word)?.[1]
  return parent === undefined ? undefined : Number(parent)
}

const tagOf = ({ directory }: Given) => `--worker=${digestOf(directory).slice(0, 12)}:`

/** Has a worker carry out the call, with this process's input, output and signals. */
export function runWorker(request: Given): Promise<Exit> {
  const { exchange, file, args, env } = request
  const tag = `${tagOf(request)}${process.pid}`
  for (const name of SIGNALS) process.on(name, () => child.kill(name))
  const child = spawn(process.execPath, [process.argv[1] ?? '', exchange, tag, file, ...args], {
    stdio: ['inherit', 'inherit', 'inherit', ...descriptorsIn(args, env)],
    // The suite may kill a whole process group.
    detached: true,
  })
  return exitOf(child)
}

/**
 * An interrupt may come from the run, again from a wrapper that passes it on, as Terragrunt does, and
 * as the end of the worker's parent. However many arrive, they count as one.
 */
export function trapWorkerSignals(parent: number): Pick<Request, 'cancel' | 'cutOff'> {
  const [cancel, cutOff] = [new AbortController(), new AbortController()]
  for (const name of SIGNALS) process.on(name, () => cancel.abort())
  process.on(HURRY_SIGNAL, () => cutOff.abort())
  setInterval(() => {
    // Terragrunt kills a call 30 seconds after an interrupt. Then the run says when time is up.
    if (process.ppid === parent || cancel.signal.aborted) return
    cancel.abort()
    void setTimeout(PROVIDER_GRACE_MS, undefined, { ref: false }).then(() => cutOff.abort())
  }, POLL_MS).unref()
  return { cancel: cancel.signal, cutOff: cutOff.signal }
}

/**
 * Waits for the killed calls of a stack. The suite takes them to be over, and a `destroy` that read
 * state before they had saved it would miss objects. Terratest takes no lock.
 */
export async function awaitKilledCalls(request: Request): Promise<void> {
  const mark = ` ${request.exchange} ${tagOf(request)}`
  const isAtWork = () =>
    listProcesses().some(
      ({ pid, parent, command }) =>
        pid !== process.pid && command.includes(mark) && !command.includes(`${mark}${parent} `),
    )
  while (!request.cancel.aborted && isAtWork()) await setTimeout(4 * POLL_MS)
}
