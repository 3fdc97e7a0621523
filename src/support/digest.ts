import { createHash } from 'node:crypto'

export const sha256 = (content: string | Uint8Array) =>
  createHash('sha256').update(content).digest('hex')

/** A short stand-in for a user's text, for names and markers where the text would be unsafe. */
export const shortDigest = (text: string) => sha256(text).slice(0, 16)
