// What an apply asks GitHub's API. Every call only reads.
import { maxBy } from 'es-toolkit/array'
import { z } from 'zod'
import { CacheError, Http, httpUrl, withRetry } from '../journal/actions-cache/http.js'
import { reason } from '../messages/reasons.js'
import type { GitHubContext } from '../report/context.js'
import { connect, type GitHub } from '../report/github/client.js'
import { statusOf } from '../report/github/problems.js'
import type { Clock } from '../support/clock.js'
import { messageOf } from '../support/errors.js'
import { proxiedFetch } from '../support/proxy.js'
import { timeLimit } from '../support/signals.js'
import { oneLine } from '../support/text.js'
import { MOST_BYTES } from './parcel.js'
import { stop } from './stop.js'

const TIME_LIMIT_MS = 10 * 60_000
/** GitHub's compare API lists at most this many files. */
const MOST_COMPARED = 300
/** Pinned, because the next API version has no `merge_commit_sha`. */
const headers = { 'x-github-api-version': '2022-11-28' }

export const pullRequest = z.object({
  number: z.number(),
  merged_at: z.string().nullish(),
  merge_commit_sha: z.string().nullish(),
  // `repo` is null if the fork has been deleted.
  head: z.object({ sha: z.string(), repo: z.object({ full_name: z.string() }).nullish() }),
  base: z.object({ ref: z.string() }).optional(),
})
export type PullRequest = z.infer<typeof pullRequest>

const mergedAmong = (pulls: unknown) =>
  z
    .array(pullRequest)
    .parse(pulls)
    .filter(({ merged_at }) => merged_at)

const artifact = z.object({
  id: z.number(),
  expired: z.boolean(),
  created_at: z.string().nullable(),
  workflow_run: z
    .object({
      id: z.number(),
      repository_id: z.number(),
      head_repository_id: z.number(),
      head_sha: z.string(),
    })
    .partial()
    .nullish(),
})

const changedFiles = z
  .array(z.object({ filename: z.string(), previous_filename: z.string().optional() }))
  .transform((files) => files.flatMap((one) => [one.filename, one.previous_filename ?? []].flat()))

const unless = (status: number) => (error: unknown) => {
  if (statusOf(error) !== status) throw error
}

export class Repository {
  private readonly github: GitHub
  private readonly http: Http
  private readonly signal: AbortSignal
  private readonly common

  constructor(
    { apiUrl, repository }: GitHubContext,
    token: string,
    env: NodeJS.ProcessEnv,
    private readonly clock: Clock,
    cancel: AbortSignal,
  ) {
    this.signal = timeLimit(TIME_LIMIT_MS, cancel)
    this.github = connect(apiUrl, token, env, this.signal, Date.now() + TIME_LIMIT_MS)
    this.http = new Http(proxiedFetch(env), undefined)
    this.common = { ...repository, headers }
  }

  /** The merged pull requests that have this commit. */
  mergedWith(commit: string): Promise<PullRequest[]> {
    return this.ask('pull-requests: read', async () => {
      const all = await this.github.paginate(
        'GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls',
        {
          ...this.common,
          commit_sha: commit,
          per_page: 100,
        },
      )
      return mergedAmong(all)
    })
  }

  /** The pull requests that were last merged into `branch`, whether or not their commits are linked yet. */
  lastMergedInto(branch: string): Promise<PullRequest[]> {
    return this.ask('pull-requests: read', async () => {
      const reply = await this.github
        .request('GET /repos/{owner}/{repo}/pulls', {
          ...this.common,
          ...({ state: 'closed', sort: 'updated', direction: 'desc' } as const),
          base: branch,
          per_page: 100,
        })
        .catch(unless(404))
      return mergedAmong(reply?.data ?? [])
    })
  }

  filesOf({ number }: PullRequest): Promise<string[]> {
    return this.ask('pull-requests: read', async () => {
      const input = { ...this.common, pull_number: number, per_page: 100 }
      return changedFiles.parse(
        await this.github.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', input),
      )
    })
  }

  /** What `branch` has changed since `commit`. Undefined if GitHub does not have both. */
  compare(commit: string, branch: string) {
    return this.ask('contents: read', async () => {
      const input = { ...this.common, basehead: `${commit}...${branch}`, per_page: 1 }
      const reply = await this.github
        .request('GET /repos/{owner}/{repo}/compare/{basehead}', input)
        .catch(unless(404))
      if (!reply) return undefined
      const { files = [], behind_by: behind } = reply.data
      return {
        files: changedFiles.parse(files),
        isWhole: files.length < MOST_COMPARED,
        // The branch has lost `commit`. `files` starts at the common ancestor, so omits that.
        isDropped: behind > 0,
      }
    })
  }

  /** The newest artifact of this name that this repository's own runs made at `commit`. */
  newestArtifact(name: string, commit: string, runId?: string) {
    return this.ask('actions: read', async () => {
      const input = { ...this.common, name, per_page: 100 }
      const all = await this.github.paginate('GET /repos/{owner}/{repo}/actions/artifacts', input)
      const own = z
        .array(artifact)
        .parse(all)
        .flatMap(({ workflow_run: run, ...one }) => {
          const isOwn = run?.id !== undefined && run.head_repository_id === run.repository_id
          if (!isOwn || run.head_sha !== commit) return []
          return { ...one, runId: String(run.id), storedAt: Date.parse(one.created_at ?? '') || 0 }
        })
      const wanted = own.filter((one) => one.runId === (runId ?? one.runId))
      // Artifact IDs are not in chronological order.
      return maxBy(wanted, ({ storedAt }) => storedAt)
    })
  }

  /** Downloads an artifact. Undefined if it has expired. */
  download(id: number): Promise<Buffer | undefined> {
    return this.ask('actions: read', async () => {
      const reply = await this.github
        .request('GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}/{archive_format}', {
          ...this.common,
          artifact_id: id,
          archive_format: 'zip',
          // Follow the redirect ourselves, because Octokit would read a body of any size.
          request: { redirect: 'manual' },
        })
        .catch(unless(410))
      if (!reply) return undefined
      const url = httpUrl.parse(reply.headers.location)
      return withRetry(this.clock, this.signal, () =>
        this.http.download(url, this.signal, MOST_BYTES),
      )
    })
  }

  private async ask<T>(permission: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work()
    } catch (error) {
      const why = whyFailed(error)
      const isDenied = [403, 404].includes(statusOf(error) ?? 0) && !/rate limit/i.test(why)
      if (isDenied) throw stop(reason('plan-store-forbidden', permission), 'permanent')
      throw stop(reason('plan-store-failed', why), 'transient')
    }
  }
}

export function whyFailed(error: unknown): string {
  if (error instanceof CacheError) return `GitHub's artifact service ${error.predicate}`
  if (error instanceof z.ZodError) return "GitHub's API gave an answer that is not understood"
  return `GitHub's API failed (${oneLine(messageOf(error))})`
}
