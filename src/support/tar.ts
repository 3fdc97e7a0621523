import { gunzipSync } from 'node:zlib'

const BLOCK = 512
const MOST_BYTES = 128 * 2 ** 20

/** The regular files in a gzipped tar, by path. Throws if it is not one. */
export function untar(packed: Uint8Array): Map<string, Buffer> {
  const tar = gunzipSync(packed, { maxOutputLength: MOST_BYTES })
  const text = (start: number, length: number) =>
    tar.toString('utf8', start, start + length).replace(/\0.*/s, '')
  const files = new Map<string, Buffer>()
  /** A path that does not fit in a header is in an entry of its own, just before that header. */
  let longPath: string | undefined
  for (let at = 0; tar[at];) {
    const [size, type] = [Number.parseInt(text(at + 124, 12), 8), text(at + 156, 1)]
    const start = at + BLOCK
    if (!(size >= 0 && start + size <= tar.length)) throw new Error('the archive is damaged')
    const prefix = text(at + 257, 6) === 'ustar' ? text(at + 345, 155) : ''
    const name = longPath ?? (prefix && `${prefix}/`) + text(at, 100)
    if (type === '0' || type === '') files.set(name, tar.subarray(start, start + size))
    if (type === 'x') longPath = /^\d+ path=(.*)$/m.exec(text(start, size))?.[1]
    else longPath = type === 'L' ? text(start, size) : undefined
    at = start + Math.ceil(size / BLOCK) * BLOCK
  }
  return files
}
