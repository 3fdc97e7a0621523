// Whether a revision that an earlier run left was rendered from what a plan asks for now.
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { childrenOf, parseJson, stringifyJson, textAt, valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import { compareFiles } from './edited-files.js'
import { localChart, type LocalChart } from './local-chart.js'
import { isSameMetadata } from './metadata.js'
import type { ReleaseRecord } from './record.js'
import { VALUE_ARGUMENTS } from './traits.js'
import { unrecordedInputs } from './unrecorded.js'
import { valuesFor } from './values.js'
import { parseAsHelm } from './yaml.js'

export interface PlannedRelease {
  /** The planned arguments, and the mask of those that are not known. */
  values: unknown
  unknown: unknown
  /** The arguments in state, if there are any. */
  recorded: unknown
  /** Where the path of a local chart starts. */
  directory: string
  /** By the journal, the digest of the revision's inputs that its record lacks. */
  digest?: string
}

/**
 * `unknown`: the values cannot be compared. `unproven`: all that can be compared is the same, but a
 * file that the record lacks may have been edited, or one that differs may have been read.
 */
export type Source = 'same' | 'other' | 'unknown' | 'unproven'

export function compareWith(record: ReleaseRecord, wanted: PlannedRelease): Source {
  const { values, unknown, recorded } = wanted
  const isOpen = ['chart', ...VALUE_ARGUMENTS].some((name) => masksAny(valueAt(unknown, name)))
  if (isOpen) return recorded ? 'other' : 'unknown'
  const ofChart = compareChart(record, wanted)
  if (ofChart === 'other') return 'other'
  const isHidden = Number(valueAt(values, 'set_wo_revision')) > 0 || hasPostrender(values)
  const given = isHidden ? undefined : valuesFor(values)
  if (given !== undefined) return isSameJson(given, record.config ?? {}) ? ofChart : 'other'
  if (!recorded) return 'unknown'
  // A failed upgrade leaves the old arguments in state. Those of a first install are its own.
  const isAsRecorded = (name: string) =>
    isSameJson(...[values, recorded].map((side) => childrenOrValue(valueAt(side, name))))
  return record.version === 1 && VALUE_ARGUMENTS.every(isAsRecorded) ? ofChart : 'other'
}

/** Compares the chart, and whatever else Helm rendered the revision from besides its values. */
function compareChart(record: ReleaseRecord, wanted: PlannedRelease): Source {
  const { values, directory, digest } = wanted
  const { name = '', version = '' } = record.chart?.metadata ?? {}
  const bare = (text = '') => text.replace(/^v/, '')
  if (bare(textAt(values, 'version')) !== bare(version)) return 'other'
  const chart = localChart(values, directory)
  const given = path.basename(textAt(values, 'chart') ?? '').replace(/[:@].*/, '')
  const isSame = chart
    ? hasSettingsOf(chart, record)
    : [name, `${name}-${version}.tgz`].includes(given)
  // A local chart can be edited under the same version.
  const ofFiles = chart ? compareFiles(chart, record) : 'same'
  if (!isSame || ofFiles === 'other') return 'other'

  const inputs = unrecordedInputs(values, chart)
  if (inputs && digest !== undefined && inputs.digest !== digest) return 'other'
  // A post-renderer may read any file.
  if (hasPostrender(values)) return 'unproven'
  if (!chart) return 'same'
  if (inputs) return digest === undefined ? 'unproven' : ofFiles
  // With `dependency_update`, the provider fetches the subcharts that are missing.
  if (declaresSubcharts(chart)) return 'unproven'
  return hadSubcharts(record) ? 'other' : ofFiles
}

/** Whether `Chart.yaml` and `values.yaml` are as the record has them. */
export function hasSettingsOf(local: LocalChart, { chart }: ReleaseRecord): boolean {
  // Helm adds the defaults of subcharts to the chart's own.
  const defaults = yamlIn(local, 'values.yaml') ?? {}
  const hasSubcharts =
    declaresSubcharts(local) || [...local.files.keys()].some((name) => name.startsWith('charts/'))
  return (
    isSameMetadata(yamlIn(local, 'Chart.yaml'), chart?.metadata) &&
    (hasSubcharts ? isWithin(defaults, chart?.values) : isSameJson(defaults, chart?.values ?? {}))
  )
}

function yamlIn({ files }: LocalChart, name: string): unknown {
  return parseAsHelm(files.get(name)?.toString() ?? '', 'silent')
}

function declaresSubcharts(chart: LocalChart): boolean {
  return ['Chart.yaml', 'requirements.yaml'].some(
    (name) => childrenOf(valueAt(yamlIn(chart, name), 'dependencies')).length > 0,
  )
}

function hadSubcharts({ manifest, hooks }: ReleaseRecord): boolean {
  const sources = [manifest, ...hooks.map((hook) => `# Source: ${hook.path}`)]
  return sources.some((text) => /^# Source: [^/\n]+\/charts\//m.test(text))
}

function hasPostrender(values: unknown): boolean {
  return childrenOf(valueAt(values, 'postrender')).length > 0
}

/** Passes over a subchart's `global`, which Helm overwrites with the chart's. */
function isWithin(part: unknown, whole: unknown, isTop = true): boolean {
  if (typeof part !== 'object') return isSameJson(part, whole)
  return childrenOf(part).every(
    ([key, one]) => (key === 'global' && !isTop) || isWithin(one, valueAt(whole, key), false),
  )
}

/** The providers do not tell an empty list from none. */
function childrenOrValue(value: unknown): unknown {
  return typeof value === 'object' && childrenOf(value).length === 0 ? null : value
}

function isSameJson(...sides: unknown[]): boolean {
  const [a, b] = sides.map((side): unknown => parseJson(stringifyJson([side ?? null])))
  return isDeepStrictEqual(a, b)
}
