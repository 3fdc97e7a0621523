// Whether a revision that an earlier run left was rendered from what a plan asks for now.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { parse } from 'yaml'
import { childrenOf, textAt, valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import type { ReleaseRecord } from './record.js'
import { VALUE_ARGUMENTS } from './traits.js'
import { valuesFor } from './values.js'

export interface PlannedRelease {
  /** The planned arguments, and the mask of those that are not known. */
  values: unknown
  unknown: unknown
  /** The arguments in state, if there are any. */
  recorded: unknown
  /** Where the path of a local chart starts. */
  directory: string
}

export type Source = 'same' | 'other' | 'unknown'

export function compareWith(record: ReleaseRecord, wanted: PlannedRelease): Source {
  const { values, unknown, recorded } = wanted
  const isOpen = ['chart', ...VALUE_ARGUMENTS].some((name) => masksAny(valueAt(unknown, name)))
  if (isOpen) return recorded ? 'other' : 'unknown'
  if (!isSameChart(record, wanted)) return 'other'
  const isHidden =
    Number(valueAt(values, 'set_wo_revision')) > 0 ||
    childrenOf(valueAt(values, 'postrender')).length > 0
  const given = isHidden ? undefined : valuesFor(values)
  if (given !== undefined) return isSameJson(given, record.config ?? {}) ? 'same' : 'other'
  if (!recorded) return 'unknown'
  // A failed upgrade leaves the old arguments in state. Those of a first install are its own.
  const isAsRecorded = (name: string) =>
    isSameJson(...[values, recorded].map((side) => childrenOrValue(valueAt(side, name))))
  return record.version === 1 && VALUE_ARGUMENTS.every(isAsRecorded) ? 'same' : 'other'
}

function isSameChart({ chart }: ReleaseRecord, { values, directory }: PlannedRelease): boolean {
  const { name = '', version = '' } = chart?.metadata ?? {}
  const bare = (text = '') => text.replace(/^v/, '')
  if (bare(textAt(values, 'version')) !== bare(version)) return false
  const given = textAt(values, 'chart') ?? ''
  const folder = [given, path.join(textAt(values, 'repository') ?? '', given)]
    .map((one) => path.resolve(directory, one))
    .find((one) => existsSync(path.join(one, 'Chart.yaml')))
  if (folder) return hasFilesOf(folder, chart)
  return [name, `${name}-${version}.tgz`].includes(path.basename(given).replace(/[:@].*/, ''))
}

/** A local chart can be corrected under the same version. Its subcharts are not in the record. */
function hasFilesOf(folder: string, chart: ReleaseRecord['chart']): boolean {
  const read = (name: string) =>
    existsSync(path.join(folder, name)) ? readFileSync(path.join(folder, name)) : undefined
  const yamlIn = (name: string): unknown =>
    parse(read(name)?.toString() ?? '', { version: '1.1', uniqueKeys: false, logLevel: 'silent' })
  const files = [...(chart?.templates ?? []), ...(chart?.files ?? [])]
  const templates = existsSync(path.join(folder, 'templates'))
    ? readdirSync(path.join(folder, 'templates'), { recursive: true, encoding: 'utf8' })
    : []
  const isAdded = (file: string) =>
    /^[^.].*\.(ya?ml|tpl)$/.test(file) && files.every(({ name }) => name !== `templates/${file}`)
  // Helm adds the defaults of subcharts to the chart's own.
  const defaults = yamlIn('values.yaml') ?? {}
  const hasSubcharts = existsSync(path.join(folder, 'charts'))
  return (
    textAt(yamlIn('Chart.yaml'), 'name') === chart?.metadata?.name &&
    files.every(({ name, data }) => read(name)?.toString('base64') === (data ?? '')) &&
    !templates.some(isAdded) &&
    (hasSubcharts ? isWithin(defaults, chart?.values) : isSameJson(defaults, chart?.values ?? {}))
  )
}

function isWithin(part: unknown, whole: unknown): boolean {
  if (typeof part !== 'object') return isSameJson(part, whole)
  return childrenOf(part).every(([key, one]) => isWithin(one, valueAt(whole, key)))
}

/** The providers do not tell an empty list from none. */
function childrenOrValue(value: unknown): unknown {
  return typeof value === 'object' && childrenOf(value).length === 0 ? null : value
}

function isSameJson(...sides: unknown[]): boolean {
  const [a, b] = sides.map((side): unknown => JSON.parse(JSON.stringify(side ?? null)))
  return isDeepStrictEqual(a, b)
}
