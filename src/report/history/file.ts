import { createReadStream } from 'node:fs'
import { mkdir, open, stat } from 'node:fs/promises'
import path from 'node:path'
import { decodeStream, encodingOf } from '../../support/encoding.js'
import { codeOf } from '../../support/errors.js'
import type { HistoryLine } from './format.js'
import { parsePieces, type Skipped } from './parse.js'

const MARK_BYTES = 3

/** Gives each run of a file to `visit`, and keeps none. */
export async function readHistory(
  file: string,
  visit: (run: HistoryLine) => void,
  signal?: AbortSignal,
): Promise<Skipped> {
  const skipped = { newer: 0, unreadable: 0 }
  for await (const piece of parsePieces(decodeStream(createReadStream(file, { signal })))) {
    for (const run of piece.runs) visit(run)
    skipped.newer += piece.newer
    skipped.unreadable += piece.unreadable
  }
  return skipped
}

/** Whether there is a history yet. A pipe or a device is refused, since it may never end. */
export async function hasHistory(file: string): Promise<boolean> {
  try {
    if ((await stat(file)).isFile()) return true
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false
    throw error
  }
  throw new Error('it is not a regular file')
}

/** The file is never rewritten: each line is one append, so that writers need no lock. */
export async function appendRun(file: string, line: HistoryLine): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true })
  const handle = await open(file, 'a+')
  try {
    const { size } = await handle.stat()
    const read = async (position: number, length: number) => {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position)
      return buffer.subarray(0, bytesRead)
    }
    const encoding = encodingOf(await read(0, MARK_BYTES))
    const encode = (text: string) =>
      encoding === 'utf-16be' ? Buffer.from(text, 'utf-16le').swap16() : Buffer.from(text, encoding)
    const lineEnd = encode('\n')
    // Pad a truncated UTF-16 file to a whole character, or all that follows would be garbled.
    const padding = Buffer.alloc(size % lineEnd.length)
    const last = await read(Math.max(0, size - lineEnd.length), lineEnd.length)
    const isTorn = size > 0 && (padding.length > 0 || !last.equals(lineEnd))
    const text = `${isTorn ? '\n' : ''}${JSON.stringify(line)}\n`
    await handle.appendFile(Buffer.concat([padding, encode(text)]))
  } finally {
    await handle.close()
  }
}
