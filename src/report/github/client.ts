import { Octokit } from '@octokit/core'
import { paginateRest } from '@octokit/plugin-paginate-rest'
import { retry } from '@octokit/plugin-retry'
import { throttling } from '@octokit/plugin-throttling'
import { proxiedFetch } from '../../support/proxy.js'

const GitHub = Octokit.plugin(paginateRest, retry, throttling)
export type GitHub = InstanceType<typeof GitHub>

const RETRIES = 2

/** A client that gives up at `signal`, and never starts a wait that would outlast `deadline`. */
export function connect(
  baseUrl: string,
  token: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
  deadline: number,
): GitHub {
  const worthWaiting = (seconds: number, _request: unknown, _client: unknown, retries: number) =>
    retries < RETRIES && Date.now() + seconds * 1000 < deadline
  const silent = () => undefined
  return new GitHub({
    baseUrl,
    auth: token,
    userAgent: 'tf-recover',
    request: { signal, fetch: proxiedFetch(env) },
    retry: { retries: RETRIES, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: { onRateLimit: worthWaiting, onSecondaryRateLimit: worthWaiting },
    // Silenced, because Octokit would print the server's messages unescaped.
    log: { debug: silent, info: silent, warn: silent, error: silent },
  })
}
