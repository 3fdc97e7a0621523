import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { createClassifier } from '../diagnose/classify.js'
import { readLines } from '../diagnose/log/lines.js'
import { LogReader } from '../diagnose/log/reader.js'
import type { Classifier } from '../diagnose/types.js'
import { loadUserRules } from '../settings/rules-file.js'
import { codeOf } from '../support/errors.js'
import { keepWholeHeapSmall } from '../support/memory.js'
import { cannotRead } from './cannot-read.js'
import { jsonFormat, textFormat, type Format } from './explain-format.js'

/** The first bytes of gzip, zip, zstd and xz. */
const ARCHIVE = /^(?:1f8b|504b0304|28b52ffd|fd377a58)/

/** Classifies each failure in a saved log. Nothing is kept, so the log can be of any size. */
export async function explain(file: string, json: boolean, rules?: string): Promise<void> {
  keepWholeHeapSmall()
  const classify = createClassifier(await loadUserRules({ root: process.cwd(), rules }))
  const report = render(linesOf(file), classify, json ? jsonFormat : textFormat)
  await pipeline(report, process.stdout, { end: false }).catch((error: unknown) => {
    // Whoever was reading, such as `head`, has seen enough.
    if (codeOf(error) !== 'EPIPE') throw error
  })
}

async function* render(log: AsyncIterable<string[]>, classify: Classifier, format: Format) {
  const ready: string[] = []
  let count = 0
  const reader = new LogReader((entry) => {
    ready.push(format.failure(entry, classify(entry.diagnostic, entry.circumstances), count++))
  })
  for await (const lines of log) {
    for (const line of lines) reader.push(line)
    if (ready.length > 0) yield ready.splice(0).join('')
  }
  reader.end()
  yield ready.join('') + format.end(count)
}

async function* linesOf(file: string): AsyncGenerator<string[]> {
  try {
    yield* readLines(unlessArchive(file === '-' ? process.stdin : createReadStream(file)))
  } catch (error) {
    cannotRead(file === '-' ? 'standard input' : file, error)
  }
}

async function* unlessArchive(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let isFirst = true
  for await (const chunk of chunks) {
    if (isFirst && ARCHIVE.test(chunk.toString('hex', 0, 4))) {
      throw new Error('it is compressed, or a plan file. Give the text of the log')
    }
    isFirst = false
    yield chunk
  }
}
