// The two protocols of the cache service. github.com speaks the second. Enterprise Server and act
// speak the first.
import { createHash } from 'node:crypto'
import { toCamelCaseKeys } from 'es-toolkit/object'
import { z } from 'zod'
import { unlessThrown } from '../../support/errors.js'
import { proxiedFetch } from '../../support/proxy.js'
import { CacheError, Http, httpUrl, KeyTaken } from './http.js'

export interface Match {
  key: string
  download(signal: AbortSignal): Promise<Buffer>
}

export interface Protocol {
  /** The entry that was created last, of those whose keys start with `prefix`. */
  find(prefix: string, signal: AbortSignal): Promise<Match | undefined>
  upload(key: string, bytes: Buffer, signal: AbortSignal): Promise<void>
}

/** Entries match only within one version, so `actions/cache` never restores one of these. */
const version = createHash('sha256').update('tf-recover journal 1').digest('hex')

/** The protocol that `@actions/cache` would choose, or undefined if the runner offers no cache. */
export function protocolFor(env: NodeJS.ProcessEnv): Protocol | undefined {
  const http = new Http(proxiedFetch(env), env.ACTIONS_RUNTIME_TOKEN)
  const isSecond = Boolean(env.ACTIONS_CACHE_SERVICE_V2) && !isEnterpriseServer(env)
  const url = httpUrl.safeParse(isSecond ? env.ACTIONS_RESULTS_URL : env.ACTIONS_CACHE_URL).data
  if (url === undefined) return undefined
  return isSecond ? twirp(http, url) : rest(http, url)
}

export function isEnterpriseServer({ GITHUB_SERVER_URL = '' }: NodeJS.ProcessEnv): boolean {
  const host = unlessThrown(() => new URL(GITHUB_SERVER_URL).hostname)
  return host !== undefined && !/^github\.com$|\.ghe\.com$|\.localhost$/.test(host)
}

const restMatch = z.object({ cacheKey: z.string(), archiveLocation: httpUrl }).optional()
const restReservation = z.object({ cacheId: z.int() })

function rest(http: Http, base: string): Protocol {
  const api = `${base.replace(/\/$/, '')}/_apis/artifactcache`
  const headers = { accept: 'application/json;api-version=6.0-preview.1' }
  return {
    async find(prefix, signal) {
      const url = `${api}/cache?keys=${prefix}&version=${version}`
      const match = await http.call(url, { method: 'GET', headers, signal }, restMatch)
      if (!match) return undefined
      return { key: match.cacheKey, download: (s) => http.download(match.archiveLocation, s) }
    },

    async upload(key, bytes, signal) {
      const size = bytes.length
      const post = <T>(url: string, input: object, schema: z.ZodType<T>) =>
        http.call(url, { method: 'POST', headers, body: JSON.stringify(input), signal }, schema)
      const reservation = { key, version, cacheSize: size }
      const { cacheId } = await post(`${api}/caches`, reservation, restReservation)
      const entry = `${api}/caches/${cacheId}`
      const chunk = {
        ...headers,
        'content-type': 'application/octet-stream',
        'content-range': `bytes 0-${size - 1}/*`,
      }
      await http.call(entry, { method: 'PATCH', headers: chunk, body: bytes, signal }, z.unknown())
      await post(entry, { size }, z.unknown())
    },
  }
}

/** Protobuf's JSON may spell a field in either case, and may leave out one that is false. */
export const twirpReply = <T extends z.ZodRawShape>(success: T) =>
  z.preprocess(
    (reply) => toCamelCaseKeys(reply),
    z.union([
      z.object({ ok: z.literal(true), ...success }),
      z.object({ ok: z.literal(false).optional(), message: z.string().optional() }),
    ]),
  )

const twirpMatch = twirpReply({ matchedKey: z.string(), signedDownloadUrl: httpUrl })
const twirpReservation = twirpReply({ signedUploadUrl: httpUrl })
const twirpFinalization = twirpReply({})

function twirp(http: Http, base: string): Protocol {
  function call<T>(method: string, input: object, schema: z.ZodType<T>, signal: AbortSignal) {
    const { href } = new URL(`/twirp/github.actions.results.api.v1.CacheService/${method}`, base)
    const body = JSON.stringify({ ...input, version })
    return http.call(href, { method: 'POST', body, signal }, schema)
  }
  const refusal = (words?: string) => new CacheError(`refused the entry${http.quote(words)}`)

  return {
    async find(prefix, signal) {
      const input = { key: prefix, restore_keys: [prefix] }
      const match = await call('GetCacheEntryDownloadURL', input, twirpMatch, signal)
      if (!match.ok) return undefined
      return { key: match.matchedKey, download: (s) => http.download(match.signedDownloadUrl, s) }
    },

    async upload(key, bytes, signal) {
      const reserved = await call('CreateCacheEntry', { key }, twirpReservation, signal)
      // Like `@actions/cache`, treat a refusal without a message as another job's reservation.
      if (!reserved.ok && !reserved.message) throw new KeyTaken('refused the entry')
      if (!reserved.ok) throw refusal(reserved.message)
      await http.putBlob(reserved.signedUploadUrl, bytes, signal)
      const input = { key, size_bytes: String(bytes.length) }
      const finalized = await call('FinalizeCacheEntryUpload', input, twirpFinalization, signal)
      if (!finalized.ok) throw refusal(finalized.message)
    },
  }
}
