// What Helm renders a release from, but leaves out of its record. The journal keeps a digest of it.
import { sortBy } from 'es-toolkit/array'
import { sha256, shortDigest } from '../../support/digest.js'
import { textAt } from '../../support/json.js'
import type { Inputs } from '../platform.js'
import type { LocalChart } from './local-chart.js'

/** The record has no subcharts, and it has the other files only as merged with theirs. */
export const UNRECORDED = /^(charts\/|(Chart|values|requirements)\.yaml$)/
/** These have the time of their writing, and Helm renders nothing from them. */
export const LOCK_FILE = /(^|\/)(Chart|requirements)\.lock$/

/** Undefined for a local chart with no subcharts, since the record has all of it. */
export function unrecordedInputs(values: unknown, chart?: LocalChart): Inputs | undefined {
  if (!chart) {
    const texts = ['repository', 'chart'].map((name) => textAt(values, name) ?? '')
    return { digest: shortDigest(JSON.stringify(texts)), changedAt: 0, texts }
  }
  const files = [...chart.files].filter(([name]) => UNRECORDED.test(name) && !LOCK_FILE.test(name))
  if (!files.some(([name]) => name.startsWith('charts/'))) return undefined
  const digests = sortBy(files, [0]).map(([name, data]) => [name, sha256(data)])
  const texts = files.map(([, data]) => data.toString())
  return { digest: shortDigest(JSON.stringify(digests)), changedAt: chart.changedAt, texts }
}
