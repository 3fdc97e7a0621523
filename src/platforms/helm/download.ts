// A repository may publish a version again with other content. The provider downloads the chart to
// Helm's cache as it plans, so that copy shows what the version is today.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { textAt } from '../../support/json.js'
import { compareFiles } from './edited-files.js'
import { readChart } from './local-chart.js'
import { hasSettingsOf } from './provenance.js'
import type { ReleaseRecord } from './record.js'

/** Where the provider keeps its downloads, given the arguments of its block. */
export function repositoryCache(args: unknown, env: NodeJS.ProcessEnv, directory: string): string {
  const caches = process.platform === 'darwin' ? 'Library/Caches' : '.cache'
  const ofUser = env.XDG_CACHE_HOME || path.join(env.HOME ?? homedir(), caches)
  const ofHelm = env.HELM_CACHE_HOME || path.join(ofUser, 'helm')
  const given = textAt(args, 'repository_cache') || env.HELM_REPOSITORY_CACHE
  return path.resolve(directory, given || path.join(ofHelm, 'repository'))
}

/** Whether the download is the chart of a revision that was made at `createdAt`. */
export function isAsDownloaded(
  record: ReleaseRecord,
  values: unknown,
  cache: string,
  createdAt: number | undefined,
): boolean {
  const { name = '', version = '' } = record.chart?.metadata ?? {}
  // The file is named after its URL or its OCI tag, which has `_` for `+`.
  const versions = [version, version.replaceAll('+', '_'), textAt(values, 'version') ?? '']
  const file = [path.basename(textAt(values, 'chart') ?? '')]
    .concat(versions.map((one) => `${name}-${one}.tgz`))
    .map((one) => path.join(cache, one))
    .find((one) => existsSync(one))
  if (file === undefined) return false
  const chart = readChart(file)
  if (!hasSettingsOf(chart, record) || compareFiles(chart, record) !== 'same') return false
  // The record has no subcharts, so only the times in the package can show an edit to those.
  const hasSubcharts = [...chart.files.keys()].some((one) => one.startsWith('charts/'))
  return !hasSubcharts || chart.packedAt <= (createdAt ?? 0)
}
