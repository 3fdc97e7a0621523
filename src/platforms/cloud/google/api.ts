// Reads from Google's API with the token of a resource's own provider, and at that provider's endpoint.
import { textAt, tryParseJson } from '../../../support/json.js'
import { once } from '../../../support/lazy.js'
import { proxiedFetch } from '../../../support/proxy.js'
import { timeLimit } from '../../../support/signals.js'
import type { PlatformContext } from '../../platform.js'
import type { Subject } from '../../target.js'
import type { Listing } from './services.js'

export type ApiContext = Pick<PlatformContext, 'reader' | 'env' | 'addSecret' | 'clock'>

export const CLIENT_CONFIG = 'google_client_config'
const REQUEST_TIMEOUT_MS = 15_000
/** Between the tries of a request. Whatever cut the provider's poll short may not be over. */
const PAUSES_MS = [1000, 3000]

export class GoogleApi {
  private token: string | undefined
  private readonly settings = once(() => this.subject.providerArguments())

  constructor(
    private readonly subject: Subject,
    private readonly context: ApiContext,
  ) {}

  /** One page of a listing. Rejects with a clause that says why it cannot be read. */
  async page(listing: Listing, pageToken: string | undefined, signal: AbortSignal) {
    const { reader } = this.context
    const { address } = this.subject
    const query = new URLSearchParams({ ...listing.query, ...(pageToken && { pageToken }) })
    const url = `${await this.endpointOf(listing)}${listing.path}?${query.toString()}`
    this.token ??= this.tokenIn(await reader.readData(address, [CLIENT_CONFIG]))
    let reply = await this.get(url, this.token, signal)
    if (reply.status === 401) {
      // A wait can outlast a token.
      const lookup = { address, type: CLIENT_CONFIG, arguments: {} }
      this.token = this.tokenIn(await reader.lookUp([lookup]))
      reply = await this.get(url, this.token, signal)
    }
    if (reply.status !== 200) throw new Error(`the API answered with status ${reply.status}`)
    return reply.body
  }

  /** The endpoint never comes from an API response, so the token goes only where the provider sends it. */
  private async endpointOf({ service, host, root }: Listing): Promise<string> {
    const settings = await this.settings()
    const name = `${service}_custom_endpoint`
    const domain = textAt(settings, 'universe_domain') ?? 'googleapis.com'
    const custom =
      textAt(settings, name) ?? textAt(this.context.env, `GOOGLE_${name.toUpperCase()}`)
    return custom ?? `https://${host}.${domain}/${root}`
  }

  private tokenIn([config]: unknown[]): string {
    const token = textAt(config, 'access_token')
    if (token === undefined) throw new Error('the provider gave no access token')
    this.context.addSecret(token)
    return token
  }

  private async get(url: string, token: string, signal: AbortSignal) {
    for (const ms of PAUSES_MS) {
      const reply = await this.getOnce(url, token, signal).catch(() => undefined)
      if (reply && reply.status < 500 && reply.status !== 429) return reply
      await this.context.clock.sleep(ms, signal)
    }
    return this.getOnce(url, token, signal)
  }

  private async getOnce(url: string, token: string, signal: AbortSignal) {
    const reply = await proxiedFetch(this.context.env)(url, {
      headers: { authorization: `Bearer ${token}` },
      redirect: 'error',
      signal: timeLimit(REQUEST_TIMEOUT_MS, signal),
    })
    return { status: reply.status, body: tryParseJson(await reply.text()) }
  }
}
