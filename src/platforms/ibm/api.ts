import { z } from 'zod'
import { codeOf, messageOf } from '../../support/errors.js'
import { tryParseJson } from '../../support/json.js'
import type { Fetch } from '../../support/proxy.js'
import { timeLimit } from '../../support/signals.js'
import type { IbmConnection, Form } from './connection.js'

const REQUEST_TIMEOUT_MS = 15_000

/** A request failed. `passing` if the same request may well succeed later. */
export class IbmApiError extends Error {
  override name = 'IbmApiError'

  constructor(
    message: string,
    readonly passing: boolean,
  ) {
    super(message)
  }
}

export interface Query<T> {
  path: string
  schema: z.ZodType<T>
  /** Only the v1 API reads these. */
  target?: { region?: string; resourceGroup?: string }
}

interface Request {
  method?: string
  headers?: Record<string, string>
  body?: URLSearchParams
}

interface Reply {
  status: number
  body: unknown
}

const tokens = z.object({ access_token: z.string().min(1), refresh_token: z.string().nullish() })

/** Reads from the Kubernetes Service API, signing in when it has to. */
export class ContainersApi {
  private token: Promise<string> | undefined

  constructor(
    private readonly connection: IbmConnection,
    private readonly fetch: Fetch,
    private readonly addSecret: (secret: string) => void,
  ) {
    const { apiKey, accessToken } = connection
    if (apiKey === undefined && accessToken !== undefined) this.token = Promise.resolve(accessToken)
  }

  /** Resolves to undefined on a 404. */
  async get<T>(query: Query<T>, signal: AbortSignal): Promise<T | undefined> {
    const used = this.currentToken(signal)
    let reply = await this.ask(query, await used, signal)
    if (reply.status === 401 && (this.connection.apiKey ?? this.connection.refreshToken)) {
      // Of the requests that meet the same expired token, only the first discards it.
      if (this.token === used) this.token = undefined
      reply = await this.ask(query, await this.currentToken(signal), signal)
    }
    return reply.status === 404 ? undefined : read("IBM Cloud's API", reply, query.schema)
  }

  private ask({ path, target }: Query<unknown>, token: string, signal: AbortSignal) {
    const { containersUrl, region } = this.connection
    const headers: Record<string, string> = { authorization: `Bearer ${token}` }
    if (target) headers['x-region'] = target.region ?? region
    if (target?.resourceGroup) headers['x-auth-resource-group'] = target.resourceGroup
    return this.send("IBM Cloud's API", containersUrl + path, { headers }, signal)
  }

  private currentToken(signal: AbortSignal): Promise<string> {
    return (this.token ??= this.signIn(signal).catch((error: unknown) => {
      this.token = undefined
      throw error
    }))
  }

  private async signIn(signal: AbortSignal): Promise<string> {
    const { apiKey, refreshToken = '', profile } = this.connection
    if (apiKey === undefined) {
      return this.grant({ grant_type: 'refresh_token', refresh_token: refreshToken }, signal)
    }
    const grants = 'urn:ibm:params:oauth:grant-type'
    const token = await this.grant({ grant_type: `${grants}:apikey`, apikey: apiKey }, signal)
    if (!profile) return token
    return this.grant({ grant_type: `${grants}:assume`, access_token: token, ...profile }, signal)
  }

  private async grant(form: Form, signal: AbortSignal): Promise<string> {
    // `bx:bx` is the public client that IBM's own tools sign in as. Assuming a profile takes none.
    const assumes = 'access_token' in form
    const request = {
      method: 'POST',
      headers: assumes ? undefined : { authorization: `Basic ${btoa('bx:bx')}` },
      body: new URLSearchParams(assumes ? form : { ...form, response_type: 'cloud_iam' }),
    }
    const url = `${this.connection.iamUrl.replace(/\/identity\/token$/, '')}/identity/token`
    const reply = await this.send('IBM Cloud IAM', url, request, signal)
    const granted = read('IBM Cloud IAM', reply, tokens)
    this.addSecret(granted.access_token)
    // IAM puts this word in place of a refresh token when it gives none.
    if (granted.refresh_token && granted.refresh_token !== 'not_supported') {
      this.addSecret(granted.refresh_token)
    }
    return granted.access_token
  }

  private async send(service: string, url: string, request: Request, signal: AbortSignal) {
    try {
      const response = await this.fetch(url, {
        ...request,
        headers: { accept: 'application/json', ...request.headers },
        // A redirect would carry the credentials to a host that nobody configured.
        redirect: 'manual',
        signal: timeLimit(REQUEST_TIMEOUT_MS, signal),
      })
      return { status: response.status, body: tryParseJson(await response.text()) }
    } catch (error) {
      // `fetch` says only that it failed, and keeps the reason in the cause.
      const { cause = error } = error as { cause?: unknown }
      const reason = codeOf(cause) ?? messageOf(cause)
      throw new IbmApiError(`${service} cannot be reached (${reason})`, true)
    }
  }
}

/** An error names only the status: the body of a refusal may repeat a credential. */
function read<T>(service: string, { status, body }: Reply, schema: z.ZodType<T>): T {
  if (status >= 300) {
    const passing = status >= 500 || status === 408 || status === 429
    throw new IbmApiError(`${service} answered with status ${status}`, passing)
  }
  const parsed = schema.safeParse(body)
  if (!parsed.success)
    throw new IbmApiError(`${service} sent a response that tf-recover cannot parse`, true)
  return parsed.data
}
