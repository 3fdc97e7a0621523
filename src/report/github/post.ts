// The check run and the pull request comment.
import { compact } from 'es-toolkit/array'
import { input } from '../../messages/inputs.js'
import type { Notice, RunRecord } from '../../record/record.js'
import type { Host } from '../../runtime/host.js'
import type { Settings } from '../../settings/settings.js'
import { graceAfter, onAbort, timeLimit } from '../../support/signals.js'
import { readContext, type GitHubContext } from '../context.js'
import type { GitHub } from './client.js'
import { explainProblem, skipped, type Posting } from './problems.js'

const TIME_LIMIT_MS = 30_000
/** A cancelled step is killed after ten seconds, most of which belong to Terraform. */
const CANCELLED_TIME_LIMIT_MS = 2_000

interface Job extends Posting {
  send(github: GitHub): Promise<void>
}

/**
 * Posts the check run and the comment, where the settings ask for them. It never throws and never
 * takes long: whatever goes wrong comes back as a notice, and the run's outcome stands.
 */
export async function postToGitHub(
  record: RunRecord,
  settings: Settings,
  env: NodeJS.ProcessEnv,
  signals: Pick<Host, 'cancel' | 'forceStop'>,
): Promise<Notice[]> {
  const context = contextOf(record, env)
  if (!context) return []
  const jobs = compact([checkRunJob, commentJob].map((jobOf) => jobOf(record, settings, context)))
  const token = settings.githubToken
  if (jobs.length === 0) return []
  if (!token) return jobs.map((job) => skipped(job, `${input('github-token')} is empty.`))

  const { connect } = await import('./client.js')
  const limit = AbortSignal.any([
    timeLimit(TIME_LIMIT_MS, signals.forceStop),
    graceAfter(signals.cancel, CANCELLED_TIME_LIMIT_MS),
  ])
  const github = connect(context.apiUrl, token, env, limit, Date.now() + TIME_LIMIT_MS)
  // Octokit's pauses between retries do not heed the signal, so each job is raced against it.
  const expiry = new Promise<never>((_, reject) => {
    onAbort(limit, () => reject(new Error('no answer in time')))
  })
  const send = (job: Job) =>
    Promise.race([expiry, job.send(github)]).then(
      () => undefined,
      (error: unknown) => explainProblem(job, error, context, token),
    )
  const notices = compact(await Promise.all(jobs.map(send)))
  return notices.map((notice) => ({ ...notice, text: notice.text.replaceAll(token, '***') }))
}

/** The result of a merge's apply goes to the pull request that was merged. */
function contextOf({ merged }: RunRecord, env: NodeJS.ProcessEnv): GitHubContext | undefined {
  const context = readContext(env)
  if (!context || !merged) return context
  return { ...context, sha: merged.commit, pullRequest: { number: merged.number, fromFork: false } }
}

function checkRunJob(record: RunRecord, settings: Settings, context: GitHubContext): Job | null {
  const when = settings.checkRun
  const isForMerge = context.pullRequest !== undefined || context.inMergeQueue
  if (when === 'never' || (when === 'auto' && !isForMerge)) return null
  if (when === 'on-failure' && record.outcome !== 'failed') return null
  return {
    noun: 'check run',
    permission: 'checks: write',
    needsApp: true,
    demanded: when !== 'auto',
    async send(github) {
      const { postCheckRun } = await import('./check-run.js')
      await postCheckRun(github, context, record, settings.root)
    },
  }
}

function commentJob(record: RunRecord, settings: Settings, context: GitHubContext): Job | null {
  const when = settings.comment
  const { pullRequest } = context
  if (when === 'never' || !pullRequest) return null
  return {
    noun: 'comment',
    permission: 'pull-requests: write',
    demanded: when !== 'auto',
    async send(github) {
      const { LabelComment } = await import('./comment.js')
      const comment = new LabelComment(github, context, pullRequest.number, record)
      if (when === 'on-failure' && record.outcome !== 'failed') await comment.resolve()
      else await comment.update()
    },
  }
}
