// The check run and the pull request comment.
import type { Notice, RunRecord } from '../../record/record.js'
import type { Host } from '../../runtime/host.js'
import type { Settings } from '../../settings/settings.js'
import { graceAfter, onAbort, timeLimit } from '../../support/signals.js'
import type { GitHub } from './client.js'
import { readContext, type GitHubContext } from '../context.js'
import { explainProblem, skipped, type Posting } from './problems.js'

const TIME_LIMIT_MS = 30_000
/** A cancelled step is killed after ten seconds, most of which belong to Terraform. */
const CANCELLED_TIME_LIMIT_MS = 2_000

type Signals = Pick<Host, 'cancel' | 'forceStop'>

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
  signals: Signals,
): Promise<Notice[]> {
  const context = readContext(env)
  if (!context) return []
  const jobs = [
    checkRunJob(record, settings, context),
    commentJob(record, settings, context),
  ].filter((job) => job !== undefined)
  const token = settings.githubToken
  if (jobs.length === 0) return []
  if (!token) return jobs.map((job) => skipped(job, '"github-token" is empty.'))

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
  const notices = await Promise.all(
    jobs.map((job) =>
      Promise.race([expiry, job.send(github)]).then(
        () => [],
        (error: unknown) => [explainProblem(job, error, context, token)],
      ),
    ),
  )
  return notices.flat().map((notice) => ({ ...notice, text: notice.text.replaceAll(token, '***') }))
}

function checkRunJob(
  record: RunRecord,
  { checkRun: when, root }: Settings,
  context: GitHubContext,
): Job | undefined {
  const isForMerge = context.pullRequest !== undefined || context.inMergeQueue
  if (when === 'never' || (when === 'auto' && !isForMerge)) return undefined
  if (when === 'on-failure' && record.outcome !== 'failed') return undefined
  return {
    noun: 'check run',
    permission: 'checks: write',
    needsApp: true,
    demanded: when !== 'auto',
    async send(github) {
      const { postCheckRun } = await import('./check-run.js')
      await postCheckRun(github, context, record, root)
    },
  }
}

function commentJob(
  record: RunRecord,
  { comment: when }: Settings,
  context: GitHubContext,
): Job | undefined {
  const { pullRequest } = context
  if (when === 'never' || !pullRequest) return undefined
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
