// The upload half of the artifact service, as `@actions/artifact` speaks it. That library cannot be
// used: it sends a field that act rejects, and it extracts what it downloads.
import { toCamelCaseKeys } from 'es-toolkit/object'
import { z } from 'zod'
import { CacheError, Http, httpUrl, withRetry } from '../journal/actions-cache/http.js'
import { isEnterpriseServer, twirpReply } from '../journal/actions-cache/protocols.js'
import { input } from '../messages/inputs.js'
import type { Clock } from '../support/clock.js'
import { sha256 } from '../support/digest.js'
import { UserError } from '../support/errors.js'
import { textAt, tryParseJson } from '../support/json.js'
import { proxiedFetch } from '../support/proxy.js'
import { timeLimit } from '../support/signals.js'

const SERVICE = '/twirp/github.actions.results.api.v1.ArtifactService'
const BLOCK_BYTES = 8 * 2 ** 20
const REQUEST_LIMIT_MS = 120_000

const created = twirpReply({ signedUploadUrl: httpUrl })
const done = twirpReply({})
const listed = z.preprocess(
  (reply) => toCamelCaseKeys(reply),
  z.object({
    artifacts: z
      .array(z.object({ workflowRunBackendId: z.string(), workflowJobRunBackendId: z.string() }))
      .default([]),
  }),
)

/** The artifacts of this job's own run. Its methods reject with a `CacheError`. */
export class OwnArtifacts {
  private readonly http: Http
  private readonly url: string
  private readonly job: Record<string, string>

  /** Throws if the job has no artifact service. `env` is the step's own, with its credential. */
  constructor(
    env: NodeJS.ProcessEnv,
    private readonly clock: Clock,
    private readonly cancel: AbortSignal,
  ) {
    const { ACTIONS_RUNTIME_TOKEN: token = '', ACTIONS_RESULTS_URL: url } = env
    const claims = tryParseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString())
    const [, run, job] =
      /(?:^| )Actions\.Results:([^: ]+):([^: ]+)/.exec(textAt(claims, 'scp') ?? '') ?? []
    const { data: service } = httpUrl.safeParse(url)
    if (!run || !job || !service) {
      const where = isEnterpriseServer(env) ? 'Enterprise Server lacks' : 'only an action is given'
      throw new UserError(
        `${input('plan-store', 'artifact')} needs GitHub's artifact service, which ${where}. ` +
          `Use ${input('plan-file')}, or under act, give it --artifact-server-path.`,
      )
    }
    this.http = new Http(proxiedFetch(env), token)
    this.url = service
    this.job = { workflow_run_backend_id: run, workflow_job_run_backend_id: job }
  }

  /** Rejects with `KeyTaken` if the run has an artifact of that name. */
  async upload(name: string, zip: Buffer): Promise<void> {
    const reserved = await this.call('CreateArtifact', { name, version: 4 }, created)
    if (!reserved.ok) throw new CacheError('refused the artifact')
    // Upload in blocks, because act does not store anything else.
    const put = (query: string, body: Buffer) =>
      this.send((signal) => this.http.put(`${reserved.signedUploadUrl}&${query}`, body, signal))
    let list = ''
    for (let from = 0; from < zip.length; from += BLOCK_BYTES) {
      // Every block's ID must have the same length.
      const id = btoa(String(from).padStart(12, '0'))
      await put(
        `comp=block&blockid=${encodeURIComponent(id)}`,
        zip.subarray(from, from + BLOCK_BYTES),
      )
      list += `<Latest>${id}</Latest>`
    }
    await put(
      'comp=blocklist',
      Buffer.from(`<?xml version="1.0" encoding="utf-8"?><BlockList>${list}</BlockList>`),
    )
    const facts = { name, size: String(zip.length), hash: `sha256:${sha256(zip)}` }
    const finalized = await this.call('FinalizeArtifact', facts, done)
    if (!finalized.ok) throw new CacheError('refused the artifact')
  }

  async remove(name: string): Promise<void> {
    const { artifacts } = await this.call('ListArtifacts', { name_filter: name }, listed)
    for (const { workflowRunBackendId: run, workflowJobRunBackendId: job } of artifacts) {
      const owner = { workflow_run_backend_id: run, workflow_job_run_backend_id: job }
      await this.call('DeleteArtifact', { ...owner, name }, done)
    }
  }

  private call<T>(method: string, input: object, schema: z.ZodType<T>): Promise<T> {
    const { href } = new URL(`${SERVICE}/${method}`, this.url)
    const body = JSON.stringify({ ...this.job, ...input })
    return this.send((signal) => this.http.call(href, { method: 'POST', body, signal }, schema))
  }

  private send<T>(request: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return withRetry(this.clock, this.cancel, () =>
      request(timeLimit(REQUEST_LIMIT_MS, this.cancel)),
    )
  }
}
