import { z } from 'zod'
import type { Clock } from '../../support/clock.js'
import { codeOf } from '../../support/errors.js'
import { textAt, tryParseJson } from '../../support/json.js'
import type { Fetch } from '../../support/proxy.js'
import { MOST_BYTES } from '../store.js'

const MOST_REPLY_BYTES = 64 * 1024
const LONGEST_QUOTE = 200
const RETRY_PAUSES_MS = [500, 1500]
const LONGEST_RETRY_AFTER_MS = 5000

/** Has no `cause`: the errors of `fetch` may quote a signed URL or the token. */
export class CacheError extends Error {
  /** `retryAfterMs` is the least pause before another try, if one may succeed. */
  constructor(
    readonly predicate: string,
    readonly retryAfterMs?: number,
  ) {
    super(`The Actions cache ${predicate}.`)
  }
}

/** Another upload has reserved the key, whether or not it has finished. */
export class KeyTaken extends CacheError {}

/** The entry's bytes cannot be read, and retrying will not help. */
export class Unreadable extends CacheError {}

export const tooLate = () => new CacheError('did not answer in time')
export const unintelligible = () => new CacheError('gave an answer that is not understood')

export const httpUrl = z.url({ protocol: /^https?$/ })

interface Request {
  method: 'GET' | 'POST' | 'PATCH' | 'PUT'
  headers?: Record<string, string>
  body?: string | Buffer
  signal: AbortSignal
}

/** Requests to the cache service, which gets the token, and to its signed URLs, which do not. */
export class Http {
  constructor(
    private readonly fetch: Fetch,
    private readonly token: string | undefined,
  ) {}

  /** An empty reply reaches `schema` as undefined. */
  async call<T>(url: string, request: Request, schema: z.ZodType<T>): Promise<T> {
    const headers = {
      'content-type': 'application/json',
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...request.headers,
    }
    const text = (await this.send(url, { ...request, headers }, MOST_REPLY_BYTES))?.toString()
    const reply = schema.safeParse(text === '' ? undefined : (tryParseJson(text ?? '') ?? null))
    if (!reply.success) throw unintelligible()
    return reply.data
  }

  async download(url: string, signal: AbortSignal, most = MOST_BYTES): Promise<Buffer> {
    const bytes = await this.send(url, { method: 'GET', signal }, most)
    if (!bytes) throw new Unreadable(`holds an entry larger than ${most / 2 ** 20} MiB`)
    return bytes
  }

  async putBlob(url: string, body: Buffer, signal: AbortSignal): Promise<void> {
    await this.put(url, body, signal, { 'x-ms-blob-type': 'BlockBlob' })
  }

  async put(url: string, body: Buffer, signal: AbortSignal, more?: Request['headers']) {
    const headers = { 'content-type': 'application/octet-stream', ...more }
    await this.send(url, { method: 'PUT', headers, body, signal }, MOST_REPLY_BYTES)
  }

  /** The service's message as a quotation to end a sentence with, without URLs or the token. */
  quote(words: string | undefined): string {
    if (!words) return ''
    const safe = (this.token ? words.replaceAll(this.token, '***') : words)
      .replace(/\S*(:\/\/|sig=)\S*/gi, '***')
      .replace(/[\s\p{C}]+/gu, ' ')
    return `: "${safe.slice(0, LONGEST_QUOTE).trim()}"`
  }

  /** Resolves to the body of a success, or to undefined if that is longer than `most`. */
  private async send(url: string, request: Request, most: number): Promise<Buffer | undefined> {
    try {
      const headers = { 'user-agent': 'tf-recover', ...request.headers }
      const reply = await this.fetch(url, { ...request, headers })
      if (reply.status < 300) return await bodyOf(reply, most)
      throw this.refusal(reply, await bodyOf(reply, MOST_REPLY_BYTES))
    } catch (error) {
      if (error instanceof CacheError) throw error
      if (request.signal.aborted) throw tooLate()
      const code = codeOf(error instanceof Error ? error.cause : undefined)
      throw new CacheError(`could not be reached${code ? ` (${code})` : ''}`, 0)
    }
  }

  private refusal({ status, headers }: Reply, body: Buffer | undefined): CacheError {
    const json = tryParseJson(body?.toString() ?? '')
    const words = textAt(json, 'msg') ?? textAt(json, 'message') ?? textAt(json, 'error')
    if (words?.includes('insufficient usage')) {
      return new CacheError("is full: the repository's storage quota is used up")
    }
    const retryAfterMs = (Number(headers.get('retry-after')) || 0) * 1000
    if (status === 429) {
      return new CacheError("refused the request: the repository's rate limit is hit", retryAfterMs)
    }
    const answered = `answered HTTP ${status}${this.quote(words)}`
    if (status === 404) return new Unreadable(answered)
    if (status === 409) return new KeyTaken(answered)
    return new CacheError(answered, status >= 500 ? retryAfterMs : undefined)
  }
}

type Reply = Awaited<ReturnType<Fetch>>

async function bodyOf({ body }: Reply, most: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length
    if (size > most) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Tries `work` again after a failure that may pass within seconds. */
export async function withRetry<T>(
  clock: Clock,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await work()
    } catch (error) {
      const least = error instanceof CacheError ? error.retryAfterMs : undefined
      if (least === undefined || least > LONGEST_RETRY_AFTER_MS) throw error
      await clock.sleep(Math.max(least, pause * (0.5 + clock.random())), signal)
      if (signal.aborted) throw error
    }
  }
  return work()
}
