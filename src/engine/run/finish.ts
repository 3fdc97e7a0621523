// Finishes a run whose own process has ended, from its ledger and the files beside it. It applies
// nothing: it waits for Terraform, and leaves state and the lock as a cancelled run would have.
import type { Ledger } from '../../record/ledger.js'
import type { Run } from '../../runtime/runtime.js'
import { appliesReviewed } from '../../settings/settings.js'
import { onAbort } from '../../support/signals.js'
import { EndWatch } from '../../terraform/cli/death.js'
import {
  cutOffProviders,
  isRunning,
  signalLaunch,
  untilEnded,
  type Launch,
} from '../../terraform/cli/launch.js'
import { warnOfUnendedWrite } from '../act/state-writer.js'
import { learnDeclaredSecrets } from '../observe/learn-secrets.js'
import type { StackRun } from '../stack-run.js'
import { leavingInOrder } from './job.js'
import { ApplyLoop } from './loop.js'
import { recallPlan } from './plan/first-plan.js'
import { rejoinState } from './plan/reviewed-plan.js'

/** Always rejects, with the `Halt` that the run ends on. */
export async function finishJob(run: StackRun): Promise<void> {
  const { stack, ledger, settings, runtime } = run
  if (settings.workspace !== undefined) stack.useWorkspace(settings.workspace)
  await learnDeclaredSecrets(run)
  warnOfUnendedWrite(run)
  const made = ledger.all('contract-made').at(-1)
  const first = made && stack.open(made.file, made.isReviewed)
  // A later stage uses the variables of the reviewed plan.
  if (first) await rejoinState(run, first, made.isReviewed || appliesReviewed(settings))
  if (ledger.has('journal-opened')) await run.journal?.open(first?.isReviewed ? first : undefined)

  await leavingInOrder(run, async () => {
    const apply = lastApply(ledger)
    for (const launch of unended(ledger)) {
      if (!launch.output) noteUnheard(ledger, launch)
      else if (launch.pid !== apply?.launch.pid) await stack.rejoin(launch)
    }
    if (first && apply) {
      const applied = apply.plan === first.file ? first : stack.open(apply.plan, false)
      await new ApplyLoop(recallPlan(run, first)).rejoin(applied, apply.launch)
    }
    runtime.cancel.throwIfAborted()
  })
}

/** A short command's output is not kept, so assume that it may have died holding the lock. */
function noteUnheard(ledger: Ledger, launch: Launch): void {
  const { leftLock } = new EndWatch(launch.command).judge({ launch, exit: undefined })
  if (leftLock) ledger.append({ type: 'lock-left', ...leftLock })
}

/** The last apply that was started under the current contract. */
function lastApply({ events }: Ledger): { plan: string; launch: Launch } | undefined {
  let [plan, last]: [string?, ReturnType<typeof lastApply>?] = []
  for (const event of events) {
    if (event.type === 'contract-made' || event.type === 'plan-overtaken') last = undefined
    if (event.type === 'command-started') plan = event.plan
    if (event.type === 'process-started' && event.command === 'apply' && plan) {
      last = { plan, launch: event }
    }
  }
  return last
}

/** Interrupts each long command at most once, since a second interrupt aborts Terraform. */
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

/** Waits for the run's processes or, with `short`, only those whose output is not kept. */
export async function awaitProcesses({ ledger, runtime }: Run, short = false): Promise<void> {
  const launches = unended(ledger).filter(({ output }) => !short || !output)
  const stopListening = onAbort(runtime.cutOff, () => launches.forEach(cutOffProviders))
  // Do not wait for read-only commands: they may hang, and have nothing to lose.
  const writers = launches.filter(({ command }) => !READS.includes(command))
  await Promise.all(writers.map((launch) => untilEnded(launch, runtime.forceStop)))
  stopListening()
}

const READS = ['show', 'state pull', 'output', 'version', 'providers', 'workspace', 'query']

/** The processes that the ledger shows as started but not ended. */
function unended({ events }: Ledger): Launch[] {
  const running = new Map<number, Launch>()
  for (const event of events) {
    if (event.type === 'process-started') running.set(event.pid, event)
    if (event.type === 'process-ended') running.delete(event.pid)
  }
  return [...running.values()]
}
