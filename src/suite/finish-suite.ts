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
  const { clock, cancel, cutOff, log } = run.runtime
  const started = run.ledger.all('suite-started').at(-1)
  if (started) {
    const { pid, mark, exchange } = started
    // With no shim left, the suite's process id may be another's by now.
    if (listProcesses().some(({ command }) => command.includes(mark))) {
      log.info("Waiting for the suite's calls to Terraform to end.")
      const tree = new ProcessTree(pid, mark, { clock, list: listProcesses, signal: signalProcess })
      const wasInterrupted = run.ledger.all('process-interrupted').some((one) => one.pid === pid)
      await tree.end(0, cutOff, wasInterrupted)
    }
    await new Calls(run, new Exchange(exchange)).settle()
    warnOfLeftovers(run.ledger, true)
  }
  cancel.throwIfAborted()
}
