/** The largest size of one stack's entry. A larger entry is neither written nor read. */
export const MOST_BYTES = 32 * 1024 * 1024

/**
 * Keeps the newest entry of each stack, as bytes that it never looks into. `stack` is made of
 * lower-case letters and digits. A call that fails rejects with the cause in one sentence, which
 * holds no credential. Calls for different stacks may overlap; writes for one stack never do.
 */
export interface JournalStore {
  /** The store's name in messages, such as "the Actions cache". */
  readonly name: string
  /** Resolves to undefined if the stack has no entry. */
  read(stack: string, signal: AbortSignal): Promise<Buffer | undefined>
  /** Resolves once a run on another machine would read these bytes. */
  write(stack: string, bytes: Buffer, signal: AbortSignal): Promise<void>
}
