// Every rendering of a run's record: log, summary, annotations, outputs, comment and history.
import { randomUUID } from 'node:crypto'
import { tmpdir } from 'node:os'
import path from 'node:path'
import * as core from '@actions/core'
import type { Notice, RunRecord } from '../record/record.js'
import type { Settings } from '../settings/settings.js'
import { messageOf } from '../support/errors.js'
import { annotationsOf, foldAnnotations } from './annotations.js'
import { ReportFiles } from './files.js'
import type { ActionLog } from './log/action.js'
import { closingText } from './log/closing.js'
import { outputsOf, type OutputPaths } from './outputs.js'

/** Everything that a workflow step leaves on its runner: files, outputs and annotations. */
export class StepReport {
  readonly paths: OutputPaths
  private readonly files: ReportFiles

  constructor(
    private readonly log: ActionLog,
    workspace: string,
    summary: Settings['summary'],
    /**
     * The path of the summary and report, without extension. A post step reuses the main step's.
     */
    readonly stem = path.resolve(process.env.RUNNER_TEMP || tmpdir(), `tf-recover-${randomUUID()}`),
  ) {
    this.paths = { workspace, summaryFile: `${stem}.md`, reportFile: `${stem}.json` }
    const stepSummary = process.env.GITHUB_STEP_SUMMARY
    this.files = new ReportFiles({ ...this.paths, stepSummary }, summary)
  }

  /** Writes the files and the outputs, synchronously, replacing any written before. */
  save(record: RunRecord): Notice[] {
    const { outputs, notices } = outputsOf(record, this.paths)
    const problems = this.files.write(record)
    try {
      for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value)
    } catch (error) {
      // On a full disk, the log is the only place left to say so.
      problems.push({ level: 'warning', text: `Could not set the outputs: ${messageOf(error)}.` })
    }
    return [...notices, ...problems]
  }

  /** Saves the final record, and ends the log with its annotations and its verdict. */
  finish(record: RunRecord): void {
    const told = { ...record, notices: [...record.notices, ...this.save(record)] }
    this.log.endGroup()
    const annotations = foldAnnotations(annotationsOf(told, this.paths.workspace))
    for (const { level, title, message, location } of annotations) {
      const { file, line: startLine, endLine } = location ?? {}
      core[level](message, { title, file, startLine, endLine })
    }
    this.log.print(`\n${closingText(told)}`)
  }
}
