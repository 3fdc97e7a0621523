/** How many bytes `encodingOf` needs. */
export const SNIFF_BYTES = 64

/**
 * The encoding of a text that starts with these bytes. Windows PowerShell redirects as UTF-16;
 * without a byte-order mark, it shows by the zero byte in each ASCII character.
 * `TextDecoder` must be told the encoding, and libraries such as chardet need the mark.
 */
export function encodingOf(start: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le'
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be'
  const head = start.subarray(0, SNIFF_BYTES)
  const zeros = (parity: number) => head.filter((byte, at) => !byte && at % 2 === parity).length
  if (zeros(1) - zeros(0) > head.length / 4) return 'utf-16le'
  return zeros(0) - zeros(1) > head.length / 4 ? 'utf-16be' : 'utf-8'
}

/** A whole file's text, without its byte-order mark. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes)
}

/** A stream's text, piece by piece, in the given encoding or else the one that its start shows. */
export async function* decodeStream(
  chunks: AsyncIterable<Uint8Array>,
  encoding?: 'utf-8',
): AsyncGenerator<string> {
  let start = Buffer.alloc(0)
  let decoder = encoding && new TextDecoder(encoding)
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true })
      continue
    }
    start = Buffer.concat([start, chunk])
    if (start.length < SNIFF_BYTES) continue
    decoder = new TextDecoder(encodingOf(start))
    yield decoder.decode(start, { stream: true })
  }
  yield decoder ? decoder.decode() : new TextDecoder(encodingOf(start)).decode(start)
}

/** The bytes of a text, with no byte-order mark. */
export function encode(text: string, encoding: ReturnType<typeof encodingOf>): Buffer {
  return encoding === 'utf-16be'
    ? Buffer.from(text, 'utf-16le').swap16()
    : Buffer.from(text, encoding)
}
