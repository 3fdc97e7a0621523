import { readFileSync } from 'node:fs'
import { z } from 'zod'

/** Where a workflow is running. */
export type GitHubContext = NonNullable<ReturnType<typeof readContext>>

const head = z.object({ sha: z.string(), repo: z.object({ full_name: z.string() }).nullish() })
const event = z.object({ pull_request: z.object({ number: z.number(), head }).optional() })

/** Undefined outside a workflow. */
export function readContext(env: NodeJS.ProcessEnv) {
  const [owner, repo] = env.GITHUB_REPOSITORY?.split('/') ?? []
  if (!owner || !repo) return undefined
  const pull = readEvent(env, event)?.pull_request
  const source = pull?.head.repo?.full_name
  const server = env.GITHUB_SERVER_URL || 'https://github.com'
  return {
    apiUrl: (env.GITHUB_API_URL || 'https://api.github.com').replace(/\/$/, ''),
    repository: { owner, repo },
    // The commit to check: a pull request's head, not the merge commit that was checked out.
    sha: pull?.head.sha ?? env.GITHUB_SHA ?? '',
    pullRequest: pull && {
      number: pull.number,
      fromFork: source !== undefined && source !== env.GITHUB_REPOSITORY,
    },
    // A merge queue waits for the same checks as a pull request.
    inMergeQueue: env.GITHUB_EVENT_NAME === 'merge_group',
    runUrl: env.GITHUB_RUN_ID && `${server}/${owner}/${repo}/actions/runs/${env.GITHUB_RUN_ID}`,
  }
}

export function readEvent<T>(
  { GITHUB_EVENT_PATH: file }: NodeJS.ProcessEnv,
  schema: z.ZodType<T>,
): T | undefined {
  try {
    return file ? schema.parse(JSON.parse(readFileSync(file, 'utf8'))) : undefined
  } catch {
    // Treat an unreadable event as one without a pull request.
    return undefined
  }
}
