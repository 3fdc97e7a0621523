// The journals of all the stacks of one step, in one store.
import { createHash } from 'node:crypto'

import { input, term } from '../messages/inputs.js'
import { decrypt, encrypt, prepareKey, sealedAs } from '../terraform/envelope.js'
import { parseJournal, type Job, type Journal } from './format.js'
import { MOST_BYTES, type JournalStore } from './store.js'

/** What a run needs to know of its journals. It holds no credential. */
export interface JournalFacts {
  /** Such as "the Actions cache". */
  storeName: string
  /** If true, an entry is known to come from a run that had the passphrase. */
  isEncrypted: boolean
  /** Local state is lost with the runner, so a journal of it would only mislead the next run. */
  skipsLocalState: boolean
  job?: Job
  /** The URL of this repository's workflow runs, to which a run's ID is appended. */
  runsUrl?: string
}

/** A failed call rejects with its cause, worded as a clause for a longer message. */
export interface Journals {
  readonly facts: JournalFacts
  /** Resolves to undefined if the stack has no journal. */
  read(stack: string, signal: AbortSignal): Promise<Journal | undefined>
  write(journal: Journal, signal: AbortSignal): Promise<void>
  /** When GitHub says that a job ended; undefined if it has not. */
  endOfJob(id: string, signal: AbortSignal): Promise<number | undefined>
}

export class StoredJournals implements Journals {
  readonly facts: JournalFacts
  /** Deriving a key takes a third of a second, so a repository's journals share one salt. */
  private readonly salt: Buffer

  constructor(
    private readonly store: JournalStore,
    private readonly passphrase: string | undefined,
    facts: Omit<JournalFacts, 'storeName' | 'isEncrypted'>,
    readonly endOfJob: Journals['endOfJob'],
  ) {
    this.facts = { ...facts, storeName: store.name, isEncrypted: passphrase !== undefined }
    const hash = createHash('sha256').update(`journal ${facts.runsUrl ?? ''}`)
    this.salt = hash.digest().subarray(0, 16)
    if (passphrase !== undefined) prepareKey(passphrase, this.salt)
  }

  async read(stack: string, signal: AbortSignal): Promise<Journal | undefined> {
    const { passphrase } = this
    const bytes = await this.store.read(stack, signal)
    if (!bytes) return undefined
    const isEncrypted = sealedAs(bytes) === 'journal'
    if (passphrase === undefined) {
      if (isEncrypted)
        throw new Error(
          `it is encrypted, and this ${term('step')} has no ${input('state-passphrase')}`,
        )
      const journal = parseJournal(bytes.toString(), stack)
      return { ...journal, runs: journal.runs.map(withoutTrusted) }
    }
    if (!isEncrypted)
      throw new Error(`it is damaged, or was written without this ${term('step')}'s passphrase`)
    const plain = await decrypt('journal', bytes, passphrase, stack).catch(() => {
      throw new Error('it is damaged, or was written with another passphrase or a newer release')
    })
    return parseJournal(plain.toString(), stack)
  }

  async write(journal: Journal, signal: AbortSignal): Promise<void> {
    const { passphrase } = this
    const bytesOf = (runs: Journal['runs']) => Buffer.from(JSON.stringify({ ...journal, runs }))
    const whole = passphrase === undefined ? undefined : bytesOf(journal.runs)
    const fits = whole !== undefined && whole.length < MOST_BYTES - ENVELOPE_BYTES
    const plain = fits ? whole : bytesOf(journal.runs.map(withoutTrusted))
    const bytes = passphrase ? await encrypt('journal', plain, passphrase, this.salt) : plain
    await this.store.write(journal.stack, bytes, signal)
  }
}

const ENVELOPE_BYTES = 1024

/** Drops what only an encrypted journal may have: locks (could be forged) and state (secret). */
function withoutTrusted(run: Journal['runs'][number]): Journal['runs'][number] {
  return { ...run, locks: undefined, unsaved: run.unsaved && {} }
}
