// GitHub allows a repository 200 uploads a minute, and a Terragrunt run may have hundreds of stacks.
// So the first 40 writes of any minute each get an entry under their stack's prefix. The others go,
// many at a time, into a log of batches that the whole repository shares, at most 40 times a minute.
//
// A read takes whichever of the two has the higher stamp. A stamp is the time of the write, raised
// above every stamp that the writer has seen, so runners need not agree on the time.
import type { Clock } from '../../support/clock.js'
import { cached } from '../../support/lazy.js'
import { MOST_BYTES, type JournalStore } from '../store.js'
import { BatchLog } from './batch-log.js'
import { Batches } from './batches.js'
import { CacheError } from './http.js'
import { protocolFor, type Protocol } from './protocols.js'
import { Series } from './series.js'

const OWN_UPLOADS_A_MINUTE = 40
const MINUTE_MS = 60_000

/** Undefined where the runner offers no cache. */
export function actionsCache(env: NodeJS.ProcessEnv, clock: Clock): JournalStore | undefined {
  const mode = env.ACTIONS_CACHE_MODE?.trim().toLowerCase()
  const protocol = mode === 'none' ? undefined : protocolFor(env)
  return protocol && new CacheStore(protocol, mode, clock, Boolean(env.ACT))
}

class CacheStore implements JournalStore {
  readonly name = 'the Actions cache'
  private readonly batches: Batches | undefined
  private readonly stacks = new Map<string, Series>()
  private ownUploads: number[] = []
  private highestStamp = 0

  constructor(
    private readonly protocol: Protocol,
    private readonly mode: string | undefined,
    private readonly clock: Clock,
    private readonly isAct: boolean,
  ) {
    // Batches need each key to go to one writer. act does not ensure that, and has no rate limit. A
    // write-only job cannot read the log's index, and so cannot carry it forward.
    if (!isAct && mode !== 'write-only')
      this.batches = new Batches(new BatchLog(protocol, clock), clock)
  }

  async read(stack: string, signal: AbortSignal): Promise<Buffer | undefined> {
    if (this.mode === 'write-only') throw this.forbidden('read')
    const { own, batched } = await this.lookUp(stack, signal)
    if (batched && batched.stamp > (own?.stamp ?? -1))
      return this.batches?.log.bytesAt(batched, signal)
    return own?.download(signal)
  }

  async write(stack: string, bytes: Buffer, signal: AbortSignal): Promise<void> {
    if (this.mode === 'read') throw this.forbidden('written')
    if (bytes.length === 0) throw new CacheError('takes no empty entry')
    if (bytes.length > MOST_BYTES) {
      throw new CacheError(`is not sent an entry larger than ${MOST_BYTES / 2 ** 20} MiB`)
    }
    const mayRead = this.mode !== 'write-only'
    // The new stamp must exceed the stack's last one. If the lookup fails, rely on the clock.
    if (mayRead && !this.stacks.has(stack)) await this.lookUp(stack, signal).catch(() => undefined)

    const now = this.clock.now()
    const stamp = (this.highestStamp = Math.max(Math.floor(now), this.highestStamp + 1))
    this.ownUploads = this.ownUploads.filter((time) => time > now - MINUTE_MS)
    const shouldBatch = this.ownUploads.length >= OWN_UPLOADS_A_MINUTE
    if (shouldBatch && (await this.batches?.write({ stack, stamp, bytes }, signal))) return

    this.ownUploads.push(this.clock.now())
    await this.seriesOf(stack).add(stamp, bytes, signal)
  }

  private async lookUp(stack: string, signal: AbortSignal) {
    const [own, newest] = await Promise.all([
      this.seriesOf(stack).newest(signal),
      this.batches?.log.newest(signal),
    ])
    const batched = newest?.index.get(stack)
    this.highestStamp = Math.max(this.highestStamp, own?.stamp ?? 0, batched?.stamp ?? 0)
    return { own, batched }
  }

  private seriesOf(stack: string): Series {
    // act records creation times in whole seconds, and may return either entry of a tie.
    const apartMs = this.isAct ? 1000 : 0
    return cached(
      this.stacks,
      stack,
      () => new Series(`stack-${stack}`, this.protocol, this.clock, apartMs),
    )
  }

  private forbidden(verb: 'read' | 'written'): CacheError {
    return new CacheError(`cannot be ${verb} by this job, whose cache-mode is "${this.mode ?? ''}"`)
  }
}
