// The action's post step. It finishes a run whose own step was ended first.
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import * as core from '@actions/core'
import { input } from './messages/inputs.js'
import { ledgerFileIn } from './record/ledger-file.js'
import type { Notice, RunRecord } from './record/record.js'
import { endMainStep, readHandOver } from './report/hand-over.js'
import { ActionLog } from './report/log/action.js'
import { exitWhenFlushed, surviveClosedOutput } from './report/stdio.js'
import { StepReport } from './report/step.js'
import { run } from './run.js'
import type { Host } from './runtime/host.js'
import { TIDYING_MS } from './runtime/run.js'
import { HANDED_OVER_MS } from './runtime/stopping.js'
import { parseSettings, type Settings } from './settings/settings.js'
import { environmentOfChildren, publish, readStep } from './step.js'
import { parseJson } from './support/json.js'
import { timeLimit, trapSignals } from './support/signals.js'

const NEVER = new AbortController().signal

/** The runner kills a cancelled job after this long, and a step that is killed leaves no summary. */
const CANCELLED_JOB_MS = 285_000
const EXITING_MS = 5000
/** What is left for the check run and the comment, if Terraform and the clean-up take all their time. */
const POSTING_MS = CANCELLED_JOB_MS - HANDED_OVER_MS - TIDYING_MS - EXITING_MS

export async function main(): Promise<void> {
  surviveClosedOutput()
  const { scratch, stem, main: mainStep } = readHandOver()
  if (mainStep) await endMainStep(mainStep)
  const { raw, workspace } = readStep()
  const settings = parseSettings(raw, workspace)
  const log = new ActionLog()
  const report = new StepReport(log, workspace, settings.summary, stem)
  const { reportFile } = report.paths
  let record: RunRecord | undefined
  const isUnfinished = existsSync(ledgerFileIn(scratch))
  if (isUnfinished) record = await finish(settings, log, report, scratch)
  else if (existsSync(reportFile)) {
    // The same build wrote it, and had no time to post it.
    record = parseJson(readFileSync(reportFile, 'utf8')) as RunRecord
  }
  // The runner has not read what a step wrote after it had let go of it.
  if (record && (isUnfinished || mainStep)) {
    const files = record.unsavedState?.split('\n')
    if (files) record.notices.push(logUnsavedState(files, settings, log))
    report.finish(record)
  }
  const forceStop = isUnfinished ? timeLimit(POSTING_MS) : NEVER
  if (record) await publish(record, settings, log, { cancel: NEVER, forceStop })
  // The step itself has failed already. This one fails only if it leaves something for a person.
  const hasFailed = record?.stop?.kind === 'failure' && record.stop.class !== 'unknown'
  const hasLeft = record?.cleanup?.some(
    ({ status }) => status === 'left' || status === 'unfinished',
  )
  await exitWhenFlushed(hasFailed || hasLeft ? 1 : 0)
}

/** Resolves to the record so far if this step is stopped too, or Terraform outlasts every limit. */
function finish(settings: Settings, log: ActionLog, report: StepReport, inherited: string) {
  const { cancel: lastCall } = trapSignals()
  return new Promise<RunRecord>((resolve) => {
    const host: Host = {
      ...{ log, inherited, lastCall, cancel: AbortSignal.abort(), forceStop: NEVER },
      env: environmentOfChildren(process.env),
      provisional(soFar) {
        report.save(soFar)
        resolve(soFar)
      },
    }
    void run(settings, host).then(resolve)
  })
}

/** No step is left that could upload it. */
function logUnsavedState(
  files: string[],
  { statePassphrase, cleanup }: Settings,
  log: ActionLog,
): Notice {
  const late =
    'The state went unsaved after the step had set its outputs, so no step has uploaded it.'
  if (!statePassphrase) {
    return {
      level: 'warning',
      text: `${late} With ${input('state-passphrase')}, it would be in the log.`,
    }
  }
  for (const file of files) {
    log.group(`The unsaved state, encrypted, in base64: ${path.basename(file)}`)
    core.info(readFileSync(file).toString('base64'))
    log.endGroup()
  }
  const what =
    files.length > 1
      ? 'each with `base64 -d` to a file of the name shown, and give them'
      : 'that with `base64 -d`, and give the file'
  const use = cleanup
    ? 'the commands in the summary'
    : `${input('restore-state')} before any re-run`
  const how = `decode ${what} to ${use}`
  return { level: 'warning', text: `${late} It is in the log of the post step: ${how}.` }
}
