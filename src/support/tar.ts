import { gunzipSync } from 'node:zlib'
import { Parser } from 'tar/parse'
import type { ReadEntry } from 'tar/read-entry'

const MOST_BYTES = 128 * 2 ** 20

/** The regular files in a gzipped tar, by path. Throws if it is not one. */
export function untar(packed: Uint8Array): Map<string, Buffer> {
  const files = new Map<string, Buffer>()
  const onReadEntry = (entry: ReadEntry) => {
    const chunks: Buffer[] = []
    entry.on('end', () => entry.type === 'File' && files.set(entry.path, Buffer.concat(chunks)))
    entry.on('data', (chunk) => chunks.push(chunk))
  }
  // The parser is synchronous, and with no listener for errors it throws them.
  new Parser({ strict: true, onReadEntry }).end(gunzipSync(packed, { maxOutputLength: MOST_BYTES }))
  return files
}
