import { randomBytes } from 'node:crypto'
import type { Clock } from '../../support/clock.js'
import { unintelligible, withRetry } from './http.js'
import type { Match, Protocol } from './protocols.js'

export interface Newest extends Match {
  stamp: number
}

/**
 * The cache entries under one prefix, of which only the newest counts. An entry cannot be changed,
 * so each has a key of its own: the prefix, the writer's stamp, and a random part.
 */
export class Series {
  private readonly prefix: string
  private newestKey: string | undefined
  private notBefore = -Infinity

  constructor(
    name: string,
    private readonly protocol: Protocol,
    private readonly clock: Clock,
    /** How far apart two entries must be created for the service to tell which is the newer. */
    private readonly apartMs: number,
  ) {
    this.prefix = `tf-recover-journal-${name}-`
  }

  async newest(signal: AbortSignal): Promise<Newest | undefined> {
    const match = await withRetry(this.clock, signal, () => this.protocol.find(this.prefix, signal))
    if (!match) return undefined
    const { key } = match
    if (!key.startsWith(this.prefix)) throw unintelligible()
    // Another process may have just created this entry, so wait before adding the next.
    if (key !== this.newestKey) this.notBefore = this.clock.now() + this.apartMs
    this.newestKey = key
    return {
      key,
      stamp: Number(/^\d{1,15}(?=-)/.exec(key.slice(this.prefix.length))?.[0] ?? 0),
      download: (signal) => withRetry(this.clock, signal, () => match.download(signal)),
    }
  }

  async add(stamp: number, bytes: Buffer, signal: AbortSignal): Promise<void> {
    const wait = Math.min(this.notBefore - this.clock.now(), this.apartMs)
    if (wait > 0) await this.clock.sleep(wait, signal)
    try {
      await withRetry(this.clock, signal, async () => {
        // Use a new key for each try: a failed one may have left its key reserved.
        const key = `${this.prefix}${stamp}-${randomBytes(6).toString('hex')}`
        await this.protocol.upload(key, bytes, signal)
        this.newestKey = key
      })
    } finally {
      this.notBefore = this.clock.now() + this.apartMs
    }
  }
}
