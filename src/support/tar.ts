import { gunzipSync } from 'node:zlib'
import { Parser } from 'tar/parse'
import type { ReadEntry } from 'tar/read-entry'

const MOST_BYTES = 128 * 2 ** 20

/** The regular files in a gzipped tar. Throws if it is not one. */
export function untar(packed: Uint8Array) {
  const files: { path: string; data: Buffer; modifiedAt: number }[] = []
  const onReadEntry = (entry: ReadEntry) => {
    const chunks: Buffer[] = []
    const about = { path: entry.path, modifiedAt: entry.mtime?.getTime() ?? 0 }
    entry.on(
      'end',
      () => entry.type === 'File' && files.push({ ...about, data: Buffer.concat(chunks) }),
    )
    entry.on('data', (chunk) => chunks.push(chunk))
  }
  // The parser is synchronous, and with no listener for errors it throws them.
  new Parser({ strict: true, onReadEntry }).end(gunzipSync(packed, { maxOutputLength: MOST_BYTES }))
  return files
}
