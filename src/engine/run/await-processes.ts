// The processes that a run left behind when its own process ended.
import type { Ledger } from '../../record/ledger.js'
import type { Run } from '../../runtime/runtime.js'
import { onAbort } from '../../support/signals.js'
import {
  cutOffProviders,
  isRunning,
  signalLaunch,
  untilEnded,
  type Launch,
} from '../../terraform/cli/launch.js'

/** Gives each long command its one interrupt, unless it has had it. */
export function interruptProcesses({ ledger, runtime }: Run): void {
  for (const launch of unended(ledger).filter(isRunning)) {
    if (!launch.output) continue
    const { pid, command } = launch
    runtime.log.info(`Waiting for Terraform's ${command} to end.`)
    if (ledger.all('process-interrupted').some((one) => one.pid === pid)) continue
    ledger.append({ type: 'process-interrupted', pid })
    signalLaunch(launch, 'SIGINT')
  }
}

/** Waits for all of them or, with `short`, for those whose output nobody will read. */
export async function awaitProcesses({ ledger, runtime }: Run, short = false): Promise<void> {
  const launches = unended(ledger).filter(({ output }) => !short || !output)
  const stopListening = onAbort(runtime.cutOff, () => launches.forEach(cutOffProviders))
  // A read may hang for ever, and has nothing to lose.
  const writers = launches.filter(({ command }) => !READS.includes(command))
  await Promise.all(writers.map((launch) => untilEnded(launch, runtime.forceStop)))
  stopListening()
}

const READS = ['show', 'state pull', 'output', 'version', 'providers', 'workspace']

/** The processes that the ledger has no end of. */
export function unended({ events }: Ledger): Launch[] {
  const running = new Map<number, Launch>()
  for (const event of events) {
    if (event.type === 'process-started') running.set(event.pid, event)
    if (event.type === 'process-ended') running.delete(event.pid)
  }
  return [...running.values()]
}
