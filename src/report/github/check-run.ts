import type { RunRecord } from '../../record/record.js'
import { annotationsOf } from '../annotations.js'
import type { GitHubContext } from '../context.js'
import { renderSummary } from '../summary/summary.js'
import { clip, oneLine } from '../text.js'
import { headline } from '../verdict.js'
import type { GitHub } from './client.js'

const SUMMARY_BYTES = 65_535
const ANNOTATIONS_PER_REQUEST = 50
/** Each request counts against GitHub's limit on writes, which the whole repository shares. */
const MOST_ANNOTATIONS = 500
const LONGEST_LABEL = 200

const LEVELS = { error: 'failure', warning: 'warning', notice: 'notice' } as const

export async function postCheckRun(
  github: GitHub,
  { repository, sha, runUrl }: GitHubContext,
  record: RunRecord,
  workspace: string,
): Promise<void> {
  // A check run's annotation needs a file. The summary tells of those that have none.
  const annotations = annotationsOf(record, workspace).flatMap(({ level, location, ...text }) => {
    if (!location) return []
    const { file: path, line: start_line, endLine: end_line } = location
    return [{ ...text, path, start_line, end_line, annotation_level: LEVELS[level] }]
  })
  const count = Math.min(annotations.length, MOST_ANNOTATIONS)
  const title = headline(record)
  const summary = renderSummary(record, SUMMARY_BYTES)
  const output = (from: number) => ({
    title: count < annotations.length ? `${title} (first ${count} annotated)` : title,
    summary,
    annotations: annotations.slice(from, from + ANNOTATIONS_PER_REQUEST),
  })

  const label = record.label === '.' ? '' : `: ${clip(oneLine(record.label), LONGEST_LABEL)}`
  const { data: created } = await github.request('POST /repos/{owner}/{repo}/check-runs', {
    ...repository,
    name: `tf-recover ${record.command}${label}`,
    head_sha: sha,
    details_url: runUrl,
    started_at: record.startedAt,
    status: 'completed',
    conclusion: conclusionOf(record),
    output: output(0),
  })
  for (let from = ANNOTATIONS_PER_REQUEST; from < count; from += ANNOTATIONS_PER_REQUEST) {
    await github.request('PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}', {
      ...repository,
      check_run_id: created.id,
      output: output(from),
    })
  }
}

function conclusionOf({ outcome, stop }: RunRecord) {
  if (stop?.kind === 'cancelled') return 'cancelled'
  if (stop?.kind === 'timeout') return 'timed_out'
  return outcome === 'failed' ? 'failure' : 'success'
}
