import type { Journals } from './journal/journals.js'
import type { RunRecord } from './record/record.js'
import type { Host } from './runtime/host.js'
import type { Run } from './runtime/runtime.js'
import type { Settings } from './settings/settings.js'
import { isTerragrunt } from './settings/terragrunt.js'
import { systemClock } from './support/clock.js'
import { keepYoungHeapSmall } from './support/memory.js'
import { findTool } from './terraform/cli/tool.js'

type Work = (run: Run) => Promise<void>

/** Runs the command that the settings name. It never rejects: a failure is a record too. */
export async function run(settings: Settings, host: Host): Promise<RunRecord> {
  const [work, journals] = await Promise.all([
    host.inherited
      ? loadFinish(settings)
      : loadWork(settings, host).then((work) => withStore(work, settings)),
    loadJournals(settings),
  ])
  keepYoungHeapSmall()
  const { runRecorded } = await import('./runtime/run.js')
  const record = await runRecorded(settings, { ...host, journals }, systemClock, work)
  const { root, historyFile: file } = settings
  if (file === undefined) return record
  const { keepHistory } = await import('./report/history/keep.js')
  return keepHistory(record, { root, file }, host.env, host.inherited ? undefined : host.cancel)
}

async function loadJournals(settings: Settings): Promise<Journals | undefined> {
  // The host's environment is that of Terraform, which must not have the cache's credential.
  const { env } = process
  const hasCache = Boolean(env.ACTIONS_CACHE_URL || env.ACTIONS_RESULTS_URL)
  if (settings.journal === 'auto' && !hasCache) return undefined
  const { openJournals } = await import('./journal/open.js')
  return openJournals(settings, env, systemClock, async (id, signal) => {
    const { endOfJob } = await import('./report/github/jobs.js')
    return endOfJob(id, settings.githubToken, env, signal)
  })
}

async function withStore(work: Work, { planStore }: Settings): Promise<Work> {
  if (planStore === 'file') return work
  const { throughStore } = await import('./plan-store/store.js')
  // As for the journal, only this process's own environment has the credential.
  return (run) => throughStore(run, process.env, work)
}

async function loadFinish({ command, tool, cleanup }: Settings): Promise<Work> {
  if (command === 'run') return (await import('./suite/run-suite.js')).finishSuite
  if (cleanup) return (await import('./suite/cleanup/tests.js')).finishTests
  return isTerragrunt(tool)
    ? loadUnits('finishUnits')
    : (await import('./engine/run/connect.js')).finishTerraform
}

async function loadWork({ command, tool, root }: Settings, { env }: Host): Promise<Work> {
  if (command === 'test') return (await import('./suite/run-tests.js')).runTests
  if (command === 'run') return (await import('./suite/run-suite.js')).runSuite
  if (isTerragrunt(tool)) return loadUnits('runUnits')
  // Asking Terraform for its version takes as long as loading what `init` needs, so they overlap.
  const finding = findTool(tool, root, env)
  finding.catch(() => undefined)
  const { runTerraform } = await import('./engine/run/start.js')
  return (run) => runTerraform(run, finding)
}

async function loadUnits(work: 'runUnits' | 'finishUnits'): Promise<Work> {
  const units = await import('./terragrunt/run-units.js')
  const { TerminalLog } = await import('./report/log/terminal.js')
  return (run) =>
    units[work](run, (print, env) => {
      const screen = {
        write(text: string, onDelivered?: () => void) {
          print(text)
          onDelivered?.()
        },
      }
      return new TerminalLog(screen, screen, env)
    })
}
