import { createReadStream } from 'node:fs'
import { stat, writeFile } from 'node:fs/promises'
import type { Trends } from '../record/record.js'
import { readHistory } from '../report/history/file.js'
import { LatestRuns } from '../report/history/latest-runs.js'
import { renderHistory } from '../report/summary/history.js'
import { STEP_SUMMARY_BYTES } from '../report/summary/summary.js'
import { inert } from '../report/text.js'
import { UserError } from '../support/errors.js'
import { keepYoungHeapSmall } from '../support/memory.js'
import { Scratch } from '../support/scratch.js'
import { plural } from '../support/text.js'
import { cannotRead } from './cannot-read.js'

const MOST_MEGABYTES = 250

/** Merges flake histories into one ranked report, in Markdown or JSON. */
export async function history(
  { files, json }: { files: readonly string[]; json: boolean },
  { stdout, stderr }: Record<'stdout' | 'stderr', Pick<NodeJS.WritableStream, 'write'>>,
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
  let scratch: Scratch | undefined
  try {
    for (const file of files) {
      try {
        // A history may be read twice, which a pipe cannot be.
        const source = (await stat(file)).isFile()
          ? file
          : (scratch ??= Scratch.create()).file('pipe')
        if (source !== file) await writeFile(source, createReadStream(file))
        sources.push(source)
        const { newer, unreadable } = await readHistory(source, (run) => latest.add(run))
        const skipped = (count: number) => `${file}: skipped ${plural(count, 'line')}`
        if (newer > 0) warn(`${skipped(newer)} of a newer version. Upgrade tf-recover.`)
        if (unreadable > 0) warn(`${skipped(unreadable)} that could not be read.`)
      } catch (error) {
        cannotRead(file, error)
      }
    }
    return await latest.trends(async (visit) => {
      for (const source of sources) {
        await readHistory(source, visit).catch((error: unknown) => cannotRead(source, error))
      }
    })
  } finally {
    scratch?.dispose()
  }
}
