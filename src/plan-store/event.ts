import { z } from 'zod'
import { input } from '../messages/inputs.js'
import { readContext, readEvent } from '../report/context.js'
import { UserError } from '../support/errors.js'
import type { Subject } from './parcel.js'
import { pullRequest, type PullRequest } from './repository.js'

const payload = z.object({
  pull_request: pullRequest.optional(),
  commits: z.array(z.object({ id: z.string() })).default([]),
})

/** What has started the workflow run. */
export type RunEvent = ReturnType<typeof readRunEvent>

export function readRunEvent(env: NodeJS.ProcessEnv) {
  const context = readContext(env)
  const { GITHUB_RUN_ID: runId, GITHUB_SHA: commit, GITHUB_REF: ref = '' } = env
  const given = readEvent(env, payload)
  if (!context || !runId || !commit || !given) {
    throw new UserError(
      `${input('plan-store', 'artifact')} works only in a GitHub workflow. Use ${input('plan-file')}.`,
    )
  }
  return {
    ...{ context, runId, commit },
    repository: `${context.repository.owner}/${context.repository.repo}`,
    name: env.GITHUB_EVENT_NAME,
    branch: /^refs\/heads\/(.+)/.exec(ref)?.[1],
    isRerun: Number(env.GITHUB_RUN_ATTEMPT) > 1,
    pullRequest: given.pull_request,
    pushed: given.commits.map(({ id }) => id),
  }
}

export function isFromFork({ head }: PullRequest, { repository }: RunEvent): boolean {
  return head.repo?.full_name.toLowerCase() !== repository.toLowerCase()
}

/** What a stored plan is for: the pull request `pull` or, without one, the run's own commit. */
export function subjectOf(event: RunEvent, label: string, pull?: PullRequest): Subject {
  return {
    repository: event.repository,
    label,
    pullRequest: pull?.number ?? null,
    commit: pull?.head.sha ?? event.commit,
    base: pull?.base?.ref ?? null,
  }
}
