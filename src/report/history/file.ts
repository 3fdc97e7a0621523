import { createReadStream } from 'node:fs'
import { mkdir, open, stat } from 'node:fs/promises'
import path from 'node:path'
import { codeOf } from '../../support/errors.js'
import type { HistoryLine } from './format.js'
import { parsePieces, type Skipped } from './parse.js'

/** Gives each run of a file to `visit`, and keeps none. */
export async function readHistory(
  file: string,
  visit: (run: HistoryLine) => void,
  signal?: AbortSignal,
): Promise<Skipped> {
  const skipped = { newer: 0, unreadable: 0 }
  for await (const piece of parsePieces(createReadStream(file, { encoding: 'utf8', signal }))) {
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
    const { buffer: last } = await handle.read(Buffer.from('\n'), 0, 1, Math.max(0, size - 1))
    const isTorn = size > 0 && last.toString() !== '\n'
    await handle.appendFile(`${isTorn ? '\n' : ''}${JSON.stringify(line)}\n`)
  } finally {
    await handle.close()
  }
}
