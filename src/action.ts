import path from 'node:path'
import * as core from '@actions/core'
import type { RunRecord } from './record/record.js'
import { postToGitHub } from './report/github/post.js'
import { ActionLog } from './report/log/action.js'
import { rejectedRecord } from './report/rejected.js'
import { exitWhenFlushed, surviveClosedOutput } from './report/stdio.js'
import { StepReport } from './report/step.js'
import { inert } from './report/text.js'
import { run } from './run.js'
import { INPUT_NAMES, INPUTS } from './settings/inputs.js'
import { parseSettings, type RawInputs, type Settings } from './settings/settings.js'
import { UserError } from './support/errors.js'
import { trapSignals } from './support/signals.js'

export async function main(): Promise<void> {
  surviveClosedOutput()
  const { outcome } = await runStep()
  await exitWhenFlushed(outcome === 'failed' ? 1 : 0)
}

async function runStep(): Promise<RunRecord> {
  const signals = trapSignals()
  const raw: RawInputs = Object.fromEntries(INPUT_NAMES.map((name) => [name, core.getInput(name)]))
  if (raw['plan-passphrase']) core.setSecret(raw['plan-passphrase'])

  const log = new ActionLog()
  const workspace = path.resolve(process.env.GITHUB_WORKSPACE ?? '')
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
    ...signals,
    log,
    env: withoutInputs(process.env),
    provisional: (soFar) => report.save(soFar),
  })
  report.finish(record)
  for (const { level, text } of await postToGitHub(record, settings, process.env, signals)) {
    if (level === 'warning') core.warning(inert(text), { title: 'tf-recover' })
    else log.info(text)
  }
  return record
}

/** The inputs hold the token and the passphrase, which no provider or provisioner should see. */
function withoutInputs(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('INPUT_')))
}
