import { appendFileSync, mkdirSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Notice, RunRecord } from '../record/record.js'
import type { Settings } from '../settings/settings.js'
import { messageOf } from '../support/errors.js'
import { stringifyJson } from '../support/json.js'
import { renderSummary, STEP_SUMMARY_BYTES } from './summary/summary.js'

interface ReportPaths {
  reportFile?: string
  summaryFile?: string
  /** `GITHUB_STEP_SUMMARY`, which other commands of the same step may write to as well. */
  stepSummary?: string
}

/**
 * The files that a run is saved to. Writing is synchronous, since the process may be about to be
 * killed, and each write replaces the one before.
 */
export class ReportFiles {
  /** Where this run's part of the step summary starts. */
  private offset: number | undefined

  constructor(
    private readonly paths: ReportPaths,
    private readonly summary: Settings['summary'],
  ) {}

  /** Returns a warning for each file that could not be written: that never changes the outcome. */
  write(record: RunRecord): Notice[] {
    const { reportFile, summaryFile, stepSummary } = this.paths
    return [
      ...attempt(stepSummary, (file) => this.writeStepSummary(file, record)),
      ...attempt(summaryFile, (file) => save(file, renderSummary(record))),
      ...attempt(reportFile, (file) => save(file, `${stringifyJson(record, 2)}\n`)),
    ]
  }

  private writeStepSummary(file: string, record: RunRecord): void {
    if (this.offset !== undefined) truncateSync(file, this.offset)
    if (this.summary === 'never') return
    if (this.summary === 'on-failure' && record.outcome !== 'failed') return
    const offset = statSync(file, { throwIfNoEntry: false })?.size ?? 0
    const gap = offset > 0 ? '\n\n' : ''
    appendFileSync(file, gap + renderSummary(record, STEP_SUMMARY_BYTES - offset - gap.length))
    this.offset = offset
  }
}

function attempt(file: string | undefined, write: (file: string) => void): Notice[] {
  try {
    if (file) write(file)
    return []
  } catch (error) {
    return [{ level: 'warning', text: `Could not write ${file ?? ''}: ${messageOf(error)}.` }]
  }
}

function save(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true })
  writeFileSync(file, text)
}
