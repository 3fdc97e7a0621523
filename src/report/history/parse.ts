import { z } from 'zod'
import { tryParseJson } from '../../support/json.js'
import { HISTORY_VERSION, historyLine, type HistoryLine } from './format.js'

export interface Skipped {
  /** How many lines a later tf-recover wrote. */
  newer: number
  /** How many lines are torn, too long, or no history at all. */
  unreadable: number
}

interface History extends Skipped {
  runs: HistoryLine[]
}

/** In characters. The longest that tf-recover writes are a small part of this. */
const LONGEST_RUN = 4_000_000
const RUN_START = '{"version":'

const newerLine = z.object({ version: z.number().gt(HISTORY_VERSION) })

/** Parses a history. A bad line is counted and skipped. */
export function parseHistory(text: string): History {
  const history: History = { runs: [], newer: 0, unreadable: 0 }
  const lines = text.split(/[\r\n]/).filter((line) => line.trim() !== '')
  for (const json of lines.flatMap(parseLine)) {
    const data = json === undefined ? undefined : historyLine.safeParse(json).data
    if (data) history.runs.push(data)
    else if (json !== undefined && newerLine.safeParse(json).success) history.newer++
    else history.unreadable++
  }
  return history
}

/** Parses a history piece by piece, never holding much more than the longest run. */
export async function* parsePieces(chunks: AsyncIterable<string>): AsyncGenerator<History> {
  let held = ''
  /** True while skipping the rest of an overlong run, which has already been counted. */
  let isSkipping = false
  for await (let chunk of chunks) {
    if (isSkipping) {
      chunk = held + chunk
      const next = chunk.search(/[\r\n]|\{"version":/)
      isSkipping = next < 0
      held = isSkipping ? chunk.slice(-RUN_START.length) : ''
      if (isSkipping) continue
      chunk = chunk.slice(next)
    }
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1
    if (end > 0) yield parseHistory(held + chunk.slice(0, end))
    held = end > 0 ? chunk.slice(end) : held + chunk
    if (held.length <= LONGEST_RUN) continue
    // Runs may be joined with no line end.
    const last = held.lastIndexOf(RUN_START)
    if (last > 0) {
      yield parseHistory(held.slice(0, last))
      held = held.slice(last)
    } else {
      const isNewer = Number(/^\s*\{\s*"version":\s*(\d+)/.exec(held)?.[1]) > HISTORY_VERSION
      yield { runs: [], newer: Number(isNewer), unreadable: Number(!isNewer) }
      held = held.slice(-RUN_START.length)
      isSkipping = true
    }
  }
  if (!isSkipping) yield parseHistory(held)
}

/** Parses a line. It has several runs if a writer died or files were joined with no newline. */
function parseLine(line: string): unknown[] {
  // Failing to parse is slow, and a file that is no history has many lines.
  if (!line.includes('"version"')) return [undefined]
  const text = line.trim()
  const whole = tryParseJson(text)
  return whole === undefined ? text.split(/(?=\{"version":)/).map(tryParseJson) : [whole]
}
