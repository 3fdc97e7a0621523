import { decodeStream } from '../../support/encoding.js'

/** The longest line that is read whole, in characters. The rest of a longer one is dropped. */
export const LINE_LIMIT = 1_048_576

/**
 * Decodes a log and splits it at LF, CRLF or CR. Yields the lines of each chunk together.
 * `node:readline` would hold an endless line whole.
 */
export async function* readLines(
  chunks: AsyncIterable<Uint8Array>,
  /** If this is given, the first lines are not buffered to detect the encoding. */
  encoding?: 'utf-8',
): AsyncGenerator<string[]> {
  let partial = ''
  let afterCr = false
  for await (const chunk of decodeStream(chunks, encoding)) {
    const text: string = afterCr && chunk.startsWith('\n') ? chunk.slice(1) : chunk
    if (chunk !== '') afterCr = chunk.endsWith('\r')
    const [first = '', ...lines] = text.split(/\r{0,2}\n|\r/)
    partial += first.slice(0, LINE_LIMIT - partial.length)
    const last = lines.pop()
    if (last === undefined) continue
    yield [partial, ...lines]
    partial = last.slice(0, LINE_LIMIT)
  }
  if (partial !== '') yield [partial]
}
