// Finishes `command: run` after its own process has ended. The suite's shims outlive that, and each
// puts its own stack in order, so it only waits for them and takes their reports.
import type { Run } from '../runtime/runtime.js'
import { listProcesses } from '../support/process-table.js'
import { signalProcess } from '../support/processes.js'
import { Calls } from './calls.js'
import { warnOfLeftovers } from './leftovers.js'
import { ProcessTree } from './process-tree.js'
import { Exchange } from './shim/exchange.js'

export async function finishSuite(run: Run): Promise<void> {
  const exchange = await awaitShims(run)
  if (exchange) {
    await new Calls(run, exchange).settle()
    warnOfLeftovers(run.ledger, true)
  }
  run.runtime.cancel.throwIfAborted()
}

/** Resolves to where their reports are; undefined if the command never started. */
export async function awaitShims({ ledger, runtime }: Run): Promise<Exchange | undefined> {
  const { clock, cutOff, log } = runtime
  const started = ledger.all('suite-started').at(-1)
  if (!started) return undefined
  const { pid, mark, exchange } = started
  // With no shim left, the suite's process id may be another's by now.
  if (listProcesses().some(({ command }) => command.includes(mark))) {
    log.info('Waiting for the calls to Terraform to end.')
    const tree = new ProcessTree(pid, mark, { clock, list: listProcesses, signal: signalProcess })
    const wasInterrupted = ledger.all('process-interrupted').some((one) => one.pid === pid)
    await tree.end(0, cutOff, wasInterrupted)
  }
  return new Exchange(exchange)
}
