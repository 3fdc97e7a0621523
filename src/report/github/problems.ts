import { input } from '../../messages/inputs.js'
import type { Notice } from '../../record/record.js'
import { messageOf } from '../../support/errors.js'
import type { GitHubContext } from '../context.js'
import { clip, oneLine } from '../text.js'

/** Something to post, and what the token needs for it. */
export interface Posting {
  noun: string
  permission: string
  /** Only a GitHub App's token can post this, never a personal token. */
  needsApp?: boolean
  /** False under `auto`, where being unable to post is expected, and is not a warning. */
  demanded: boolean
}

const LONGEST_REPLY = 300
/** The prefixes of classic, fine-grained and OAuth tokens. The reply reveals older ones. */
const PERSONAL_TOKEN = /^(ghp|github_pat|gho)_/
const PERSONAL_REPLY = /authenticate via a GitHub App|by personal access token/i

export function statusOf(error: unknown): number | undefined {
  const status = (error as { status?: unknown } | null | undefined)?.status
  return typeof status === 'number' ? status : undefined
}

export function skipped({ noun, demanded }: Posting, why: string): Notice {
  return { level: demanded ? 'warning' : 'info', text: `The ${noun} was not posted: ${why}` }
}

/** Says in plain words why GitHub did not take a posting, and what would let it. */
export function explainProblem(
  posting: Posting,
  error: unknown,
  context: GitHubContext,
  token: string,
): Notice {
  const status = statusOf(error)
  const reply = clip(oneLine(messageOf(error)), LONGEST_REPLY)
  const trouble = (why: string) => skipped({ ...posting, demanded: true }, why)
  const isLimited = status === 429 || /rate limit/i.test(reply)
  if (isLimited) return trouble("the token has reached GitHub's rate limit.")
  if (status === 401) return trouble(`GitHub rejected the token in ${input('github-token')}.`)
  if (status !== 403 && status !== 404) return trouble(`GitHub's API failed (${reply}).`)
  if (PERSONAL_TOKEN.test(token) || PERSONAL_REPLY.test(reply)) {
    const why = posting.needsApp
      ? `a personal token cannot post one. Use the job's own token, with "${posting.permission}", or a GitHub App's.`
      : `the personal token lacks "${posting.permission}" on this repository. The job's "permissions" do not apply to it.`
    return skipped(posting, why)
  }
  const lack = `the token lacks the "${posting.permission}" permission.`
  const isFork = context.pullRequest?.fromFork
  if (!isFork) return skipped(posting, `${lack} Add it to the job's "permissions".`)
  const why = `${lack} A pull request from a fork gets a read-only token.`
  return skipped({ ...posting, demanded: false }, why)
}
