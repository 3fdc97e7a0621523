// Decodes bytes as text: by their byte order mark, or as UTF-8 if they have none.
import { readFileSync } from 'node:fs'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** How many bytes of a stream are buffered to detect its encoding. */
const START_BYTES = 32

export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes)

export const readText = (file: string): string => decodeText(readFileSync(file))

/** The encoding of a text that starts with these bytes. Throws for one that would be misread. */
export function encodingOf(start: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (/(?:[^\0]\0){4}/.test(decodeText(start.subarray(0, START_BYTES)))) {
    throw new Error('it is UTF-16 with no byte order mark. Save it as UTF-8')
  }
  return getBOMEncoding(start) ?? 'utf-8'
}

/** A stream's text, piece by piece. Given an `encoding`, nothing is held back. */
export async function* decodeStream(
  chunks: AsyncIterable<Uint8Array>,
  encoding?: 'utf-8',
): AsyncGenerator<string> {
  let decoder = encoding && new TextDecoder(encoding)
  let held: Uint8Array = Buffer.alloc(0)
  for await (const chunk of chunks) {
    held = decoder ? chunk : Buffer.concat([held, chunk])
    if (held.length >= START_BYTES) decoder ??= new TextDecoder(encodingOf(held))
    if (decoder) yield decoder.decode(held, { stream: true })
  }
  yield decoder ? decoder.decode() : new TextDecoder(encodingOf(held)).decode(held)
}
