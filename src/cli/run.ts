import type { RunRecord } from '../record/record.js'
import { ReportFiles } from '../report/files.js'
import { postToGitHub } from '../report/github/post.js'
import { TerminalLog } from '../report/log/terminal.js'
import { run } from '../run.js'
import { parseSettings, type Command } from '../settings/settings.js'
import { onAbort, trapSignals } from '../support/signals.js'
import { confirm } from './confirm.js'
import { EXIT_CODES } from './exit-codes.js'
import { isOn, type Arguments, type RUN_FLAGS } from './flags.js'
import { inputsFrom } from './inputs.js'

const IMPATIENT =
  'Press Ctrl-C again to end the providers. What they are creating may then be missing from state.'

export async function runFromCli(
  command: Command,
  args: Arguments<keyof typeof RUN_FLAGS>,
): Promise<number> {
  const {
    TF_RECOVER_PLAN_PASSPHRASE: passphrase,
    TF_RECOVER_STATE_PASSPHRASE: statePassphrase,
    ...env
  } = process.env
  const inputs = inputsFrom(command, args, { passphrase, statePassphrase, token: env.GITHUB_TOKEN })
  const settings = parseSettings(inputs, process.cwd())
  const { 'report-file': reportFile, 'summary-file': summaryFile } = args.values
  const isApproved = isOn('auto-approve', args.values['auto-approve'])
  const files = new ReportFiles(
    { reportFile, summaryFile, stepSummary: env.GITHUB_STEP_SUMMARY },
    settings.summary,
  )
  const log = new TerminalLog(process.stdout, process.stderr, env)
  const signals = trapSignals()
  onAbort(signals.cancel, () => {
    if (process.stdin.isTTY) log.info(IMPATIENT)
  })

  const ended = await run(settings, {
    ...signals,
    log,
    env,
    provisional: (soFar) => files.write(withUnsavedNote(soFar)),
    confirm: process.stdin.isTTY && !isApproved ? confirm : undefined,
  })
  const record = withUnsavedNote(ended)
  log.close({ ...record, notices: [...record.notices, ...files.write(record)] })
  for (const { text } of await postToGitHub(record, settings, env, signals)) log.info(text)
  return exitOf(record).code
}

/** A command line has no outputs, so the messages that name `unsaved-state` point to this note. */
export function withUnsavedNote(record: RunRecord): RunRecord {
  if (record.unsavedState === null) return record
  const text = `Unsaved state: ${record.unsavedState.replaceAll('\n', ', ')}`
  return { ...record, notices: [...record.notices, { level: 'warning', text }] }
}

function exitOf({ outcome, stop }: RunRecord): { code: number } {
  if (stop?.kind === 'bad-input') return EXIT_CODES.usage
  if (stop?.kind === 'changes' || stop?.kind === 'drift') return EXIT_CODES.changes
  if (stop?.kind === 'cancelled') return EXIT_CODES.cancelled
  return outcome === 'failed' ? EXIT_CODES.failed : EXIT_CODES.ok
}
