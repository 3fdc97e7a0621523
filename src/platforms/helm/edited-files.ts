// Compares a local chart's files with those in a release's record. Helm records all that is in the
// chart's folder, be it a README or a saved plan, but renders nothing from a file that no template reads.
import { union } from 'es-toolkit/array'
import { NOT_OF_THE_CHART, type LocalChart } from './local-chart.js'
import type { ReleaseRecord } from './record.js'
import { LOCK_FILE, UNRECORDED } from './unrecorded.js'

const LEFT_OUT = [UNRECORDED, LOCK_FILE, NOT_OF_THE_CHART, /^values\.schema\.json$/]
const INSTALLED = /^(templates|crds)\//
/** A subchart may define a template for the chart, and `tpl` makes one of a value. */
const MAY_BE_RENDERED = /(^|\/)(templates\/|values\.yaml$)/

/** `unproven`: a file differs, and the templates read files, but none of them names it. */
export function compareFiles(
  local: LocalChart,
  record: ReleaseRecord,
): 'same' | 'other' | 'unproven' {
  const changed = changedFiles(local, record)
  if (changed.length === 0) return 'same'
  if (changed.some((name) => INSTALLED.test(name))) return 'other'
  const rendered = [...local.files].filter(([name]) => MAY_BE_RENDERED.test(name))
  const text = [...rendered.map(([, data]) => data), JSON.stringify(record.config ?? {})].join('\n')
  if (!/[."]Files\b/.test(text)) return 'same'
  // A glob names only a file's folder.
  return changed.some((name) => text.includes(name.replace(/\/.*/s, '/'))) ? 'other' : 'unproven'
}

function changedFiles({ files }: LocalChart, { chart }: ReleaseRecord): string[] {
  const recorded = [...(chart?.templates ?? []), ...(chart?.files ?? [])]
  const then = new Map(recorded.map(({ name, data }) => [name, data ?? '']))
  return union([...files.keys()], [...then.keys()])
    .filter((name) => !LEFT_OUT.some((one) => one.test(name)))
    .filter((name) => files.get(name)?.toString('base64') !== then.get(name))
}
