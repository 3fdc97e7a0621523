import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'
import pLimit from 'p-limit'
import type { Clock } from '../../../support/clock.js'
import { messageOf } from '../../../support/errors.js'
import { stringifyJson, textAt, tryParseJson } from '../../../support/json.js'
import { timeLimit } from '../../../support/signals.js'
import type { Endpoint } from './credentials.js'

export class ApiError extends Error {
  override name = 'ApiError'

  constructor(
    message: string,
    /** Undefined if no reply came. */
    readonly status?: number,
    readonly retryAfterMs?: number,
  ) {
    super(message)
  }

  /** Whether the same request may succeed later. */
  get passing(): boolean {
    return this.status === undefined || this.status === 429 || this.status >= 500
  }
}

export interface Reply {
  /** Undefined for a 404. */
  body: unknown
  /** The least and the most by which the server's clock may be ahead of ours, in milliseconds. */
  skew?: { least: number; most: number }
}

interface Request {
  method?: 'PATCH'
  path: string
  headers?: Record<string, string>
  body?: unknown
}

const REQUEST_TIMEOUT_MS = 10_000
const RETRY_PAUSES_MS = [250, 750, 1500, 2500]
const LONGEST_PAUSE_MS = 5000
const AT_ONCE = 12
const RENEWAL_INTERVAL_MS = 2000

/** HTTP to one cluster. A request that fails for a passing reason is tried for a few seconds. */
export class Api {
  private readonly limit = pLimit(AT_ONCE)
  private endpoint: { since: number; promise: Promise<Endpoint> } | undefined

  constructor(
    private readonly authenticate: (signal: AbortSignal) => Promise<Endpoint>,
    readonly clock: Clock,
  ) {}

  async request(request: Request, signal: AbortSignal): Promise<Reply> {
    for (let tries = 0; ; tries++) {
      try {
        return await this.limit(() => this.exchange(request, signal))
      } catch (error) {
        const pause = RETRY_PAUSES_MS[tries]
        if (!(error instanceof ApiError) || pause === undefined || signal.aborted) throw error
        if (error.status === 401 && tries === 0) continue
        if (!error.passing) throw error
        await this.clock.sleep(Math.min(error.retryAfterMs ?? pause, LONGEST_PAUSE_MS), signal)
      }
    }
  }

  async server(signal: AbortSignal): Promise<string> {
    return new URL((await this.connect(signal)).server).href
  }

  /** Opens a watch. The stream has something to read whenever something changes. */
  async watch(path: string, signal: AbortSignal): Promise<IncomingMessage> {
    const response = await this.send({ path }, signal)
    if (response.statusCode === 200) return response
    throw errorOf(response, await text(response))
  }

  private async exchange(request: Request, signal: AbortSignal): Promise<Reply> {
    const sent = this.clock.now()
    const bounded = timeLimit(REQUEST_TIMEOUT_MS, signal)
    const response = await this.send(request, bounded)
    const received = this.clock.now()
    const content = await text(response).catch(unreachable)
    const status = response.statusCode ?? 0
    if (status === 401) this.expire()
    if (status >= 300 && status !== 404) throw errorOf(response, content)
    // The header is cut to whole seconds.
    const date = Date.parse(response.headers.date ?? '')
    const bounds = { least: date - received, most: date + 1000 - sent }
    const skew = Number.isNaN(date) ? undefined : bounds
    if (status === 404) return { body: undefined, skew }
    const body = tryParseJson(content)
    if (body === undefined) throw new ApiError('the API server did not answer in JSON', status)
    return { body, skew }
  }

  private async send(request: Request, signal: AbortSignal): Promise<IncomingMessage> {
    const { server, options } = await this.connect(signal)
    const url = new URL(server + request.path)
    const headers = { Accept: 'application/json', 'User-Agent': 'tf-recover', ...request.headers }
    const outgoing = (url.protocol === 'http:' ? http : https).request(url, {
      ...options,
      method: request.method,
      headers: Object.assign({}, options.headers, headers),
      signal,
    })
    // An abort after the reply has begun shows on the reply.
    outgoing.on('error', () => undefined)
    outgoing.end(request.body === undefined ? undefined : stringifyJson(request.body))
    // While a proxy has not answered, the request itself does not heed the signal.
    const replied = once(outgoing, 'response', { signal }).catch(unreachable)
    const [response] = (await replied) as [IncomingMessage]
    return response
  }

  private connect(signal: AbortSignal): Promise<Endpoint> {
    this.endpoint ??= { since: this.clock.now(), promise: this.authenticate(signal) }
    return this.endpoint.promise.catch((error: unknown) => {
      this.expire()
      throw error
    })
  }

  /** Has the next request authenticate anew, unless another request has only just done so. */
  private expire(): void {
    const age = this.clock.now() - (this.endpoint?.since ?? 0)
    if (age > RENEWAL_INTERVAL_MS) this.endpoint = undefined
  }
}

function unreachable(error: unknown): never {
  throw new ApiError(`the API server cannot be reached: ${messageOf(error)}`)
}

function errorOf({ statusCode = 0, headers }: IncomingMessage, content: string): ApiError {
  const reason = textAt(tryParseJson(content), 'message') ?? http.STATUS_CODES[statusCode] ?? ''
  const retryAfterMs = Number(headers['retry-after']) * 1000 || undefined
  return new ApiError(`the API server answered ${statusCode}: ${reason}`, statusCode, retryAfterMs)
}
