// The batches of all of a repository's jobs form one numbered log. Each cache entry holds one
// batch, and an index that says which entry has the last write of each stack.
//
// The service gives a key to one writer only. A job that is refused a number merges that entry's
// index, and tries the next number. The number's owner may die before it uploads, so others skip it
// after `PASS_AFTER_MS`. In return, a job trusts its own entry only if the upload took less than
// `LEASE_MS`. So every index includes every write that was acknowledged before it.
import { z } from 'zod'
import type { Clock } from '../../support/clock.js'
import { tryParseJson } from '../../support/json.js'
import { onAbort, timeLimit } from '../../support/signals.js'
import { CacheError, KeyTaken, tooLate, unintelligible, Unreadable, withRetry } from './http.js'
import type { Match, Protocol } from './protocols.js'

const PREFIX = 'tf-recover-journal-batch-'
const [LEASE_MS, PASS_AFTER_MS, POLL_MS] = [3000, 4000, 250]
/** Short enough to leave the caller time to write an unbatched entry instead. */
const GIVE_UP_MS = 6000
/** A service that notes creation in whole seconds may answer with the older of two entries. */
const TIE_MS = 1000
const MOST_STEPS_BACK = 4
/** Older writes leave the index, to bound its size. The service drops entries unused for 7 days. */
const INDEXED_MS = 30 * 24 * 3_600_000

export interface Member {
  stack: string
  stamp: number
  bytes: Buffer
}

const count = z.int().min(0)
const line = z.object({ stack: z.string(), stamp: count, number: count })
const content = z.object({
  index: z.array(line).transform((lines) => new Map(lines.map((one) => [one.stack, one]))),
  batch: z.array(z.object({ stack: z.string(), stamp: count, bytes: z.base64() })),
})

/** Says that the entry with this `number` has a stack's write with this `stamp`. */
export type Line = z.infer<typeof line>
type Content = z.infer<typeof content>
type Index = Content['index']

/** The last dash keeps one key from being the prefix of another. */
const keyOf = (number: number) => `${PREFIX}${number}-`

export class BatchLog {
  /** By key. Undefined stands for an entry that is damaged. */
  private readonly downloads = new Map<string, Promise<Content | undefined>>()

  constructor(
    private readonly protocol: Protocol,
    private readonly clock: Clock,
  ) {}

  /** The newest entry's number and index. A damaged entry is skipped, losing only its batch. */
  async newest(signal: AbortSignal): Promise<{ number: number; index: Index }> {
    const match = await this.find(PREFIX, signal)
    const number = Number(/^\d{1,14}(?=-$)/.exec(match?.key.slice(PREFIX.length) ?? '')?.[0] ?? 0)
    let found = match && (await this.load(match, signal))
    for (let back = 1; !found && back < number && back <= MOST_STEPS_BACK; back++) {
      const older = await this.find(keyOf(number - back), signal)
      found = older && (await this.load(older, signal))
    }
    return { number, index: found?.index ?? new Map<string, Line>() }
  }

  /** Resolves to undefined if the service has dropped that entry. */
  async bytesAt({ stack, stamp, number }: Line, signal: AbortSignal): Promise<Buffer | undefined> {
    const match = await this.find(keyOf(number), signal)
    if (!match) return undefined
    const found = await this.load(match, signal)
    const member = found?.batch.find((one) => one.stack === stack && one.stamp === stamp)
    if (!member) throw new CacheError('holds a damaged entry for this stack')
    return Buffer.from(member.bytes, 'base64')
  }

  /** Appends a batch, and resolves to whether readers find it. Under contention they may not. */
  async append(members: Member[], signal: AbortSignal): Promise<boolean> {
    const deadline = this.clock.now() + GIVE_UP_MS
    do {
      const add = () => this.add(members, deadline, signal)
      if (!(await withRetry(this.clock, signal, add))) continue
      if (await this.isFound(members, signal)) return true
      await this.clock.sleep(TIE_MS, signal)
      if (await this.isFound(members, signal)) return true
    } while (this.clock.now() < deadline)
    return false
  }

  private async isFound(members: Member[], signal: AbortSignal): Promise<boolean> {
    const { index } = await this.newest(signal)
    return members.every(({ stack, stamp }) => (index.get(stack)?.stamp ?? -1) >= stamp)
  }

  /** Resolves to true if the upload ended within its lease, so that no job has skipped it. */
  private async add(members: Member[], deadline: number, signal: AbortSignal): Promise<boolean> {
    const last = await this.newest(signal)
    const batch = members.map((one) => ({ ...one, bytes: one.bytes.toString('base64') }))
    let lines = [...last.index.values()]
    for (let number = last.number + 1; this.clock.now() < deadline; number++) {
      const start = this.clock.now()
      const index = latestOf([
        ...lines.filter(({ stamp }) => stamp > start - INDEXED_MS),
        ...members.map(({ stack, stamp }) => ({ stack, stamp, number })),
      ])
      const bytes = Buffer.from(JSON.stringify({ index: [...index.values()], batch }))
      const lease = timeLimit(LEASE_MS, signal)
      try {
        await this.protocol.upload(keyOf(number), bytes, lease)
        this.downloads.set(keyOf(number), Promise.resolve({ index, batch }))
        return this.clock.now() - start < LEASE_MS
      } catch (error) {
        if (lease.aborted && !signal.aborted) return false
        if (!(error instanceof KeyTaken)) throw error
      }
      lines = [...lines, ...((await this.waitFor(number, signal))?.index.values() ?? [])]
    }
    return false
  }

  /** Waits for another job's entry. Undefined if it is damaged, or that job's lease has expired. */
  private async waitFor(number: number, signal: AbortSignal): Promise<Content | undefined> {
    const end = this.clock.now() + PASS_AFTER_MS
    for (;;) {
      const isLast = this.clock.now() >= end
      const match = await this.find(keyOf(number), signal)
      if (match) return this.load(match, signal)
      if (isLast) return undefined
      await this.clock.sleep(POLL_MS, signal)
    }
  }

  private async find(prefix: string, signal: AbortSignal): Promise<Match | undefined> {
    const match = await withRetry(this.clock, signal, () => this.protocol.find(prefix, signal))
    if (match && !match.key.startsWith(prefix)) throw unintelligible()
    return match
  }

  /** Downloads an entry once, however many stacks ask for it. */
  private async load(match: Match, signal: AbortSignal): Promise<Content | undefined> {
    const shared = this.downloads.get(match.key)
    // If the caller that began the download gives up, start it again.
    if (shared)
      return unlessAborted(
        shared.catch(() => this.load(match, signal)),
        signal,
      )
    const download = withRetry(this.clock, signal, () => match.download(signal)).then(
      (bytes) => content.safeParse(tryParseJson(bytes.toString())).data,
      (error: unknown) => {
        if (error instanceof Unreadable) return undefined
        this.downloads.delete(match.key)
        throw error
      },
    )
    this.downloads.set(match.key, download)
    return download
  }
}

function latestOf(lines: Line[]): Index {
  return new Map(lines.toSorted((a, b) => a.stamp - b.stamp).map((one) => [one.stack, one]))
}

/** Rejects when `signal` aborts, without cancelling `work`, which other callers share. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(tooLate()))
    void work.then(resolve, reject).finally(stopListening)
  })
}
