// Runs the engine on the real tools.
import { realpathSync } from 'node:fs'
import path from 'node:path'
import { Platforms } from '../../platforms/platforms.js'
import { withRules } from '../../runtime/rules.js'
import type { Run } from '../../runtime/runtime.js'
import type { Tool } from '../../terraform/cli/tool.js'
import { clearImportFiles } from '../../terraform/plan/import-file.js'
import type { RealStack } from '../../terraform/real-stack.js'
import { StackJournal } from '../journal/stack-journal.js'
import { providersOf } from '../observe/plans.js'
import { ProviderReader } from '../observe/provider-reader.js'
import type { StackRun } from '../stack-run.js'
import type { Begun } from './begin.js'
import { awaitProcesses, finishJob, interruptProcesses } from './finish.js'
import { runJob } from './job.js'
import { openChecked } from './open-stack.js'

export type RealRun = StackRun & { stack: RealStack }

/** Carries out the rest of a job that has `begun`. */
export async function continueTerraform(given: Run, stack: RealStack, begun: Begun): Promise<void> {
  const run = runOn(given, stack)
  await runJob(run, begun).finally(() => recordProviders(run))
}

/** Finishes a run, including one of `test`, after its main process has ended. */
export async function finishTerraform(
  given: Run,
  find?: () => Promise<Tool>,
  finish: (run: RealRun) => Promise<void> = finishJob,
): Promise<void> {
  interruptProcesses(given)
  try {
    await awaitProcesses(given, true)
    const run = await connect(given, find?.())
    await finish(run).finally(() => clearImportFiles(given.settings.directory))
  } finally {
    await awaitProcesses(given)
  }
}

/** Finds the engine, checks the paths among the inputs, and opens the stack. */
export async function connect(run: Run, finding?: Promise<Tool>): Promise<RealRun> {
  return runOn(run, await openChecked(run, finding))
}

/** Adds the rules, what reads live objects, and the journal. */
export function runOn(given: Run, stack: RealStack): RealRun {
  const run = withRules(given)
  const { env, secrets, clock, journals } = run.runtime
  const { settings, records } = run
  const { root, kubeContext } = settings
  const directory = realpathSync(settings.directory)
  const kubeconfig = settings.kubeconfig && path.resolve(root, settings.kubeconfig)
  const addSecret = (secret: string) => secrets.addCredentials([secret])
  const reader = new ProviderReader(run, stack)
  const reach = { kubeconfig, kubeContext, reader, records }
  const platforms = new Platforms({ env, clock, directory, addSecret, ...reach })
  const journal = journals && new StackJournal({ ...run, stack }, journals)
  return { ...run, stack, platforms, reader, journal, failures: new Map() }
}

/** Records the provider versions, which only a failure or a history file needs. */
export async function recordProviders(run: StackRun): Promise<void> {
  const isUseful = Boolean(run.settings.historyFile) || run.ledger.has('failure-seen')
  if (isUseful && !run.runtime.cancel.aborted) await providersOf(run).catch(() => undefined)
}
