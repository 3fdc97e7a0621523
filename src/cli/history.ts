import { createReadStream } from 'node:fs'
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import type { Trends } from '../record/record.js'
import { readHistory } from '../report/history/file.js'
import { LatestRuns } from '../report/history/latest-runs.js'
import { renderHistory } from '../report/history/section.js'
import { STEP_SUMMARY_BYTES } from '../report/summary/summary.js'
import { inert } from '../report/text.js'
import { codeOf, messageOf, UserError } from '../support/errors.js'
import { keepYoungHeapSmall } from '../support/memory.js'
import { plural } from '../support/text.js'

interface Streams {
  stdout: Pick<NodeJS.WritableStream, 'write'>
  stderr: Pick<NodeJS.WritableStream, 'write'>
}

const MOST_MEGABYTES = 250

/** Merges flake histories into one ranked report, in Markdown or JSON. */
export async function history(
  { files, json }: { files: readonly string[]; json: boolean },
  { stdout, stderr }: Streams,
): Promise<void> {
  if (files.length === 0) throw new UserError('Give one or more history files.')
  const warn = (text: string) => stderr.write(`tf-recover: ${inert(text)}\n`)
  keepYoungHeapSmall()
  const trends = await merge(files, warn)
  stdout.write(
    json
      ? `${JSON.stringify(trends, null, 2).replaceAll('##[', '##\\u005b')}\n`
      : inert(renderHistory(trends, STEP_SUMMARY_BYTES)),
  )
}

async function merge(files: readonly string[], warn: (text: string) => void): Promise<Trends> {
  const latest = new LatestRuns(MOST_MEGABYTES)
  const sources: string[] = []
  let folder: string | undefined

  /** A history may be read twice, which a pipe cannot be. */
  async function rereadable(file: string): Promise<string> {
    if ((await stat(file)).isFile()) return file
    folder ??= await mkdtemp(path.join(tmpdir(), 'tf-recover-history-'))
    const copy = path.join(folder, String(sources.length))
    await writeFile(copy, createReadStream(file))
    return copy
  }

  try {
    for (const file of files) {
      const source = await rereadable(file).catch(cannotRead(file))
      sources.push(source)
      const reading = readHistory(source, (run) => latest.add(run))
      const { newer, unreadable } = await reading.catch(cannotRead(file))
      if (newer > 0)
        warn(`${file}: skipped ${plural(newer, 'line')} of a newer version. Upgrade tf-recover.`)
      if (unreadable > 0)
        warn(`${file}: skipped ${plural(unreadable, 'line')} that could not be read.`)
    }
    return await latest.trends(async (visit) => {
      for (const source of sources) await readHistory(source, visit).catch(cannotRead(source))
    })
  } finally {
    if (folder !== undefined) await rm(folder, { recursive: true, force: true })
  }
}

function cannotRead(file: string): (error: unknown) => never {
  return (error) => {
    const why = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)
    throw new UserError(`Cannot read ${file}: ${why}.`)
  }
}
