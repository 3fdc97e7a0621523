import type { RunRecord } from './record/record.js'
import { dismissPostStep, handOver, signOff } from './report/hand-over.js'
import { ActionLog } from './report/log/action.js'
import { rejectedRecord } from './report/rejected.js'
import { exitWhenFlushed, surviveClosedOutput } from './report/stdio.js'
import { StepReport } from './report/step.js'
import { run } from './run.js'
import { INPUTS } from './settings/inputs.js'
import { parseSettings, type Settings } from './settings/settings.js'
import { environmentOfChildren, publish, readStep } from './step.js'
import { UserError } from './support/errors.js'
import { onAbort, trapSignals } from './support/signals.js'

const HANDED_OVER =
  'This step is out of time. Its post step waits for Terraform, puts state and the lock in order, ' +
  'and completes this report.'

export async function main(): Promise<void> {
  surviveClosedOutput()
  const { outcome } = await runStep()
  await exitWhenFlushed(outcome === 'failed' ? 1 : 0)
}

async function runStep(): Promise<RunRecord> {
  const { cancel, lastCall } = trapSignals()
  const { raw, workspace } = readStep()
  const log = new ActionLog()
  // Read apart from the rest, so that it also holds for the report of a bad input.
  const summary = INPUTS.summary.schema.safeParse(raw.summary).data ?? INPUTS.summary.default
  const report = new StepReport(log, workspace, summary)

  let settings: Settings
  try {
    settings = parseSettings(raw, workspace)
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    const record = rejectedRecord(raw, error.message)
    report.finish(record)
    return record
  }

  const record = await run(settings, {
    ...{ log, cancel, lastCall },
    // Nothing is ended in this step: what outlasts it is the post step's.
    forceStop: new AbortController().signal,
    env: environmentOfChildren(process.env),
    begun(scratch) {
      handOver(scratch.directory, report.stem)
      // It may have the only copy of a test's state, which no other run may clear if this one is killed.
      if (settings.cleanup) scratch.reserve()
      onAbort(cancel, () => scratch.reserve())
    },
    provisional(soFar) {
      report.finish({ ...soFar, notices: [...soFar.notices, { level: 'info', text: HANDED_OVER }] })
      // At once, since two processes must never work on one ledger.
      process.exit(1)
    },
  })
  report.finish(record)
  signOff()
  const isPosted = await publish(record, settings, log, { cancel, forceStop: lastCall })
  if (isPosted || !cancel.aborted) dismissPostStep()
  return record
}
